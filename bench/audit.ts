// Fills the demo shop in an empty Postgres database with audit rows, and measures the audit as it grows.
// Usage: DATABASE_URL=postgres://… npx tsx bench/audit.ts
import { randomBytes, randomUUID } from "node:crypto";
import { getTableColumns, sql } from "drizzle-orm";
import { toSnakeCase } from "drizzle-orm/casing";
import { DEMO_SHOPS } from "@/db/demo/cast";
import { seedDemo } from "@/db/demo/seed";
import { auditEvents } from "@/db/schema/audit";
import { exportAudit } from "@/lib/audit/export";
import type { AuditView } from "@/lib/audit/filters";
import { newTraceId, systemActor } from "@/lib/audit/record";
import { sealRecent } from "@/lib/audit/seal";
import { listAudit } from "@/lib/audit/search";
import { signed } from "@/lib/audit/signature";
import { verifyAudit } from "@/lib/audit/verify";
import type { Shop } from "@/lib/domain/settings";
import type { CallContext } from "@/lib/guard/context";
import { readConfig } from "@/lib/platform/config";
import { createRuntime } from "@/lib/runtime";
import { findShopBySlug, listShops } from "@/lib/shops/shops";

const SIZES = [100_000, 1_000_000];
const BATCH = 2_000;
const TOOLS = ["get_order", "list_orders", "search_policy", "preview_refund"];
const COLUMNS = sql.raw(
  Object.keys(getTableColumns(auditEvents))
    .filter((name) => name !== "id")
    .map(toSnakeCase)
    .join(),
);

if (!process.env.DATABASE_URL) throw new Error("Set DATABASE_URL to an empty database.");
const runtime = await createRuntime(
  readConfig({ COUNTERSIGN_SECRET: randomBytes(32).toString("hex"), ...process.env }),
);
const { db } = runtime;
if ((await listShops(db)).length > 0) throw new Error("This database is not empty.");
await seedDemo(runtime);
const shop = (await findShopBySlug(db, DEMO_SHOPS.juniper.slug)) as Shop;

const idOf = (number: number) => `00000000-0000-4000-8000-${String(number).padStart(12, "0")}`;

/** Ten rows to a conversation. `list_orders` is never refused, so filtering for both is a search that finds nothing. */
function rowAt(index: number) {
  const byStaff = index % 50 === 0;
  const row = signed({
    shopId: shop.id,
    at: new Date(Date.UTC(2024, 0, 1) + index * 30_000),
    traceId: newTraceId(),
    event: byStaff ? "conversation.open" : "tool.call",
    tool: byStaff ? null : TOOLS[index % TOOLS.length],
    callerId: byStaff ? "agent" : randomUUID(),
    callerRole: byStaff ? "agent" : "customer",
    channel: "chat",
    conversationId: idOf(Math.floor(index / 10)),
    customerId: idOf(1e9 + Math.floor(index / 30)),
    orderNumber: `B${Math.floor(index / 10)}`,
    argsDigest: randomBytes(32).toString("base64url"),
    outcome: index % 8 === 3 ? "refused" : "ok",
    durationMs: index % 200,
  });
  return Object.fromEntries(Object.entries(row).map(([name, value]) => [toSnakeCase(name), value]));
}

async function fill(from: number, to: number) {
  for (let start = from; start < to; start += BATCH) {
    const rows = JSON.stringify(Array.from({ length: BATCH }, (_, offset) => rowAt(start + offset)));
    await db.execute(
      sql`insert into audit_events (${COLUMNS}) select ${COLUMNS} from json_populate_recordset(null::audit_events, ${rows}::text::json)`,
    );
  }
  await db.execute(sql`analyze audit_events`);
}

const VIEWS: Record<string, AuditView> = {
  "first page": {},
  "a page near the oldest row": { older: 5_000 },
  tool: { what: "preview_refund" },
  "rare event": { what: "operation.reject" },
  outcome: { outcome: "refused" },
  "tool and outcome, no match": { what: "list_orders", outcome: "refused" },
  "event and outcome, no match": { what: "conversation.open", outcome: "refused" },
  "staff member": { staff: "agent" },
  "order number": { q: "B77" },
  conversation: { conversation: idOf(77) },
  customer: { q: idOf(1e9 + 77) },
  "unknown id": { q: randomUUID() },
  "tool on one old day": { what: "get_order", from: "2024-01-05", to: "2024-01-05" },
};

async function medianMs(work: () => Promise<unknown>): Promise<string> {
  const times: number[] = [];
  for (let run = 0; run < 21; run++) {
    const started = performance.now();
    await work();
    times.push(performance.now() - started);
  }
  return `${times.sort((one, other) => one - other)[10]?.toFixed(1)} ms`;
}

async function timeAndMemory(work: () => Promise<unknown>): Promise<string> {
  let peak = 0;
  const sampler = setInterval(() => {
    peak = Math.max(peak, process.memoryUsage.rss());
  }, 50);
  const started = performance.now();
  await work().finally(() => clearInterval(sampler));
  return `${((performance.now() - started) / 1_000).toFixed(0)} s, peak ${(peak / 2 ** 20).toFixed(0)} MB`;
}

async function exportAll(size: number) {
  const { body } = await exportAudit(db, { ...systemActor(shop.id), shop } as CallContext, {});
  let lines = 0;
  const count = (chunk: Uint8Array) => {
    lines += Buffer.from(chunk).toString().split("\n").length - 1;
  };
  await body?.pipeTo(new WritableStream({ write: count }));
  if (lines < size) throw new Error(`The export has only ${lines} lines`);
}

async function verifyAll(size: number) {
  const { sealed, problemCount } = await verifyAudit(runtime, shop.id);
  if (sealed < size || problemCount > 0)
    throw new Error(`${sealed} rows are sealed, with ${problemCount} problems`);
}

for (const [index, size] of SIZES.entries()) {
  await fill(SIZES[index - 1] ?? 0, size);
  const figures: Record<string, string> = {};
  for (const [name, view] of Object.entries(VIEWS))
    figures[name] = await medianMs(() => listAudit(db, shop, view));
  figures.export = await timeAndMemory(() => exportAll(size));
  figures["sealing the new rows"] = await timeAndMemory(() => sealRecent(runtime));
  figures["a sealing pass with nothing new"] = await medianMs(() => sealRecent(runtime));
  figures.verification = await timeAndMemory(() => verifyAll(size));
  console.log(`${size} rows`);
  console.table(figures);
}
await runtime.close();
