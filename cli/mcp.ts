import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";
import { CAPABILITIES, SERVER_INFO } from "@/lib/mcp/server/identity";

const RELAYED = [
  "tools/list",
  "tools/call",
  "resources/list",
  "resources/templates/list",
  "resources/read",
  "prompts/list",
  "prompts/get",
] as const;

const NO_KEY = "must be a key from the app's Connected apps page";
const environmentSchema = z.object({
  COUNTERSIGN_URL: z.url({ protocol: /^https?$/, error: "must be the app's http:// or https:// address" }),
  COUNTERSIGN_KEY: z
    .string(NO_KEY)
    .trim()
    .regex(/^[\w-]+$/, NO_KEY),
});

async function connect(): Promise<Client> {
  const parsed = environmentSchema.safeParse(process.env);
  if (!parsed.success) {
    throw new Error(parsed.error.issues.map(({ path, message }) => `${path.join()} ${message}.`).join("\n"));
  }
  const url = new URL("/api/mcp", parsed.data.COUNTERSIGN_URL);
  const transport = new StreamableHTTPClientTransport(url, {
    authProvider: {
      token: async () => parsed.data.COUNTERSIGN_KEY,
      onUnauthorized: () => Promise.reject(new Error("COUNTERSIGN_KEY is wrong or was revoked.")),
    },
  });
  const client = new Client(SERVER_INFO, { versionNegotiation: { mode: "auto" } });
  await client.connect(transport).catch((error: Error) => {
    throw new Error(`Could not connect to ${url.origin}: ${error.message}`);
  });
  return client;
}

function createRelay(app: Client): Server {
  const server = new Server(SERVER_INFO, { capabilities: CAPABILITIES, instructions: app.getInstructions() });
  for (const method of RELAYED) {
    server.setRequestHandler(method, (request, { mcpReq }) => {
      // `_meta` describes the host's connection to us, and ours to the app has its own.
      const { _meta, ...params } = request.params ?? {};
      return app.request({ method, params }, { signal: mcpReq.signal });
    });
  }
  return server;
}

/** Relays stdio to a running app, which decides everything. Stdout carries the protocol alone. */
export async function mcpCommand(args: string[]): Promise<void> {
  if (args.length > 0) throw new Error("Usage: COUNTERSIGN_URL=… COUNTERSIGN_KEY=… countersign mcp");
  const app = await connect();
  serveStdio(() => createRelay(app), { onerror: ({ message }) => console.error(message) });
}
