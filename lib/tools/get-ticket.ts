import { z } from "zod";
import { fail, ok } from "@/lib/domain/result";
import { defineRead } from "./define";
import { identifier } from "./shared/fields";
import { dayOf, shortList } from "./shared/short-list";

const ticketSchema = z.object({
  id: z.string(),
  subject: z.string(),
  status: z.enum(["open", "closed"]),
  orderNumber: z.string().nullable(),
  createdAt: z.string(),
  notes: z.array(z.object({ author: z.enum(["customer", "staff"]), text: z.string(), at: z.string() })),
});

export const getTicket = defineRead({
  name: "get_ticket",
  version: 1,
  risk: "L1",
  scope: "help:read",
  group: "support",
  description:
    "Shows the status and replies of the customer's support tickets. Use it when they ask about an earlier complaint or case. Not for opening one (create_ticket).",
  examples: [
    "Any news on my ticket?",
    "What is the status of my complaint?",
    "我的工单处理得怎么样了",
    "投诉有进展吗",
  ],
  input: z.strictObject({
    ticket_id: identifier.nullish().describe('Such as "T-1042"; leave out for all of their tickets'),
  }),
  output: z.object({ tickets: z.array(ticketSchema) }),
  async read({ ticket_id }, context) {
    if (!ticket_id) return ok({ tickets: await context.listTickets() });
    const ticket = await context.findTicket(ticket_id);
    return ticket ? ok({ tickets: [ticket] }) : fail("NOT_FOUND");
  },
  forModel: ({ tickets }) =>
    shortList(
      tickets,
      ({ id, subject, status, orderNumber, createdAt, notes }) => ({
        ticket_id: id,
        subject,
        status,
        order_id: orderNumber,
        opened: dayOf(createdAt),
        latest_notes: notes.slice(-2).map(({ author, text }) => ({ author, text: text.slice(0, 400) })),
      }),
      "Ask for one ticket_id.",
    ),
});
