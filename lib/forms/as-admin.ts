import { requireStaff, type StaffContext } from "@/lib/auth/callers";
import { getRuntime, type Runtime } from "@/lib/runtime";
import type { Typed } from "./problems";
import { type FormState, submit, type Work } from "./submit";

/** `submit`, for a signed-in admin only. */
export async function submitAsAdmin(
  form: FormData,
  work: (runtime: Runtime, admin: StaffContext, typed: Typed) => ReturnType<Work>,
): Promise<FormState> {
  const admin = await requireStaff("admin");
  const runtime = await getRuntime();
  return submit(form, (typed) => work(runtime, admin, typed));
}
