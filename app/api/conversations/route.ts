import { showConversations } from "@/lib/agent/conversations";
import { refuse } from "@/lib/agent/refusal";
import { customerFrom } from "@/lib/auth/callers";
import { getRuntime } from "@/lib/runtime";

export async function GET(request: Request) {
  const context = await customerFrom(request);
  if (!context) return refuse("SIGN_IN_REQUIRED");
  const reply = await showConversations(await getRuntime(), context);
  return Response.json(reply, { headers: { "cache-control": "no-store" } });
}
