import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import {
  APICallError,
  type EmbeddingModel,
  embed,
  type LanguageModel,
  type StreamProviderError,
  streamText,
  tool,
} from "ai";
import { z } from "zod";
import { redact } from "@/lib/domain/redact";
import type { Shop } from "@/lib/domain/settings";
import { outboundFetch } from "@/lib/platform/outbound";
import type { Platform } from "@/lib/services";
import { readSecret, type SecretKind } from "@/lib/shops/secrets";

export const DEFAULT_MODEL = "gpt-5.4-mini";
const OPENAI_URL = "https://api.openai.com/v1";
const TEST_TIMEOUT_MS = 30_000;
const REMEMBERED_MODELS = 1_000;

export const modelSettingsSchema = z
  .object({
    apiKey: z.string().min(1).optional(),
    baseUrl: z.url({ protocol: /^https?$/ }).optional(),
    name: z.string().min(1).optional(),
    embeddingName: z.string().min(1).optional(),
    /** By default OpenAI's own host gets `responses`, and every other server `chat`. */
    api: z.enum(["responses", "chat"]).optional(),
  })
  .refine(({ apiKey, baseUrl }) => apiKey || baseUrl, "Give an API key or a server's address");
export type ModelSettings = z.infer<typeof modelSettingsSchema>;

/** A shop's own model. Without one, the installation's `OPENAI_*` variables apply. */
export const MODEL_SECRET: SecretKind<ModelSettings> = { name: "model", schema: modelSettingsSchema };

export type Model = {
  language: Exclude<LanguageModel, string>;
  name: string;
  api: "responses" | "chat";
};

type Connection = { settings: ModelSettings; guard?: { allowPrivateAddresses: boolean } };
type ModelPlatform = Pick<Platform, "config" | "db" | "keyring">;

/** An address that an admin typed is guarded. The operator's own may well be private. */
function connectionOfShop({ config }: Pick<Platform, "config">, settings: ModelSettings): Connection {
  return { settings, guard: { allowPrivateAddresses: config.allowPrivateAddresses } };
}

/** The two sources never mix, so the installation's key cannot reach an address that a shop chose. */
async function findConnection(platform: ModelPlatform, shop: Pick<Shop, "id">): Promise<Connection | null> {
  const own = await readSecret(platform, shop.id, MODEL_SECRET);
  if (own) return connectionOfShop(platform, own);
  const { model } = platform.config;
  return model.apiKey || model.baseUrl ? { settings: model } : null;
}

function providerOf({ settings, guard }: Connection) {
  const fetch = guard && outboundFetch(guard);
  const { apiKey, baseUrl: baseURL = OPENAI_URL } = settings;
  const api = settings.api ?? (new URL(baseURL).host === new URL(OPENAI_URL).host ? "responses" : "chat");
  const provider =
    api === "responses"
      ? // An empty key stops the SDK from falling back to the environment's.
        createOpenAI({ apiKey: apiKey ?? "", baseURL, fetch })
      : createOpenAICompatible({ name: "compatible", apiKey, baseURL, fetch, includeUsage: true });
  return { api, provider };
}

function modelOf(connection: Connection): Model {
  const { api, provider } = providerOf(connection);
  const name = connection.settings.name ?? DEFAULT_MODEL;
  return { language: provider(name), name, api };
}

function embeddingModelOf(connection: Connection): Exclude<EmbeddingModel, string> | null {
  const { embeddingName } = connection.settings;
  return embeddingName ? providerOf(connection).provider.embeddingModel(embeddingName) : null;
}

// Making a model builds the SDK's schemas anew, which is too dear for every turn.
const models = new Map<string, Model>();

/** Null means guided mode. */
export async function resolveModel(platform: ModelPlatform, shop: Pick<Shop, "id">): Promise<Model | null> {
  const connection = await findConnection(platform, shop);
  if (!connection) return null;
  const key = JSON.stringify([connection.settings, connection.guard]);
  const model = models.get(key) ?? modelOf(connection);
  if (models.size >= REMEMBERED_MODELS) models.clear();
  models.set(key, model);
  return model;
}

export async function resolveEmbeddingModel(platform: ModelPlatform, shop: Pick<Shop, "id">) {
  const connection = await findConnection(platform, shop);
  return connection && embeddingModelOf(connection);
}

export type ModelProblem = "unreachable" | "key_refused" | "quota_spent" | "refused" | "no_tool_calls";

/** `detail` is the provider's own message, for the admin who typed the settings. */
export type ModelTest = { ok: true } | { ok: false; problem: ModelProblem; detail: string };

const SPENT_QUOTA =
  /insufficient_quota|credit_balance_exhausted|organization_(usage|spend)_limit_exceeded|project_spend_limit_exceeded/;

/** Waiting does not cure these, although they come as a 429. */
export function isQuotaSpent(error: APICallError | StreamProviderError): boolean {
  const said = APICallError.isInstance(error) ? error.responseBody : `${error.type} ${error.code}`;
  return error.statusCode === 402 || SPENT_QUOTA.test(said ?? "");
}

function problemOf(error: unknown): ModelProblem {
  if (!APICallError.isInstance(error) || !error.statusCode) return "unreachable";
  if (isQuotaSpent(error)) return "quota_spent";
  return error.statusCode === 401 || error.statusCode === 403 ? "key_refused" : "refused";
}

/** One small request, which shows that the settings work and that the model can call a tool. */
export async function testModel(
  platform: Pick<Platform, "config">,
  settings: ModelSettings,
): Promise<ModelTest> {
  const connection = connectionOfShop(platform, settings);
  const request = { maxRetries: 0, abortSignal: AbortSignal.timeout(TEST_TIMEOUT_MS) };
  try {
    const { stream } = streamText({
      ...request,
      model: modelOf(connection).language,
      prompt: "This is a connection test. Call the ping tool.",
      tools: { ping: tool({ description: "Answers a connection test.", inputSchema: z.strictObject({}) }) },
      onError: () => {},
    });
    let calledTool = false;
    for await (const part of stream) {
      if (part.type === "error") throw part.error;
      if (part.type === "tool-call") calledTool = true;
    }
    request.abortSignal.throwIfAborted();
    const embedding = embeddingModelOf(connection);
    if (embedding) await embed({ ...request, model: embedding, value: "ping" });
    return calledTool ? { ok: true } : { ok: false, problem: "no_tool_calls", detail: "" };
  } catch (error) {
    const detail = redact(error instanceof Error ? error.message : "").slice(0, 300);
    return { ok: false, problem: problemOf(error), detail };
  }
}
