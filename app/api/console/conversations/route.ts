import { z } from "zod";
import { recordAudit } from "@/lib/audit/record";
import { staffFrom } from "@/lib/auth/callers";
import { searchInbox } from "@/lib/helpdesk/inbox/search";
import { listView } from "@/lib/helpdesk/inbox/views";
import { VIEWS } from "@/lib/helpdesk/inbox/wire";
import { privateJson, refusalResponse } from "@/lib/helpdesk/refusals";
import { getRuntime } from "@/lib/runtime";

const querySchema = z.union([
  z.strictObject({ view: z.enum(VIEWS), after: z.string().optional() }),
  z.strictObject({
    q: z
      .string()
      .trim()
      .min(1)
      .max(200)
      .refine((text) => !text.includes("\0")),
    after: z.coerce.number().int().positive().optional(),
  }),
]);

export async function GET(request: Request): Promise<Response> {
  const staff = await staffFrom(request, "agent");
  if (!staff) return refusalResponse("SIGN_IN_REQUIRED");
  const query = querySchema.safeParse(Object.fromEntries(new URL(request.url).searchParams)).data;
  if (!query) return refusalResponse("BAD_REQUEST");
  const { db, keyring } = await getRuntime();

  if ("q" in query) {
    const argsDigest = keyring.digest("arguments", query.q);
    await recordAudit(db, staff, { event: "conversation.search", argsDigest, outcome: "ok" });
    return privateJson(await searchInbox(db, staff.shop.id, query.q, query.after));
  }
  const page = await listView(db, staff.caller, query.view, query.after);
  return page ? privateJson(page) : refusalResponse("BAD_REQUEST");
}
