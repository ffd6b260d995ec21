import { ok } from "@/lib/domain/result";
import { planTicket, ticketInput } from "./create-ticket";
import { defineWrite } from "./define";

export const createTicketDraft = defineWrite({
  name: "create_ticket_draft",
  version: 1,
  risk: "L2",
  card: true,
  essential: true,
  onlyIn: "mcp",
  undo: "Staff close the ticket.",
  scope: "help:write",
  group: "support",
  description:
    "Drafts a support ticket, which the person then reads and submits. Use it for what no other tool solves. Not when they already have a ticket about it (get_ticket).",
  input: ticketInput,
  async plan(args, { order }) {
    const { quote, steps } = planTicket(args, order);
    const fields = [
      { label: "subject", value: args.subject },
      { label: "description", value: args.description },
    ];
    return ok({ quote: { ...quote, fields }, steps });
  },
});
