import { bigint, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { createdAt } from "../columns";
import { shopId } from "./shops";

/** One link of a shop's hash chain. It has no foreign key, so that it outlives a removed row and names it. */
export const auditSeals = pgTable(
  "audit_seals",
  {
    shopId: shopId(),
    /** Counts from 1 without gaps, in the order of sealing, which need not be the order of the rows' ids. */
    position: bigint({ mode: "number" }).notNull(),
    eventId: bigint({ mode: "number" }).notNull().unique(),
    hash: text().notNull(),
  },
  (table) => [primaryKey({ columns: [table.shopId, table.position] })],
);

/** Where each chain ends, signed, so that cutting off its last links shows. */
export const auditHeads = pgTable("audit_heads", {
  shopId: shopId().primaryKey(),
  position: bigint({ mode: "number" }).notNull(),
  hash: text().notNull(),
  signature: text().notNull(),
  sealedAt: createdAt(),
});
