import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { createUIMessageStreamResponse, isStepCount, streamText, tool, toUIMessageStream } from "ai";
import { z } from "zod";
import { openDirectStore } from "@/bench/direct-store";

// The floor: no sign-in, no history, no guard, no audit.

const store = openDirectStore();
const model = createOpenAICompatible({ name: "stand-in", baseURL: process.env.OPENAI_BASE_URL ?? "" })(
  "stand-in",
);
const tools = {
  get_order: tool({
    description: "Looks up one order.",
    inputSchema: z.object({ order_id: z.string() }),
    execute: async ({ order_id }) => ({
      ok: true,
      data: await store.getOrder(order_id, { signal: AbortSignal.timeout(4_000) }),
    }),
  }),
};

export async function POST(request: Request): Promise<Response> {
  const { text } = await request.json();
  const { stream } = streamText({ model, tools, prompt: text, stopWhen: isStepCount(12) });
  return createUIMessageStreamResponse({ stream: toUIMessageStream({ stream }) });
}
