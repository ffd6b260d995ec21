"use server";

import { z } from "zod";
import { requireStaff } from "@/lib/auth/callers";
import { type Outcome, refuse } from "@/lib/helpdesk/refusals";
import { ticketActions } from "@/lib/helpdesk/ticket-queue";
import { ticketNumberOf } from "@/lib/helpdesk/tickets";
import { getRuntime } from "@/lib/runtime";

const changeSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.enum(["reply", "note"]), id: z.uuid(), text: z.string() }),
  z.object({ kind: z.literal("assign"), to: z.string().nullable() }),
  z.object({ kind: z.literal("status"), to: z.enum(["open", "closed"]) }),
]);
export type TicketChange = z.infer<typeof changeSchema>;

export async function changeTicket(number: number, input: TicketChange): Promise<Outcome> {
  const staff = await requireStaff("agent");
  const change = changeSchema.safeParse(input).data;
  if (!change) return refuse("BAD_REQUEST");
  const actions = ticketActions(await getRuntime(), staff, ticketNumberOf(String(number)));
  if (change.kind === "assign") return actions.assign(change.to);
  if (change.kind === "status") return actions.setStatus(change.to);
  return actions.write(change.kind === "reply" ? "staff" : "note", change);
}
