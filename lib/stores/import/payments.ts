import { sql } from "drizzle-orm";
import { integer, pgTable, text } from "drizzle-orm/pg-core";
import { storeOrders } from "@/db/schema/store";
import { normalizeOrderNumber } from "@/lib/domain/order-number";
import type { Db } from "@/lib/platform/database";
import { insertRows } from "../built-in/insert-rows";
import type { FileOrder } from "./order";
import { MAX_PROBLEMS, type Problems } from "./problems";

/** The file's Stripe payments live in the database, so that memory stays flat. */
const named = pgTable("import_payments", {
  key: text().primaryKey(),
  payment: text().notNull(),
  row: integer().notNull(),
});

/** A payment filled down a column would send one order's refund to another order's card. */
export async function watchPayments(tx: Db, shopId: string) {
  await tx.execute(
    sql`create temporary table import_payments (key text primary key, payment text, "row" integer) on commit drop`,
  );
  let column: string | undefined;

  return {
    async note(orders: FileOrder[]): Promise<void> {
      const rows = orders.flatMap(({ order, placeOf }) => {
        if (!order.stripePayment) return [];
        const place = placeOf("stripePayment");
        column = place.column;
        return { key: normalizeOrderNumber(order.number), payment: order.stripePayment, row: place.row ?? 0 };
      });
      await insertRows(tx, named, rows);
    },

    /** Only at the end, because a later row may take a payment off the stored order that holds it. */
    async refuseRepeats(problems: Problems): Promise<void> {
      if (column === undefined) return;
      const holders = sql`(
        select payment, "row", row_number() over (partition by payment order by "row" nulls first) as place
        from (
          select payment, "row" from import_payments
          union all
          select stripe_payment, null from ${storeOrders}
          where shop_id = ${shopId} and stripe_payment is not null
            and not exists (select from import_payments where key = number_key)
        ) as everyone
      ) as holders`;
      const repeats = await tx
        .select({ value: sql<string>`payment`, row: sql<number>`"row"` })
        .from(holders)
        .where(sql`place > 1 and "row" is not null`)
        .orderBy(sql`"row"`)
        .limit(MAX_PROBLEMS + 1);
      for (const place of repeats) problems.add("repeated_stripe_payment", { ...place, column });
    },
  };
}
