import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { eq } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { auditEvents } from "@/db/schema/audit";
import { storeOrders } from "@/db/schema/store";
import { lineRemainder, refundable } from "@/lib/domain/refund-share";
import { POSTGRES_URL } from "@/test/support/database";
import { anAddress } from "@/test/support/orders";
import { contextOf, newShop, newStaff, setUpRuntime } from "@/test/support/runtime";
import { newKey, readOrder, refundOf } from "@/test/support/store-contract";
import type { ImportEvent, ImportReport } from "./report";
import { importUpload } from "./upload";

const runtime = setUpRuntime();
const SHOPIFY = readFileSync("lib/stores/import/shopify-export.csv", "utf8");
const PLAIN = readFileSync("public/orders-template.csv", "utf8");

/** The file again, with its cells changed as a spreadsheet would. */
function resave(file: string, change: (rows: string[][]) => string[][], options = {}): string {
  return stringify(change(parse(file)), options);
}
const eachCell = (change: (cell: string, row: number) => string) => (rows: string[][]) =>
  rows.map((cells, row) => cells.map((cell) => change(cell, row)));

function withCell(file: string, row: number, heading: string, value: string): string {
  return resave(file, (rows) => {
    const column = rows[0]?.indexOf(heading) ?? -1;
    return rows.map((cells, index) => (index === row - 1 ? cells.with(column, value) : cells));
  });
}

function manyOrders(count: number): string {
  const rows = Array.from(
    { length: count },
    (_, index) => `N${index},a@example.com,2026-12-10,pending,USD,Mug,1,5,5`,
  );
  return ["order_number,email,placed_at,status,currency,item,quantity,unit_price,total", ...rows].join("\n");
}

async function openShop(settings = {}) {
  const shop = await newShop(runtime, { settings });
  const store = await runtime.storeFor(shop);
  const admin = contextOf(shop, newStaff(shop, { role: "admin" }));
  const post = (body: BodyInit, query = "") =>
    importUpload(runtime, admin, new Request(`http://127.0.0.1/?${query}`, { method: "POST", body }));
  async function events(body: BodyInit, query = ""): Promise<ImportEvent[]> {
    const lines = (await (await post(body, query)).text()).trim().split("\n");
    return lines.map((line) => JSON.parse(line));
  }
  return {
    store,
    post,
    events,
    send: async (body: BodyInit, query = "") =>
      ((await events(body, query)).at(-1) as { report: ImportReport }).report,
    order: (number: string) => readOrder(store, number),
    async rows() {
      const rows = await runtime.db
        .select()
        .from(storeOrders)
        .where(eq(storeOrders.shopId, shop.id))
        .orderBy(storeOrders.id);
      return rows.map(({ shopId: _, ...row }) => row);
    },
    audit: () => runtime.db.select().from(auditEvents).where(eq(auditEvents.shopId, shop.id)),
  };
}

describe("a clean file", () => {
  it("from Shopify gives each order what is still refundable, and is audited", async () => {
    const shop = await openShop();
    expect(await shop.send(SHOPIFY)).toMatchObject({
      summary: { format: "shopify", orders: 5, lines: 6, ownerless: 1 },
    });
    const orders = await Promise.all(["2001", "2002", "2003", "2004", "2005"].map(shop.order));
    expect(orders.map((order) => `${refundable(order)} ${order.currency} ${order.status}`)).toEqual([
      "7300 USD shipped",
      "17925 GBP shipped",
      "2400 USD shipped",
      "4700 JPY pending",
      "0 USD cancelled",
    ]);
    expect(orders[0]).toMatchObject({
      lines: [{ paid: 2550 }, { title: 'Desk lamp, 12"', paid: 4250 }],
      shipping: 500,
      address: { postcode: "02108" },
      note: "Leave at the door.\nRing twice.",
      settlement: "manual",
      deliveryTracked: false,
    });
    expect(await shop.audit()).toMatchObject([{ event: "orders.import", callerRole: "admin" }]);
  });

  it("in the plain format carries delivery, tracking and the Stripe payment", async () => {
    const shop = await openShop();
    await shop.send(PLAIN);
    expect(await shop.rows()).toMatchObject([
      {
        status: "delivered",
        total: 7300,
        stripePayment: "pi_example1001",
        shipments: [{ trackingNumber: "PX1001" }],
      },
      { status: "pending", currency: "EUR", lines: [{ paid: 120050 }], stripePayment: null },
    ]);
  });

  it("is previewed with progress, and nothing changes", async () => {
    const shop = await openShop();
    const events = await shop.events(manyOrders(1_200), "preview=true");
    expect(events.at(-2)).toEqual({ progress: 1 });
    expect(events.at(-1)).toMatchObject({
      report: { summary: { created: 1_200, refundable: { USD: 600_000 } } },
    });
    expect([await shop.rows(), await shop.audit()]).toEqual([[], []]);
  });
});

