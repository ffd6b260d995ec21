import { bigserial, boolean, index, integer, jsonb, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { createdAt, id, instant } from "../columns";
import { customers, shopId } from "./shops";

/** Who answers next: the assistant, whoever picks it up from the queue, its assignee, or nobody. */
export type ConversationStatus = "assistant" | "waiting" | "staff" | "resolved";

export const conversations = pgTable(
  "conversations",
  {
    id: id(),
    shopId: shopId(),
    customerId: uuid()
      .notNull()
      .references(() => customers.id),
    status: text().$type<ConversationStatus>().notNull().default("assistant"),
    assigneeId: text(),
    /** The start of the customer's first message. */
    title: text().notNull().default(""),
    handedOffAt: instant(),
    resolvedAt: instant(),
    /** `confirmed`: the customer or staff said so. `assumed`: it only went quiet. */
    resolution: text().$type<"confirmed" | "assumed">(),
    rating: integer(),
    /** Part of the demo's made-up history. */
    sample: boolean().notNull().default(false),
    failuresInARow: integer().notNull().default(0),
    createdAt: createdAt(),
    lastMessageAt: createdAt(),
  },
  (table) => [
    index().on(table.customerId, table.lastMessageAt),
    index().on(table.shopId, table.status, table.lastMessageAt),
  ],
);

/** A `note` is for staff only. An `event` marks a change, such as a handoff. */
export type MessageAuthor = "customer" | "assistant" | "staff" | "note" | "event";

export const messages = pgTable(
  "messages",
  {
    id: id(),
    position: bigserial({ mode: "number" }).notNull(),
    shopId: shopId(),
    conversationId: uuid()
      .notNull()
      .references(() => conversations.id, { onDelete: "cascade" }),
    author: text().$type<MessageAuthor>().notNull(),
    staffId: text(),
    /** The message's words alone, for previews, search and email. */
    text: text().notNull(),
    parts: jsonb().$type<unknown[]>().notNull(),
    createdAt: createdAt(),
  },
  (table) => [index().on(table.conversationId, table.position)],
);
