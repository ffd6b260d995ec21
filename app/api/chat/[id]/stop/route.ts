import { stopAnswer } from "@/lib/agent/chat";
import { refuse } from "@/lib/agent/refusal";
import { customerFrom } from "@/lib/auth/callers";
import { getRuntime } from "@/lib/runtime";

export async function POST(request: Request, { params }: { params: Promise<{ id: string }> }) {
  const context = await customerFrom(request);
  if (!context) return refuse("SIGN_IN_REQUIRED");
  return stopAnswer(await getRuntime(), context, (await params).id);
}
