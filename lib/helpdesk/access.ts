import { and, eq, gt } from "drizzle-orm";
import { auditEvents } from "@/db/schema/audit";
import { recordAudit } from "@/lib/audit/record";
import type { StaffContext } from "@/lib/auth/callers";
import type { Platform } from "@/lib/services";

const VISIT_MS = 30 * 60_000;

type Visit = { customerId: string } & ({ conversationId: string } | { ticketId: string });

/**
 * Audits that a staff member read a conversation or a ticket, once for each half hour. The server decides what
 * is a repeat, so live refreshes add no rows, and no request can read without one.
 */
export async function recordVisit({ db, now }: Platform, staff: StaffContext, visit: Visit): Promise<void> {
  const [entry, isSame] =
    "ticketId" in visit
      ? [{ event: "ticket.open", subject: visit.ticketId }, eq(auditEvents.subject, visit.ticketId)]
      : [
          { event: "conversation.open", conversationId: visit.conversationId },
          eq(auditEvents.conversationId, visit.conversationId),
        ];
  const repeats = await db.$count(
    auditEvents,
    and(
      isSame,
      eq(auditEvents.shopId, staff.shop.id),
      eq(auditEvents.event, entry.event),
      eq(auditEvents.callerId, staff.caller.id),
      gt(auditEvents.at, new Date(now().getTime() - VISIT_MS)),
    ),
  );
  if (repeats === 0) await recordAudit(db, staff, { ...entry, customerId: visit.customerId, outcome: "ok" });
}
