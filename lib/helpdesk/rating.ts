import { eq } from "drizzle-orm";
import { z } from "zod";
import { conversations } from "@/db/schema/conversations";
import type { CustomerCaller } from "@/lib/domain/caller";
import type { Platform } from "@/lib/services";
import { DONE, type Outcome, refuse } from "./refusals";
import { announceConversation, lockConversation } from "./transcript";
import { storable } from "./typed-text";

const GOOD_RATING = 4;

export const ratingSchema = z.strictObject({
  rating: z.int().min(1).max(5),
  comment: z.string().max(2_000).nullish(),
});

/** A good rating confirms the resolution. It never closes a conversation that staff have or are due to have. */
export async function rateConversation(
  platform: Platform,
  customer: CustomerCaller,
  id: string,
  { rating, comment }: z.infer<typeof ratingSchema>,
): Promise<Outcome> {
  const lookup = { shopId: customer.shopId, id, customerId: customer.id };
  const outcome = await platform.db.transaction(async (tx) => {
    const conversation = await lockConversation(tx, lookup);
    if (!conversation) return refuse("NOT_FOUND");
    const { status, resolvedAt } = conversation;
    const confirms = rating >= GOOD_RATING && (status === "assistant" || status === "resolved");
    await tx
      .update(conversations)
      .set({
        rating,
        ratingComment: storable(comment ?? "") || null,
        ...(confirms && {
          status: "resolved",
          resolution: "confirmed",
          resolvedAt: resolvedAt ?? platform.now(),
        }),
      })
      .where(eq(conversations.id, id));
    return DONE;
  });
  if (outcome.ok) announceConversation(platform, lookup);
  return outcome;
}
