import { redirect } from "next/navigation";
import { DemoLanding } from "@/components/auth/demo-landing";
import { STAFF_HOME } from "@/lib/auth/browser-session";
import { currentStaff } from "@/lib/auth/callers";
import { getRuntime } from "@/lib/runtime";

export default async function FrontPage() {
  const staff = await currentStaff();
  const { config } = await getRuntime();
  if (!config.demo) redirect(staff ? STAFF_HOME[staff.caller.role] : "/sign-in");
  return <DemoLanding />;
}
