import { and, eq, gt } from "drizzle-orm";
import { type AuditEvent, auditEvents } from "@/db/schema/audit";
import { conversations, type Message, messages } from "@/db/schema/conversations";
import { attachments, invoices, outbox, ticketNotes, tickets } from "@/db/schema/helpdesk";
import { grants } from "@/db/schema/oauth";
import { operations } from "@/db/schema/operations";
import { inBatches } from "@/lib/audit/batches";
import { type Actor, recordAudit } from "@/lib/audit/record";
import { walk } from "@/lib/audit/search";
import type { Customer } from "@/lib/domain/caller";
import type { Db } from "@/lib/platform/database";
import { download } from "@/lib/reports/download";
import { findCustomer } from "@/lib/shops/customers";
import { mailOf, ownedByCustomer } from "./erase";
import { readStoreRecords } from "./store-records";

const BATCH = 500;

type Subject = { db: Db; shopId: string; customer: Customer };
type Section = (subject: Subject) => AsyncGenerator<unknown>;

function listConversations({ db, shopId, customer }: Subject) {
  const { id, title, status, rating, ratingComment, createdAt } = conversations;
  return db
    .select({ id, title, status, rating, ratingComment, createdAt })
    .from(conversations)
    .where(ownedByCustomer(conversations, shopId, customer.id))
    .orderBy(createdAt);
}

const SECTIONS: Record<string, Section> = {
  async *conversations(subject) {
    yield* await listConversations(subject);
  },

  async *messages(subject) {
    for (const { id: conversationId } of await listConversations(subject)) {
      const batches = inBatches<Message>((last) =>
        subject.db
          .select()
          .from(messages)
          .where(and(eq(messages.conversationId, conversationId), gt(messages.position, last?.position ?? 0)))
          .orderBy(messages.position)
          .limit(BATCH),
      );
      for await (const rows of batches) {
        yield* rows.map(({ createdAt, author, staffName, text }) => ({
          conversationId,
          createdAt,
          author,
          staffName,
          text,
        }));
      }
    }
  },

  async *photos(subject) {
    for (const { id: conversationId } of await listConversations(subject)) {
      const oneByOne = inBatches<typeof attachments.$inferSelect>((last) =>
        subject.db
          .select()
          .from(attachments)
          .where(and(eq(attachments.conversationId, conversationId), last && gt(attachments.id, last.id)))
          .orderBy(attachments.id)
          .limit(1),
      );
      for await (const rows of oneByOne) {
        for (const { createdAt, mediaType, content } of rows) {
          yield { conversationId, createdAt, mediaType, base64: Buffer.from(content).toString("base64") };
        }
      }
    }
  },

  async *tickets({ db, shopId, customer }) {
    const { author, staffName, text, createdAt } = ticketNotes;
    const rows = await db
      .select()
      .from(tickets)
      .where(ownedByCustomer(tickets, shopId, customer.id))
      .orderBy(tickets.number);
    for (const { id, number, subject, orderNumber, status } of rows) {
      const notes = await db
        .select({ createdAt, author, staffName, text })
        .from(ticketNotes)
        .where(eq(ticketNotes.ticketId, id))
        .orderBy(createdAt);
      yield { number, subject, orderNumber, status, notes };
    }
  },

  async *invoices({ db, shopId, customer }) {
    const { number, orderNumber, title, taxNumber, sale, createdAt } = invoices;
    yield* await db
      .select({ number, orderNumber, title, taxNumber, sale, createdAt })
      .from(invoices)
      .where(ownedByCustomer(invoices, shopId, customer.id))
      .orderBy(number);
  },

  async *operations({ db, shopId, customer }) {
    const { id, createdAt, tool, state, args, quote, rejectionReason } = operations;
    yield* await db
      .select({ id, createdAt, tool, state, args, quote, rejectionReason })
      .from(operations)
      .where(ownedByCustomer(operations, shopId, customer.id))
      .orderBy(createdAt);
  },

  async *emails({ db, shopId, customer }) {
    const { createdAt, to, subject, text } = outbox;
    yield* await db
      .select({ createdAt, to, subject, text })
      .from(outbox)
      .where(mailOf(shopId, customer))
      .orderBy(createdAt);
  },

  async *connectedApps({ db, shopId, customer }) {
    const { name, scopes, createdAt, lastUsedAt } = grants;
    yield* await db
      .select({ name, scopes, createdAt, lastUsedAt })
      .from(grants)
      .where(and(eq(grants.shopId, shopId), eq(grants.userId, customer.id)))
      .orderBy(createdAt);
  },

  async *audit({ db, shopId, customer }) {
    const theirs = and(eq(auditEvents.shopId, shopId), eq(auditEvents.customerId, customer.id));
    for await (const rows of inBatches<AuditEvent>((from) =>
      walk(db, theirs, { towards: "newer", from, limit: BATCH }),
    )) {
      yield* rows.map(({ at, event, tool, callerRole, orderNumber, outcome }) => ({
        at,
        event,
        tool,
        callerRole,
        orderNumber,
        outcome,
      }));
    }
  },
};

async function* toJson(subject: Subject): AsyncGenerator<string> {
  const { profile, orders } = await readStoreRecords(subject.db, subject.shopId, subject.customer);
  const storeOrders = orders.map(
    ({
      number,
      placedAt,
      status,
      email,
      currency,
      lines,
      total,
      methodLabels,
      address,
      shipments,
      note,
    }) => ({
      number,
      placedAt,
      status,
      email,
      currency,
      lines,
      total,
      paidWith: Object.values(methodLabels),
      address,
      shipments,
      note,
    }),
  );
  yield `{\n"customer": ${JSON.stringify(subject.customer)},\n"store": ${JSON.stringify({ profile, orders: storeOrders })}`;

  for (const [name, section] of Object.entries(SECTIONS)) {
    yield `,\n"${name}": [`;
    let separator = "";
    for await (const row of section(subject)) {
      yield `${separator}\n  ${JSON.stringify(row)}`;
      separator = ",";
    }
    yield "\n]";
  }
  yield "\n}\n";
}

/** What the installation holds about one customer, as a streamed JSON file. Null if the shop has no such customer. */
export async function exportCustomer(db: Db, actor: Actor, customerId: string): Promise<Response | null> {
  const shopId = actor.shop.id;
  const customer = await findCustomer(db, shopId, customerId);
  if (!customer) return null;
  await recordAudit(db, actor, { event: "customer.export", customerId, outcome: "ok" });
  return download(`customer-${customer.id}.json`, "application/json", toJson({ db, shopId, customer }));
}
