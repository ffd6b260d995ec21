import { and, eq, inArray, isNull } from "drizzle-orm";
import { z } from "zod";
import type { AuditEvent } from "@/db/schema/audit";
import { user } from "@/db/schema/auth";
import { customers } from "@/db/schema/shops";
import type { Db } from "@/lib/platform/database";

export type Names = Map<string, string>;

/** The audit holds only ids, so names are looked up when shown, and an erased customer has none. */
export async function namesIn(db: Db, shopId: string, rows: AuditEvent[]): Promise<Names> {
  const mentioned = rows.flatMap((row) => [row.callerId, row.customerId, row.confirmedBy, row.approvedBy]);
  const ids = [...new Set(mentioned)].filter((id) => id !== null);
  const uuids = ids.filter((id) => z.guid().safeParse(id).success);

  const [staff, people] = await Promise.all([
    // Removed staff are no longer members. They are named because this shop's own rows hold their ids.
    db
      .select({ id: user.id, name: user.name })
      .from(user)
      .where(and(inArray(user.id, ids), isNull(user.customerId))),
    db
      .select()
      .from(customers)
      .where(and(eq(customers.shopId, shopId), inArray(customers.id, uuids))),
  ]);

  const names: Names = new Map(staff.map(({ id, name }) => [id, name]));
  for (const { id, name, email } of people) {
    const known = name || email;
    if (known) names.set(id, known);
  }
  return names;
}
