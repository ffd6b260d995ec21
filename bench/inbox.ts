import { parseArgs } from "node:util";
import { sql } from "drizzle-orm";
import { newTraceId } from "@/lib/audit/record";
import type { StaffContext } from "@/lib/auth/callers";
import { readAttention } from "@/lib/helpdesk/inbox/attention";
import { searchInbox } from "@/lib/helpdesk/inbox/search";
import { readThread } from "@/lib/helpdesk/inbox/thread";
import { listView } from "@/lib/helpdesk/inbox/views";
import { VIEWS } from "@/lib/helpdesk/inbox/wire";
import { readConfig } from "@/lib/platform/config";
import { createRuntime, type Runtime } from "@/lib/runtime";
import { createShop } from "@/lib/shops/shops";
import { createTestDatabase, POSTGRES_URL } from "@/test/support/database";

// Times the inbox's queries as one shop's history grows. It makes and drops a database of its own.
//   TEST_DATABASE_URL=postgres://… node bin/run.mjs bench/inbox.ts --sizes 100000,1000000

const RUNS = 11;
const BATCH = 50_000;
const STAFF_ID = "agent";
const SEARCHES = ["refund", "退款", "A777", "zeppelin", "Customer 77"];

/** Numbers count back in time. The newest 600 are open, and each has a question and an answer. */
async function addConversations({ db }: Runtime, shopId: string, from: number, to: number): Promise<void> {
  await db.execute(sql`
    with made as (
      select n, gen_random_uuid() as id, now() - n * interval '1 minute' as at,
        case when n > 600 then 'resolved' else (array['assistant', 'waiting', 'staff'])[n % 3 + 1] end as status,
        (array['I want a refund for order A', 'Where is my parcel A', '茶壶漏水，我要退款 A'])[n % 3 + 1] || n as question
      from generate_series(${from}::int, ${to}::int) n
    ), people as (
      insert into customers (id, shop_id, name, email)
      select id, ${shopId}, 'Customer ' || n, n || '@example.com' from made
    ), talks as (
      insert into conversations (id, shop_id, customer_id, status, assignee_id, preview, handed_off_at, last_message_at)
      select id, ${shopId}, id, status, case when status = 'staff' then ${STAFF_ID} end, question, at, at from made
    )
    insert into messages (shop_id, conversation_id, author, text, parts)
    select ${shopId}, id, author, text, '[]'
    from made, lateral (values ('customer', question), ('assistant', 'Here is what I found.')) said (author, text)`);
}

async function medianMs(work: () => Promise<unknown>): Promise<string> {
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    const started = performance.now();
    await work();
    times.push(performance.now() - started);
  }
  return (times.sort((one, other) => one - other)[RUNS >> 1] ?? 0).toFixed(1);
}

async function queriesFor(runtime: Runtime, staff: StaffContext, size: number) {
  const { db } = runtime;
  const { caller } = staff;
  const open = (await listView(db, caller, "waiting"))?.rows[0]?.id ?? "";
  const halfway = `${new Date(Date.now() - (size / 2) * 60_000).toISOString()}_${crypto.randomUUID()}`;
  const queries: Record<string, () => Promise<unknown>> = {
    "resolved, halfway back": () => listView(db, caller, "resolved", halfway),
    counts: () => readAttention(db, caller),
    thread: () => readThread(runtime, staff, open, 100),
  };
  for (const view of VIEWS) queries[`view ${view}`] = () => listView(db, caller, view);
  for (const typed of SEARCHES) queries[`search ${typed}`] = () => searchInbox(db, caller.shopId, typed);
  return Object.entries(queries);
}

const { values } = parseArgs({ options: { sizes: { type: "string", default: "100000,1000000" } } });
if (!POSTGRES_URL) throw new Error("Set TEST_DATABASE_URL to a Postgres server that may create databases.");
const database = await createTestDatabase();
const environment = {
  DATABASE_URL: database.url,
  COUNTERSIGN_SECRET: crypto.randomUUID(),
  LOG_LEVEL: "silent",
};
const runtime = await createRuntime(readConfig(environment));
try {
  const shop = await createShop(runtime.db, { slug: "bench", name: "Bench", currency: "USD" });
  const caller = {
    role: "agent",
    shopId: shop.id,
    id: STAFF_ID,
    name: "",
    email: "",
    approvalLimits: {},
  } as const;
  const staff: StaffContext = { shop, caller, channel: "console", traceId: newTraceId() };
  const table: Record<string, Record<string, number>> = {};
  let made = 0;
  for (const size of values.sizes.split(",").map(Number)) {
    for (; made < size; made = Math.min(size, made + BATCH)) {
      await addConversations(runtime, shop.id, made + 1, Math.min(size, made + BATCH));
    }
    await runtime.db.execute(sql`vacuum analyze`);
    for (const [name, query] of await queriesFor(runtime, staff, size)) {
      table[name] = { ...table[name], [`ms at ${size}`]: Number(await medianMs(query)) };
    }
  }
  console.table(table);
} finally {
  await runtime.close();
  await database.drop();
}
