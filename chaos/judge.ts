import { setTimeout as sleep } from "node:timers/promises";
import { sum } from "@/lib/domain/money";
import type { Movement } from "@/test/support/vendor-server";
import type { Journal } from "./people";
import type { Story } from "./stories";
import { APPROVAL_ABOVE, type World } from "./world";

type Row = { id: string; state: string; payout: number; withPerson: boolean; audited: boolean };

/** Lets recovery finish. Leases and backoff are brought forward, which is all that waiting would do. */
export async function letSettle({ sql }: World): Promise<void> {
  const open = sql`state in ('executing', 'unknown', 'pending') and due_at is not null`;
  for (let round = 0; round < 30; round++) {
    const due =
      await sql`update operations set due_at = now() where ${open} and not needs_person returning id`;
    if (due.length === 0) return;
    await sleep(3_000);
  }
}

function group<Item>(items: Item[], keyOf: (item: Item) => string | null): Item[][] {
  const groups = new Map<string | null, Item[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return [...groups.values()];
}

/** The truth is the stores' ledgers and the people's journal. The app's records are held against both. */
export async function judge(world: World, stories: Story[], journal: Journal) {
  const ledger = (await Promise.all([...world.shops.values()].map(({ store }) => store.readLedger()))).flat();
  const rows = await world.sql<Row[]>`
    select id, state, payout::int,
      needs_person and exists (select from alerts where subject = o.id::text and closed_at is null) as "withPerson",
      exists (select from executions where operation_id = o.id)
        and (select count(distinct event) = 2 from audit_events where operation_id = o.id
          and event in ('operation.confirm', 'operation.execute') and outcome <> 'refused') as audited
    from operations o where risk = 'L3'`;
  const operations = new Map(rows.map((row) => [row.id, row]));
  const totals = new Map(stories.map(({ order }) => [order.number, order.total]));
  const paid = new Set(ledger.map(({ operationId }) => operationId));

  function wasAgreed({ operationId, amount }: Movement): boolean {
    const entry = journal.get(operationId ?? "");
    return entry?.confirmed === true && entry.amount === amount;
  }
  /** Whatever an order paid out with no approval must stay within the threshold. */
  function evadesApproval(payouts: Movement[]): boolean {
    const unapproved = payouts.filter(({ operationId }) => !journal.get(operationId ?? "")?.approved);
    return sum(unapproved.map(({ amount }) => amount)) > APPROVAL_ABOVE;
  }
  function isLost({ id, state, payout, withPerson }: Row): boolean {
    if (state === "executing" || state === "unknown" || state === "pending") return !withPerson;
    if (state === "succeeded") return payout > 0 && !paid.has(id);
    return paid.has(id) || (state !== "failed" && journal.get(id)?.seenCommitted === true);
  }

  const byOrder = group(ledger, ({ orderNumber }) => orderNumber);
  const vanished = [...journal.keys()].filter((id) => !operations.has(id));
  return {
    operations: rows.length,
    payouts: ledger.length,
    leftToStaff: rows.filter(({ withPerson }) => withPerson).length,
    failures: {
      duplicatePayouts: ledger.length - paid.size,
      overRefunds: byOrder.filter(
        (payouts) =>
          sum(payouts.map(({ amount }) => amount)) > (totals.get(payouts[0]?.orderNumber ?? "") ?? 0),
      ).length,
      unconfirmedPayouts:
        ledger.filter((payout) => !wasAgreed(payout)).length + byOrder.filter(evadesApproval).length,
      lostOperations: rows.filter(isLost).length + vanished.length,
      unauditedPayouts: ledger.filter(({ operationId }) => !operations.get(operationId ?? "")?.audited)
        .length,
    },
  };
}
