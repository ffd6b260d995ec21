import { and, eq, sql } from "drizzle-orm";
import { modelUsage } from "@/db/schema/agent";
import type { Platform } from "@/lib/services";

export type Usage = { calls: number; inputTokens: number; cachedTokens: number; outputTokens: number };
type Ledger = Pick<Platform, "db" | "now">;

const today = ({ now }: Ledger) => now().toISOString().slice(0, 10);

export async function tokensUsedToday(platform: Ledger, shopId: string): Promise<number> {
  const used = sql`coalesce(sum(${modelUsage.inputTokens} + ${modelUsage.outputTokens}), 0)`.mapWith(Number);
  const [row] = await platform.db
    .select({ used })
    .from(modelUsage)
    .where(and(eq(modelUsage.shopId, shopId), eq(modelUsage.day, today(platform))));
  return row?.used ?? 0;
}

export async function recordUsage(
  platform: Ledger,
  shopId: string,
  model: string,
  usage: Usage,
): Promise<void> {
  if (usage.calls === 0) return;
  const plus = (field: keyof Usage) => sql`${modelUsage[field]} + ${usage[field]}`;
  await platform.db
    .insert(modelUsage)
    .values({ shopId, day: today(platform), model, ...usage })
    .onConflictDoUpdate({
      target: [modelUsage.shopId, modelUsage.day, modelUsage.model],
      set: {
        calls: plus("calls"),
        inputTokens: plus("inputTokens"),
        cachedTokens: plus("cachedTokens"),
        outputTokens: plus("outputTokens"),
      },
    });
}
