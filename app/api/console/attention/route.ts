import { staffFrom } from "@/lib/auth/callers";
import { readAttention } from "@/lib/helpdesk/inbox/attention";
import { privateJson, refusalResponse } from "@/lib/helpdesk/refusals";
import { getRuntime } from "@/lib/runtime";

export async function GET(request: Request): Promise<Response> {
  const staff = await staffFrom(request, "agent");
  if (!staff) return refusalResponse("SIGN_IN_REQUIRED");
  return privateJson(await readAttention((await getRuntime()).db, staff.caller));
}
