import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import postgres from "postgres";
import type { StoreConnection } from "@/lib/connections/connection";
import type { Order } from "@/lib/domain/order";
import { readConfig } from "@/lib/platform/config";
import { createLog } from "@/lib/platform/log";
import { createRuntime } from "@/lib/runtime";
import { createShop } from "@/lib/shops/shops";
import { loadStoreData } from "@/lib/stores/built-in/load";
import { storeListener } from "@/lib/stores/http/listener";
import { freePort } from "@/test/support/free-port";
import { type NodeProcess, nodeProcess } from "@/test/support/node-process";
import { aProduct } from "@/test/support/orders";
import { startShopifyServer } from "@/test/support/shopify-server";
import { type Movement, startVendorServer } from "@/test/support/vendor-server";
import { startWooCommerceServer } from "@/test/support/woocommerce-server";
import { carelessStore } from "./careless-store";

export const STORE_KINDS = ["reference", "careless", "shopify", "woocommerce"] as const;
export type StoreKind = (typeof STORE_KINDS)[number];

type Front = Awaited<ReturnType<typeof startVendorServer>>;

/** A store under test: how a shop connects to it, where faults go in, and what it really paid. */
export type ChaosStore = Pick<Front, "onEvery" | "onNext" | "stop"> & {
  connection: StoreConnection;
  readLedger(): Promise<Movement[]>;
  /** For a store that gives lines ids of its own. */
  lineId?(seeded: string, order: Order): string;
  process?: NodeProcess;
};

const TOKEN = "a-token-for-the-chaos-run";

/** Stands between the app and an HTTP store, to lose requests and replies. */
function startFront(target: string): Promise<Front> {
  return startVendorServer({
    describe: ({ url, body }) =>
      url.pathname === "/commands"
        ? { name: JSON.parse(body).command.kind, isWrite: true }
        : { name: url.pathname, isWrite: false },
    throttled: { status: 429, headers: { "retry-after": "1" }, json: {} },
    async answer({ method, url, headers, body }) {
      const passed = {
        authorization: `${headers.authorization}`,
        "idempotency-key": `${headers["idempotency-key"]}`,
      };
      const reply = await fetch(target + url.pathname + url.search, {
        method,
        headers: passed,
        body: body || undefined,
      });
      return { status: reply.status, json: await reply.json() };
    },
  });
}

export async function startReference(
  orders: Order[],
  environment: Record<string, string>,
): Promise<ChaosStore> {
  // Demo mode lets the built-in store simulate the charge of an item change.
  const env = { ...environment, COUNTERSIGN_DEMO: "true", STORE_TOKEN: TOKEN };
  const runtime = await createRuntime(readConfig(env));
  const shop = await createShop(runtime.db, { slug: "reference", name: "Reference", currency: "USD" });
  const product = aProduct();
  const stocked = {
    ...product,
    variants: product.variants.map((variant) => ({ ...variant, stock: 1_000_000 })),
  };
  await loadStoreData(runtime.db, shop.id, { orders, products: [stocked] });
  await runtime.close();

  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const store = nodeProcess(
    ["dist/main.js", "store", "serve", "--shop", shop.slug, "--port", `${port}`],
    env,
    url,
  );
  await store.launch();
  const front = await startFront(url);
  return {
    ...front,
    process: store,
    connection: { kind: "http", baseUrl: front.url, token: TOKEN },
    async readLedger() {
      const sql = postgres(environment.DATABASE_URL as string, { max: 1 });
      return sql<Movement[]>`
        select l.operation_id as "operationId", o.number as "orderNumber", l.amount::int, l.currency
        from store_ledger l join store_orders o on o.id = l.order_id where l.kind = 'refund'`.finally(() =>
        sql.end(),
      );
    },
    stop: () => store.kill().then(front.stop),
  };
}

/** `keyLifetimeMs` is what it claims. Anything above 0 is a lie. */
export async function startCareless(orders: Order[], keyLifetimeMs: number): Promise<ChaosStore> {
  const store = carelessStore(orders);
  const server = createServer(
    storeListener({ store, token: TOKEN, keyLifetimeMs, log: createLog({ logLevel: "silent" }) }),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  const front = await startFront(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  return {
    ...front,
    connection: { kind: "http", baseUrl: front.url, token: TOKEN },
    readLedger: async () => store.ledger,
    stop: () => front.stop().then(() => void server.close()),
  };
}

export async function startVendor(kind: "shopify" | "woocommerce", orders: Order[]): Promise<ChaosStore> {
  const server = await (kind === "shopify" ? startShopifyServer() : startWooCommerceServer());
  server.seed({ orders, products: [aProduct()] });
  return {
    ...server,
    lineId: "idOf" in server ? (id, order) => server.idOf(`${order.id}/${id}`) : undefined,
    readLedger: async () => server.ledger,
  };
}
