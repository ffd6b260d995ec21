import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import type { EmbeddingModel, LanguageModel } from "ai";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import type { Shop } from "@/lib/domain/settings";
import { outboundFetch } from "@/lib/platform/outbound";
import type { Platform } from "@/lib/services";
import { readSecret, type SecretKind } from "@/lib/shops/secrets";

export const DEFAULT_MODEL = "gpt-5.4-mini";
const OPENAI_URL = "https://api.openai.com/v1";
const REMEMBERED_MODELS = 1_000;

const modelSettingsSchema = z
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
export function connectionOfShop({ config }: Pick<Platform, "config">, settings: ModelSettings): Connection {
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

export function modelOf(connection: Connection): Model {
  const { api, provider } = providerOf(connection);
  const name = connection.settings.name ?? DEFAULT_MODEL;
  return { language: provider(name), name, api };
}

export function embeddingModelOf(connection: Connection): Exclude<EmbeddingModel, string> | null {
  const { embeddingName } = connection.settings;
  return embeddingName ? providerOf(connection).provider.embeddingModel(embeddingName) : null;
}

// Making a model builds the SDK's schemas anew, which is too dear for every turn.
const models = new LRUCache<string, Model>({ max: REMEMBERED_MODELS });

/** Null means guided mode. */
export async function resolveModel(platform: ModelPlatform, shop: Pick<Shop, "id">): Promise<Model | null> {
  const connection = await findConnection(platform, shop);
  if (!connection) return null;
  const key = JSON.stringify([connection.settings, connection.guard]);
  const model = models.get(key) ?? modelOf(connection);
  models.set(key, model);
  return model;
}

export async function resolveEmbeddingModel(platform: ModelPlatform, shop: Pick<Shop, "id">) {
  const connection = await findConnection(platform, shop);
  return connection && embeddingModelOf(connection);
}
