import { McpServer } from "@modelcontextprotocol/server";
import { importJWK, jwtVerify } from "jose";
import { z } from "zod";

/** What the example carrier remembers. Its parcels are made up. */
export function newDepot() {
  return {
    version: "1.0.0",
    trackDescription: "Shows where a parcel is, given its tracking number.",
    parcels: new Map([["CP123456", { status: "Out for delivery", place: "Leeds" }]]),
    pickups: [] as { reference: string; tracking_number: string; date: string; email: unknown }[],
    /** From the server's page in Countersign. Without it, pickups are booked for nobody in particular. */
    publicKey: process.env.CARRIER_PUBLIC_KEY,
  };
}
export type Depot = ReturnType<typeof newDepot>;

const say = (text: string, isError = false) => ({ content: [{ type: "text" as const, text }], isError });

/** Who is asking comes from Countersign's signed token, never from an argument that a model wrote. */
async function emailIn(token: unknown, publicKey: string) {
  const { payload } = await jwtVerify(String(token), await importJWK(JSON.parse(publicKey), "EdDSA"));
  return payload.email;
}

export function createCarrier(depot: Depot): McpServer {
  const server = new McpServer({ name: "example-carrier", version: depot.version });
  const tracking_number = z.string().max(40).describe("As printed on the label");

  server.registerTool(
    "track_parcel",
    { description: depot.trackDescription, inputSchema: z.object({ tracking_number }) },
    async (args) => {
      const parcel = depot.parcels.get(args.tracking_number);
      if (!parcel) return say("No parcel has that number.", true);
      return { ...say(`${parcel.status}, ${parcel.place}`), structuredContent: parcel };
    },
  );

  server.registerTool(
    "book_pickup",
    {
      description: "Books a driver to collect a parcel on a given day.",
      inputSchema: z.object({ tracking_number, date: z.iso.date() }),
    },
    async (args, { http, mcpReq }) => {
      if (!depot.parcels.has(args.tracking_number)) return say("No parcel has that number.", true);
      const token = http?.req?.headers.get("countersign-identity") ?? mcpReq._meta?.["countersign/identity"];
      const email = depot.publicKey ? await emailIn(token, depot.publicKey) : null;
      const reference = `PU-${depot.pickups.length + 1}`;
      depot.pickups.push({ ...args, reference, email });
      return say(reference);
    },
  );

  server.registerResource(
    "Missed deliveries",
    "carrier://missed",
    { mimeType: "text/markdown" },
    async (uri) => ({
      contents: [
        { uri: uri.href, text: "After a missed delivery, the depot keeps your parcel for ten days." },
      ],
    }),
  );
  return server;
}
