import { customerFrom } from "@/lib/auth/callers";
import { closeCustomerSession, refuse, replyWithSession } from "@/lib/auth/session-http";
import { getRuntime } from "@/lib/runtime";

export async function GET(request: Request) {
  const context = await customerFrom(request);
  return context
    ? replyWithSession(context.shop, context.caller)
    : refuse("SIGNED_OUT", "Nobody is signed in.");
}

export async function DELETE(request: Request) {
  return closeCustomerSession(await getRuntime(), request);
}
