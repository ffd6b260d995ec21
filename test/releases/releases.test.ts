import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { readMigrationFiles } from "drizzle-orm/migrator";
import postgres from "postgres";
import { expect, onTestFinished, test } from "vitest";
import { verifyAudit } from "@/lib/audit/verify";
import { IDENTITY_SECRET } from "@/lib/auth/shop-token";
import { listStaff } from "@/lib/auth/staff";
import { cardActions } from "@/lib/guard/cards";
import { dispatch } from "@/lib/guard/dispatch";
import { createRuntime } from "@/lib/runtime";
import { readSecret } from "@/lib/shops/secrets";
import { findPostgresPrograms } from "@/scripts/lib/servers";
import { createTestDatabase, POSTGRES_URL } from "../support/database";
import { demoCustomer, fixtureConfig } from "./fixture";

const DUMPS = readdirSync(import.meta.dirname).filter((file) => file.endsWith(".sql.gz"));

async function rowCounts(sql) {
  const counts = {};
  for (const { tablename } of await sql`select tablename from pg_tables where schemaname = 'public'`) {
    counts[tablename] = (await sql`select from ${sql(tablename)}`).length;
  }
  return counts;
}

test("the first release's dump is kept", () => {
  expect(DUMPS).toContain("0.1.0.sql.gz");
});

test.skipIf(!POSTGRES_URL).each(DUMPS)(
  "%s opens whole, and its waiting refund can be approved",
  async (dump) => {
    const database = await createTestDatabase();
    onTestFinished(() => database.drop());
    const input = gunzipSync(readFileSync(join(import.meta.dirname, dump)));
    execFileSync(join(findPostgresPrograms(), "psql"), ["--quiet", "--set=ON_ERROR_STOP=1", database.url], {
      input,
    });
    const sql = postgres(database.url, { max: 1 });
    onTestFinished(() => sql.end());

    const released = (await sql`select hash from drizzle.__drizzle_migrations order by id`).map(
      ({ hash }) => hash,
    );
    const current = readMigrationFiles({ migrationsFolder: "db/migrations" }).map(({ hash }) => hash);
    expect(current.slice(0, released.length), "A released migration must never be edited").toEqual(released);

    const before = await rowCounts(sql);
    const [waiting] = await sql`select id, created_at from operations where state = 'awaiting_staff'`;
    const runtime = await createRuntime(
      fixtureConfig(database.url),
      () => new Date(+waiting.created_at + 60_000),
    );
    onTestFinished(() => runtime.close());
    expect(await rowCounts(sql)).toMatchObject(before);

    const customer = await demoCustomer(runtime);
    const read = async (name, args = {}) => (await dispatch(runtime, customer, { name, args })).data;
    expect((await read("get_order", { order_id: "A1001" })).order.refundable).toBe(0);
    expect((await read("get_ticket")).tickets).toMatchObject([{ subject: "A chipped mug" }]);
    expect((await read("get_invoice", { order_id: "A1002" })).invoice.title).toBe("Example Ltd");
    expect(await readSecret(runtime, customer.shop.id, IDENTITY_SECRET)).toBeTruthy();

    const [caller] = await listStaff(runtime.db, customer.shop.id);
    expect((await cardActions(runtime, { ...customer, caller }).approve(waiting.id)).data.state).toBe(
      "succeeded",
    );
    expect((await verifyAudit(runtime, customer.shop.id)).problems).toEqual([]);
  },
);
