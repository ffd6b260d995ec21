"use server";

import { revalidatePath } from "next/cache";
import { checkAudit } from "@/lib/audit/checks";
import { type Reconciliation, reconcile } from "@/lib/audit/reconcile";
import type { Verification } from "@/lib/audit/verify";
import { requireStaff } from "@/lib/auth/callers";
import { getRuntime } from "@/lib/runtime";

export async function verifyNow(): Promise<Verification> {
  const context = await requireStaff("admin");
  const verification = await checkAudit(await getRuntime(), context);
  revalidatePath("/admin/audit");
  return verification;
}

export async function reconcileNow(): Promise<Reconciliation> {
  const context = await requireStaff("admin");
  const reconciliation = await reconcile(await getRuntime(), context);
  revalidatePath("/admin/audit");
  return reconciliation;
}
