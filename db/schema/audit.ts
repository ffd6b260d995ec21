import { bigserial, index, integer, pgTable, text, uuid } from "drizzle-orm/pg-core";
import type { Channel, Role } from "@/lib/domain/caller";
import { createdAt, minorUnits } from "../columns";
import { shopId } from "./shops";

/** Append-only. It holds ids, codes and digests, and never free text, so erasing a customer leaves it whole. */
export const auditEvents = pgTable(
  "audit_events",
  {
    id: bigserial({ mode: "number" }).primaryKey(),
    shopId: shopId(),
    at: createdAt(),
    traceId: text().notNull(),
    conversationId: uuid(),
    /** `tool.call`, `operation.confirm`, `settings.change` and so on. */
    event: text().notNull(),
    tool: text(),
    toolVersion: integer(),
    risk: text().$type<"L1" | "L2" | "L3">(),
    callerId: text(),
    callerRole: text().$type<Role | "system">().notNull(),
    channel: text().$type<Channel>().notNull(),
    customerId: uuid(),
    operationId: uuid(),
    orderNumber: text(),
    /** What an event outside the guard concerns: a setting's path, a staff id, a server's id. */
    subject: text(),
    argsDigest: text(),
    /** `ok`, `refused`, `error`, or the state that an operation reached. */
    outcome: text().notNull(),
    code: text(),
    retries: integer().notNull().default(0),
    durationMs: integer(),
    idempotencyKey: text(),
    amount: minorUnits(),
    currency: text(),
    confirmedBy: text(),
    approvedBy: text(),
    tokenHash: text(),
  },
  (table) => [
    index().on(table.shopId, table.id),
    index().on(table.shopId, table.at),
    index().on(table.shopId, table.tool, table.id),
    index().on(table.conversationId, table.id),
    index().on(table.operationId),
  ],
);
export type AuditEvent = typeof auditEvents.$inferSelect;

/** One row for each L3 operation, committed with its intent, before anything is sent. Append-only. */
export const executions = pgTable(
  "executions",
  {
    operationId: uuid().primaryKey(),
    shopId: shopId(),
    at: createdAt(),
    tool: text().notNull(),
    orderNumber: text(),
    amount: minorUnits().notNull(),
    currency: text(),
    planDigest: text().notNull(),
    confirmedBy: text().notNull(),
    approvedBy: text(),
    tokenHash: text().notNull(),
  },
  (table) => [index().on(table.shopId, table.at)],
);
