// A small MCP server to try outside tools with. See docs/outside-tools.md.
import { createServer } from "node:http";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { createCarrier, newDepot } from "./carrier";
import { readRequest, writeResponse } from "./carrier-http";

const { CARRIER_TOKEN, CARRIER_VERSION, CARRIER_PORT = "4100" } = process.env;
const depot = newDepot();
depot.version = CARRIER_VERSION ?? depot.version;

if (process.argv.includes("--stdio")) {
  serveStdio(() => createCarrier(depot));
} else {
  if (!CARRIER_TOKEN) throw new Error("Set CARRIER_TOKEN to the bearer token that callers must send.");
  const handler = createMcpHandler(() => createCarrier(depot));
  createServer((incoming, outgoing) => {
    if (incoming.headers.authorization !== `Bearer ${CARRIER_TOKEN}`) return outgoing.writeHead(401).end();
    return readRequest(incoming)
      .then(async (request) => writeResponse(outgoing, await handler.fetch(request)))
      .catch(() => outgoing.destroy());
  }).listen(Number(CARRIER_PORT), "127.0.0.1", () => {
    process.stdout.write(`The carrier is at http://127.0.0.1:${CARRIER_PORT}/mcp\n`);
  });
}
