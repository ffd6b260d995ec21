import { stat } from "node:fs/promises";
import { and, eq, inArray } from "drizzle-orm";
import { storeOrders } from "@/db/schema/store";
import { type Actor, recordAudit } from "@/lib/audit/record";
import { normalizeOrderNumber } from "@/lib/domain/order-number";
import type { Shop } from "@/lib/domain/settings";
import { type Db, lockUntilCommit } from "@/lib/platform/database";
import type { Platform } from "@/lib/services";
import { readOrders } from "../built-in/orders";
import { batchesOf } from "./batches";
import { dateReading } from "./dates";
import { type Merge, mergeOrder } from "./merge";
import { type FileOrder, readOrder } from "./order";
import { watchPayments } from "./payments";
import { Problems } from "./problems";
import type { DateOrder, ImportReport, Summary } from "./report";
import { saveMerges } from "./save";
import { findHeader, type Header, readRows } from "./table";

const SAMPLE_SIZE = 10;

/** Rolls the import back. Drizzle's own error may come from another of Next.js's bundles, and fail `instanceof`. */
class FileRefused extends Error {}

export type ImportRequest = {
  shop: Shop;
  actor: Actor;
  path: string;
  /** Checks the whole file and reports what would change, without changing it. */
  preview: boolean;
  dates?: DateOrder | undefined;
  /** From 0 to 1. */
  onProgress?: (done: number) => void;
};

async function mergeWithStore(
  tx: Db,
  shopId: string,
  orders: FileOrder[],
  problems: Problems,
): Promise<Merge[]> {
  const keyOf = ({ order }: FileOrder) => normalizeOrderNumber(order.number);
  const records = await readOrders(
    tx,
    shopId,
    inArray(storeOrders.numberKey, orders.map(keyOf)),
    orders.length,
  );
  const stored = new Map(records.map((record) => [record.numberKey, record]));
  return orders.flatMap((order) => {
    const merge = mergeOrder(shopId, order, stored.get(keyOf(order)));
    if (typeof merge !== "string") return [merge];
    problems.add(merge, order.placeOf(merge === "currency_changed" ? "currency" : "number"));
    return [];
  });
}

/** Only the orders that change are locked, so refunds of the others go on during a long import. */
async function mergeUnderLock(
  tx: Db,
  shopId: string,
  orders: FileOrder[],
  problems: Problems,
): Promise<Merge[]> {
  const locked = new Set<string>();
  for (;;) {
    const merges = await mergeWithStore(tx, shopId, orders, problems);
    const ids = merges
      .filter(({ effect, row }) => effect === "updated" && !locked.has(row.id))
      .map(({ row }) => row.id);
    if (ids.length === 0 || problems.count > 0) return merges;
    await tx
      .select({ id: storeOrders.id })
      .from(storeOrders)
      .where(and(eq(storeOrders.shopId, shopId), inArray(storeOrders.id, ids)))
      .for("update");
    for (const id of ids) locked.add(id);
  }
}

function count(summary: Summary, { effect, row, refundable }: Merge): void {
  const { number, email, status, currency, total } = row;
  summary.orders++;
  summary.lines += row.lines.length;
  summary[effect]++;
  if (!email && !row.customerId) summary.ownerless++;
  summary.refundable[currency] = (summary.refundable[currency] ?? 0) + refundable;
  if (summary.sample.length === SAMPLE_SIZE) return;
  summary.sample.push({
    number,
    placedAt: row.placedAt.toISOString(),
    email,
    status,
    currency,
    total,
    refundable,
  });
}

async function readIntoStore(tx: Db, request: ImportRequest, header: Header, problems: Problems, now: Date) {
  const { shop, path, preview } = request;
  const reading = { header, problems, dates: dateReading(shop.settings.hours.timeZone, request.dates) };
  const counts = { orders: 0, lines: 0, created: 0, updated: 0, unchanged: 0, ownerless: 0 };
  const summary: Summary = { format: header.format, ...counts, refundable: {}, sample: [] };
  const { size } = await stat(path);
  let bytesRead = 0;
  const rows = readRows(path, header, problems, (bytes) => {
    bytesRead += bytes;
  });
  const payments = await watchPayments(tx, shop.id);
  for await (const groups of batchesOf(tx, rows, reading)) {
    const orders = groups.flatMap(({ key, rows }) => readOrder(reading, key, rows) ?? []);
    await payments.note(orders);
    const merges = await (preview ? mergeWithStore : mergeUnderLock)(tx, shop.id, orders, problems);
    if (!preview && problems.count === 0) await saveMerges(tx, shop.id, merges, now);
    for (const merge of merges) count(summary, merge);
    request.onProgress?.(bytesRead / size);
  }
  await payments.refuseRepeats(problems);
  if (summary.orders === 0 && problems.count === 0) problems.add("no_orders");
  return summary;
}

async function runImport(
  platform: Platform,
  request: ImportRequest,
  problems: Problems,
): Promise<Summary | null> {
  const header = await findHeader(request.path, problems);
  if (!header) return null;
  return platform.db.transaction(async (tx) => {
    if (!request.preview) await lockUntilCommit(tx, `import ${request.shop.id}`);
    const summary = await readIntoStore(tx, request, header, problems, platform.now());
    if (problems.count > 0) throw new FileRefused();
    if (request.preview) return summary;
    const subject = `${summary.format} created=${summary.created} updated=${summary.updated}`;
    await recordAudit(tx, request.actor, { event: "orders.import", subject, outcome: "ok" });
    return summary;
  });
}

/** Reads a CSV file into the shop's built-in store, in one pass and one transaction. */
export async function importOrders(platform: Platform, request: ImportRequest): Promise<ImportReport> {
  const problems = new Problems();
  try {
    const summary = await runImport(platform, request, problems);
    if (summary) return { ok: true, summary };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_ENCODING_INVALID_ENCODED_DATA")
      problems.add("not_utf8");
    else if (!(error instanceof FileRefused)) throw error;
  }
  const byRow = problems.list.toSorted((one, other) => (one.row ?? 0) - (other.row ?? 0));
  return { ok: false, problems: byRow, more: problems.overflowed };
}