describe("a file as people save it gives the clean file's orders", () => {
  const decimalCommas = eachCell((cell) => cell.replace(/^(\d+)\.(\d+)$/, "$1,$2"));
  const savings: Record<string, (file: string) => string> = {
    "semicolons and decimal commas": (file) => resave(file, decimalCommas, { delimiter: ";" }),
    "tabs and quotes": (file) => resave(file, (rows) => rows, { delimiter: "\t", quoted: true }),
    "a BOM and CRLF": (file) => `\ufeff${file.replaceAll("\n", "\r\n")}`,
    "a title and empty rows": (file) => `Orders, "December\n\n${file},,,\n\n`,
    "headings in capitals, in another order": (file) =>
      resave(file, (rows) =>
        eachCell((cell, row) => (row ? cell : cell.toUpperCase()))(rows).map((cells) => cells.reverse()),
      ),
    "no-break spaces and NULs": (file) => file.replaceAll("Example Road", "Example\u00a0Road\0"),
    "month names": (file) => file.replace(/2026-12-(\d\d)/g, "$1 Dec 2026"),
  };
  it.each(Object.entries(savings))("with %s", async (_name, save) => {
    const [clean, saved] = [await openShop(), await openShop()];
    for (const file of [SHOPIFY, PLAIN]) {
      await clean.send(file);
      expect(await saved.send(save(file))).toMatchObject({ ok: true });
    }
    expect(await saved.rows()).toEqual(await clean.rows());
  });

  it("with dates that need their order chosen", async () => {
    const shop = await openShop();
    const file = withCell(PLAIN, 2, "placed_at", "10/12/2026");
    expect(await shop.send(file)).toMatchObject({
      problems: [{ code: "ambiguous_date", row: 2, column: "placed_at" }],
    });
    await shop.send(file, "dates=day-first");
    expect((await shop.order("B1001")).placedAt).toBe("2026-12-10T12:00:00.000Z");
  });
});

describe("a faulty file is refused whole", () => {
  const faults: [string, BodyInit, number | null, string | null][] = [
    ["no_header", "", null, null],
    ["no_orders", manyOrders(0), null, null],
    ["not_utf8", new Uint8Array(Buffer.from(PLAIN, "latin1")), null, null],
    ["not_utf8", new Uint8Array(Buffer.from(`\ufeff${SHOPIFY}`, "utf16le")), null, null],
    ["missing_column", SHOPIFY.replace("Refunded Amount", "Other"), 1, "Refunded Amount"],
    ["repeated_column", PLAIN.replace("tax", "Total"), 1, "total"],
    ["broken_quotes", PLAIN.replace("Oak table", '"Oak table'), 4, null],
    ["too_many_cells", PLAIN.replace("1250.50", "1250,50"), 4, null],
    ["too_few_cells", SHOPIFY.slice(0, -40), 7, null],
    ["bad_amount", withCell(SHOPIFY, 5, "Refunded Amount", "n/a"), 5, "Refunded Amount"],
    ["bad_quantity", withCell(SHOPIFY, 3, "Lineitem quantity", "1.5"), 3, "Lineitem quantity"],
    ["bad_status", withCell(PLAIN, 4, "status", "constructor"), 4, "status"],
    ["differs", withCell(PLAIN, 3, "email", "eve@example.com"), 3, "email"],
    ["damaged_id", withCell(PLAIN, 4, "order_number", "6.00000E+12"), 4, "order_number"],
    ["total_too_high", resave(SHOPIFY, (rows) => rows.toSpliced(2, 1)), 2, "Total"],
    [
      "rows_apart",
      `${manyOrders(1_200)}\nN3,a@example.com,2026-12-10,pending,USD,Mug,1,5,5`,
      1_202,
      "order_number",
    ],
  ];
  it.each(faults)("naming %s", async (code, file, row, column) => {
    const shop = await openShop();
    expect(await shop.send(file)).toMatchObject({ ok: false, problems: [{ code, row, column }] });
    expect([await shop.rows(), await shop.audit()]).toEqual([[], []]);
  });

  it("after the first hundred problems", async () => {
    const report = await (await openShop()).send(manyOrders(3_000).replaceAll("USD", "dollars"));
    expect(report).toMatchObject({ more: true, problems: { length: 100 } });
  });

  it("when it is over the shop's upload limit", async () => {
    const shop = await openShop({ limits: { uploadMegabytes: 1 } });
    expect((await shop.post("x".repeat(2 ** 20 + 1))).status).toBe(413);
  });
});

