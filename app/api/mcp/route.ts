import { serveMcp } from "@/lib/mcp/server/http";
import { getRuntime } from "@/lib/runtime";

async function serve(request: Request): Promise<Response> {
  return serveMcp(await getRuntime(), request);
}

export { serve as DELETE, serve as GET, serve as POST };
