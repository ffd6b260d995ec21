import { sql } from "drizzle-orm";
import { pgTable, text } from "drizzle-orm/pg-core";
import { normalizeOrderNumber } from "@/lib/domain/order-number";
import type { Db } from "@/lib/platform/database";
import { cellsOf, type Reading } from "./cells";
import type { Row } from "./table";

const ROWS_PER_BATCH = 500;
const MAX_LINES = 1_000;

/** The adjacent rows of one order. `key` is its number through `normalizeOrderNumber`. */
type Group = { key: string; rows: Row[] };

/** The numbers met so far live in the database, so that memory stays flat. */
const seen = pgTable("import_seen", { key: text().primaryKey() });

async function* groupRows(rows: AsyncIterable<Row>, reading: Reading): AsyncGenerator<Group> {
  let group: Group = { key: "", rows: [] };
  for await (const row of rows) {
    if (reading.problems.overflowed) return;
    const cells = cellsOf(reading, [row]);
    const before = reading.problems.count;
    const key = normalizeOrderNumber(cells.text("number") ?? "");
    if (!key && reading.problems.count === before) cells.refuse("number", "required");
    if (!key) continue;
    if (group.key !== key) {
      if (group.key) yield group;
      group = { key, rows: [] };
    }
    if (group.rows.length < MAX_LINES) group.rows.push(row);
    else cells.refuse("number", "too_many_lines");
  }
  if (group.key) yield group;
}

async function withoutRepeats(tx: Db, groups: Group[], reading: Reading): Promise<Group[]> {
  const keys = groups.map(({ key }) => ({ key }));
  const added = await tx.insert(seen).values(keys).onConflictDoNothing().returning();
  const unseen = new Set(added.map(({ key }) => key));
  return groups.filter(({ key, rows }) => {
    if (unseen.delete(key)) return true;
    cellsOf(reading, rows).refuse("number", "rows_apart");
    return false;
  });
}

/** Whole orders, a few hundred rows at a time. */
export async function* batchesOf(
  tx: Db,
  rows: AsyncIterable<Row>,
  reading: Reading,
): AsyncGenerator<Group[]> {
  await tx.execute(sql`create temporary table import_seen (key text primary key) on commit drop`);
  let batch: Group[] = [];
  let size = 0;
  for await (const group of groupRows(rows, reading)) {
    batch.push(group);
    size += group.rows.length;
    if (size < ROWS_PER_BATCH) continue;
    yield await withoutRepeats(tx, batch, reading);
    batch = [];
    size = 0;
  }
  if (batch.length > 0) yield await withoutRepeats(tx, batch, reading);
}