describe("importing again", () => {
  async function afterRefundOfOneMug() {
    const shop = await openShop();
    await shop.send(SHOPIFY);
    await shop.store.write(await refundOf(shop.store, await shop.order("2001"), 1), newKey());
    return shop;
  }

  it("counts our refund once, whether or not the file has it yet, and adds one made elsewhere", async () => {
    const shop = await afterRefundOfOneMug();
    const leftWith = async (refunded: string) => {
      await shop.send(withCell(SHOPIFY, 2, "Refunded Amount", refunded));
      return refundable(await shop.order("2001"));
    };
    expect(await shop.send(SHOPIFY)).toMatchObject({ summary: { unchanged: 5 } });
    expect(await leftWith("12.75")).toBe(6025);
    expect(await leftWith("22.75")).toBe(5025);
    expect(await leftWith("0.00")).toBe(5025);
  });

  it.skipIf(!POSTGRES_URL)("from two places at once records each payment once", async () => {
    const shop = await openShop();
    await Promise.all([shop.send(SHOPIFY), shop.send(SHOPIFY)]);
    expect((await shop.order("2003")).payments).toMatchObject([{ paid: 3600, refunded: 1200 }]);
  });

  it("keeps a refund on its item when rows move, and refuses a file that drops the item", async () => {
    const shop = await afterRefundOfOneMug();
    await shop.send(resave(SHOPIFY, (rows) => rows.toSpliced(1, 2, ...rows.slice(1, 3).reverse())));
    const order = await shop.order("2001");
    expect(order.lines.map((line) => [line.variantId, lineRemainder(order, line).quantity])).toEqual([
      ["LAMP", 1],
      ["MUG-B", 1],
    ]);
    expect(await shop.send(withCell(SHOPIFY, 2, "Lineitem sku", "OTHER"))).toMatchObject({
      problems: [{ code: "refunded_item_missing", row: 2 }],
    });
  });

  it("updates status and corrects amounts, but undoes no cancellation or address made here", async () => {
    const shop = await openShop();
    await shop.send(SHOPIFY);
    const { id: orderId } = await shop.order("2004");
    await shop.store.write({ kind: "update_order_address", orderId, address: anAddress() }, newKey());
    await shop.store.write({ kind: "cancel", orderId, reason: null }, newKey());

    const corrected = withCell(withCell(SHOPIFY, 5, "Refunded Amount", "2.00"), 5, "Total", "30.00");
    const file = withCell(corrected, 4, "Fulfillment Status", "unfulfilled");
    expect(await shop.send(file)).toMatchObject({ summary: { created: 0, updated: 2, unchanged: 3 } });
    expect(await shop.order("2002")).toMatchObject({ status: "pending" });
    expect(await shop.order("2003")).toMatchObject({
      payments: [{ paid: 3000, refunded: 200 }],
      refunds: [{ amount: 200 }],
    });
    expect(await shop.order("2004")).toMatchObject({ status: "cancelled", address: anAddress() });
  });
});

describe("one Stripe payment on two orders", () => {
  const fileOf = (...orders: [number: string, payment: string][]) =>
    [
      "order_number,email,placed_at,status,currency,item,quantity,unit_price,total,stripe_payment",
      ...orders.map(
        ([number, payment]) => `${number},a@example.com,2026-12-10,pending,USD,Mug,1,5,5,${payment}`,
      ),
    ].join("\n");
  const repeated = (row: number) => ({
    problems: [{ code: "repeated_stripe_payment", row, column: "stripe_payment", value: "pi_1" }],
  });

  it.each(["preview=true", ""])("is refused within a file, however far apart (%s)", async (query) => {
    const shop = await openShop();
    const between = Array.from({ length: 600 }, (_, index): [string, string] => [`N${index}`, ""]);
    expect(await shop.send(fileOf(["A", "pi_1"], ...between, ["B", "pi_1"]), query)).toMatchObject(
      repeated(603),
    );
    expect(await shop.rows()).toEqual([]);
  });

  it("is refused against a stored order, which an empty cell leaves as it is", async () => {
    const shop = await openShop();
    await shop.send(fileOf(["A", "pi_1"]));
    expect(await shop.send(fileOf(["B", "pi_1"]))).toMatchObject(repeated(2));
    expect(await shop.send(fileOf(["B", "pi_1"], ["A", ""]))).toMatchObject(repeated(2));
  });

  it("is not seen in a file that puts two payments right, or in another shop", async () => {
    const shop = await openShop();
    await shop.send(fileOf(["A", "pi_1"], ["B", "pi_2"]));
    const swapped = fileOf(["A", "pi_2"], ["B", "pi_1"]);
    expect(await shop.send(swapped, "preview=true")).toMatchObject({ summary: { updated: 2 } });
    expect(await shop.send(swapped)).toMatchObject({ summary: { updated: 2 } });
    expect(await (await openShop()).send(fileOf(["C", "pi_1"]))).toMatchObject({ summary: { created: 1 } });
  });
});
