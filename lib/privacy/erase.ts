import { and, eq, gt, inArray, or } from "drizzle-orm";
import { turns } from "@/db/schema/agent";
import { conversations } from "@/db/schema/conversations";
import { invoices, outbox, tickets } from "@/db/schema/helpdesk";
import { type Operation, operations } from "@/db/schema/operations";
import { customers } from "@/db/schema/shops";
import { type Actor, recordAudit } from "@/lib/audit/record";
import { eraseSignIns } from "@/lib/auth/erase";
import type { Customer } from "@/lib/domain/caller";
import { UNSETTLED_STATES } from "@/lib/domain/operation-state";
import { transition } from "@/lib/operations/transition";
import { type Db, lockUntilCommit } from "@/lib/platform/database";
import type { Platform } from "@/lib/services";
import { scrubOperations } from "./scrub";
import { eraseStoreCustomer } from "./store-records";

export type Erasure = "erased" | "not_found" | "money_in_flight" | "awaiting_approval" | "answering";

type Owned = typeof conversations | typeof tickets | typeof invoices | typeof operations;

export const ownedByCustomer = (table: Owned, shopId: string, customerId: string) =>
  and(eq(table.shopId, shopId), eq(table.customerId, customerId));

/** A first sign-in code is sent before its customer exists, so mail is matched by address too. */
export const mailOf = (shopId: string, { id, email }: Customer) =>
  and(eq(outbox.shopId, shopId), or(eq(outbox.customerId, id), email ? eq(outbox.to, email) : undefined));

/** All or nothing. The customer's id stays, with nothing behind it, because the audit and the books refer to it. */
export function eraseCustomer(platform: Platform, actor: Actor, customerId: string): Promise<Erasure> {
  const shopId = actor.shop.id;
  return platform.db.transaction(async (tx) => {
    // The first lock stops a card from being confirmed meanwhile, and the second stops new rows for this customer.
    await lockUntilCommit(tx, `commit:${shopId}`);
    const theirRow = and(eq(customers.shopId, shopId), eq(customers.id, customerId));
    const [customer] = await tx.select().from(customers).where(theirRow).for("update");
    if (!customer) return "not_found";

    const theirs = await tx
      .select()
      .from(operations)
      .where(ownedByCustomer(operations, shopId, customerId))
      .for("update");
    const refusal =
      whyNotYet(theirs) ?? ((await isBeingAnswered(platform, tx, customerId)) ? "answering" : null);
    await recordAudit(tx, actor, {
      event: "customer.erase",
      customerId,
      outcome: refusal ? "refused" : "ok",
      code: refusal,
    });
    if (refusal) return refusal;

    for (const operation of theirs.filter(({ state }) => state === "awaiting_customer")) {
      const change = { state: "expired" as const, dueAt: null, decidedAt: platform.now() };
      await transition(platform, tx, { actor, operation, change, note: { event: "operation.expire" } });
    }
    await scrubOperations(tx, theirs);
    for (const table of [tickets, invoices, conversations])
      await tx.delete(table).where(ownedByCustomer(table, shopId, customerId));
    await tx.delete(outbox).where(mailOf(shopId, customer));
    await eraseSignIns(tx, shopId, customerId);
    await eraseStoreCustomer(tx, shopId, customer);
    await tx.update(customers).set({ storeCustomerId: null, email: null, name: null }).where(theirRow);
    return "erased";
  });
}

function whyNotYet(theirs: Operation[]): Erasure | null {
  if (theirs.some(({ state }) => UNSETTLED_STATES.includes(state))) return "money_in_flight";
  return theirs.some(({ state }) => state === "awaiting_staff") ? "awaiting_approval" : null;
}

/** A running answer still holds their words, and could write them to a ticket afterwards. */
async function isBeingAnswered({ now }: Platform, tx: Db, customerId: string): Promise<boolean> {
  const locked = await tx
    .select({ id: conversations.id })
    .from(conversations)
    .where(eq(conversations.customerId, customerId))
    .for("update");
  const inTheirs = inArray(
    turns.conversationId,
    locked.map(({ id }) => id),
  );
  return (await tx.$count(turns, and(inTheirs, eq(turns.state, "running"), gt(turns.leaseUntil, now())))) > 0;
}
