import { staffFrom } from "@/lib/auth/callers";
import { getRuntime } from "@/lib/runtime";
import { importUpload } from "@/lib/stores/import/upload";

export async function POST(request: Request): Promise<Response> {
  const context = await staffFrom(request, "admin");
  if (!context) return Response.json({ error: "Sign in as an admin." }, { status: 401 });
  return importUpload(await getRuntime(), context, request);
}
