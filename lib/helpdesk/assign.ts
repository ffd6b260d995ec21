import { and, eq } from "drizzle-orm";
import { conversations } from "@/db/schema/conversations";
import { tickets } from "@/db/schema/helpdesk";
import type { Db } from "@/lib/platform/database";

/** Puts what a departing staff member had back in the queue. */
export async function releaseAssignments(tx: Db, shopId: string, staffId: string): Promise<void> {
  await tx
    .update(conversations)
    .set({ status: "waiting", assigneeId: null })
    .where(
      and(
        eq(conversations.shopId, shopId),
        eq(conversations.status, "staff"),
        eq(conversations.assigneeId, staffId),
      ),
    );
  await tx
    .update(tickets)
    .set({ assigneeId: null })
    .where(and(eq(tickets.shopId, shopId), eq(tickets.status, "open"), eq(tickets.assigneeId, staffId)));
}
