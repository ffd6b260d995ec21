import type { Caller } from "@/lib/domain/caller";
import { explainFailure } from "@/lib/domain/failure-messages";
import type { Locale } from "@/lib/domain/locale";
import type { Result } from "@/lib/domain/result";
import type { Shop } from "@/lib/domain/settings";
import { rankToolsByText } from "@/lib/knowledge/route";
import type { Tool } from "@/lib/tools/define";
import type { Prompt } from "./prompt";

export type GuidedInput = {
  shop: Shop;
  caller: Caller;
  /** The page's language. */
  locale: Locale;
  text: string;
  /** What the shop offers, whether or not this caller has signed in to use it. */
  tools: readonly Tool[];
  /** The prompt of the assistant's last reply. */
  previousPrompt?: Prompt | null | undefined;
  /** A `quiet` call only fills a picker: it is guarded and audited like any other, but not shown. */
  call(name: string, args: Record<string, unknown>, options?: { quiet: boolean }): Promise<Result<unknown>>;
  say(text: string): void | Promise<void>;
  ask(prompt: Prompt): void | Promise<void>;
};

/** Answers one message without a model. */
export async function guidedTurn({ text, tools, locale, call, say }: GuidedInput): Promise<void> {
  const order = /[a-z]?\d{4,}/i.exec(text)?.[0];
  const wantsRefund = /refund|退款/i.test(text);
  const tool = wantsRefund ? "preview_refund" : rankToolsByText(text, tools)[0]?.name;
  const result = await (order && tool ? call(tool, { order_id: order }) : call("list_orders", {}));
  if (!result.ok) await say(explainFailure(result, locale));
}
