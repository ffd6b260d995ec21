import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { z } from "zod";
import { freePort } from "@/test/support/free-port";

// Runs the official suite against a running app, once for each revision. The suite needs Node 24.

const SUITE = "@modelcontextprotocol/conformance@0.2.0-alpha.12";
const REVISIONS = ["2026-07-28", "2025-11-25"];

const environment = z
  .object({ COUNTERSIGN_URL: z.url({ protocol: /^http$/ }), COUNTERSIGN_KEY: z.string() })
  .safeParse(process.env).data;
if (!environment) {
  console.error("Set COUNTERSIGN_URL to a local app's http:// address, and COUNTERSIGN_KEY to a key of it.");
  process.exit(2);
}

// The suite cannot sign in, so this relay adds the key. It changes nothing else, not even Host or Origin.
const port = await freePort();
const relay = createServer((incoming, outgoing) => {
  const headers = [...incoming.rawHeaders, "Authorization", `Bearer ${environment.COUNTERSIGN_KEY}`];
  const onward = request(new URL("/api/mcp", environment.COUNTERSIGN_URL), {
    method: incoming.method,
    headers,
  });
  onward.on("response", (reply) => reply.pipe(outgoing.writeHead(reply.statusCode ?? 502, reply.headers)));
  onward.on("error", () => outgoing.destroy());
  outgoing.on("close", () => onward.destroy());
  incoming.pipe(onward);
}).listen(port, "127.0.0.1");

for (const revision of REVISIONS) {
  const expected = join(import.meta.dirname, "mcp-conformance", `${revision}.yml`);
  const options = ["--url", `http://127.0.0.1:${port}/api/mcp`, "--requirements", revision];
  const args = [
    "--yes",
    SUITE,
    "server",
    ...options,
    "--expected-failures",
    expected,
    ...process.argv.slice(2),
  ];
  const [status] = await once(spawn("npx", args, { stdio: "inherit" }), "exit");
  if (status !== 0) process.exitCode = 1;
}
relay.close().closeAllConnections();
