import { auditEvents } from "@/db/schema/audit";
import type { Caller, Channel } from "@/lib/domain/caller";
import type { Db } from "@/lib/platform/database";
import { signed } from "./signature";

export type AuditEntry = Omit<
  typeof auditEvents.$inferInsert,
  "id" | "shopId" | "traceId" | "callerId" | "callerRole" | "channel" | "signature"
>;

/** Who is acting. A job has no caller. */
export type Actor = {
  shop: { id: string };
  caller: Pick<Caller, "id" | "role"> | null;
  channel: Channel;
  traceId: string;
};

export function newTraceId(): string {
  return crypto.randomUUID().replaceAll("-", "");
}

export function systemActor(shopId: string, traceId = newTraceId()): Actor {
  return { shop: { id: shopId }, caller: null, channel: "job", traceId };
}

/** Pass the transaction of the change, so that a change that cannot be audited does not happen. */
export async function recordAudit(tx: Db, actor: Actor, entry: AuditEntry): Promise<void> {
  await tx.insert(auditEvents).values(
    signed({
      shopId: actor.shop.id,
      traceId: actor.traceId,
      callerId: actor.caller?.id,
      callerRole: actor.caller?.role ?? "system",
      channel: actor.channel,
      ...entry,
    }),
  );
}
