import { eq } from "drizzle-orm";
import { members, user } from "@/db/schema/auth";
import type { StaffCaller, StaffRole } from "@/lib/domain/caller";
import type { Db } from "@/lib/platform/database";

export function listStaff(db: Db, shopId: string): Promise<StaffCaller[]> {
  return db
    .select({
      id: user.id,
      name: user.name,
      email: user.email,
      shopId: members.shopId,
      role: members.role,
      approvalLimits: members.approvalLimits,
    })
    .from(members)
    .innerJoin(user, eq(user.id, members.userId))
    .where(eq(members.shopId, shopId))
    .orderBy(user.name, user.id);
}

type NewStaff = { shopId: string; role: StaffRole; name: string; email: string; demo: boolean };

/** Returns the new id, or null if the email already has an account. The account has no password yet. */
export async function createStaff(tx: Db, { shopId, role, ...person }: NewStaff): Promise<string | null> {
  const [created] = await tx
    .insert(user)
    .values({ ...person, id: crypto.randomUUID() })
    .onConflictDoNothing()
    .returning({ id: user.id });
  if (!created) return null;
  await tx.insert(members).values({ userId: created.id, shopId, role });
  return created.id;
}
