import { eq, type SQL } from "drizzle-orm";
import { storeOrders } from "@/db/schema/store";
import { storeCommandSchema } from "@/lib/domain/commands";
import { normalizeOrderNumber } from "@/lib/domain/order-number";
import type { Platform } from "@/lib/services";
import type { Capability, Store } from "../contract";
import { applyCommand } from "./commands/apply";
import { refused } from "./commands/context";
import { ownedBy, readOrders, toOrder } from "./orders";
import { listPayouts } from "./payouts";
import { readProduct, searchProducts } from "./products";
import { readProfile } from "./profiles";
import { earlierOutcome, onceForKey } from "./requests";

const COMMANDS = storeCommandSchema.options.map(({ shape }) => shape.kind.value);
const KEY_LIFETIME_MS = 365 * 86_400_000;

export function createBuiltInStore(platform: Platform, shopId: string): Store {
  const { db } = platform;
  const settlement = platform.config.demo ? "simulated" : "manual";

  async function findOrders(where: SQL, limit: number) {
    return (await readOrders(db, shopId, where, limit)).map((record) => toOrder(record, settlement));
  }

  return {
    id: "built-in",
    capabilities: new Set<Capability>([...COMMANDS, "products", "profile"]),
    async getOrder(number) {
      const [order] = await findOrders(eq(storeOrders.numberKey, normalizeOrderNumber(number)), 1);
      return order ?? null;
    },
    listOrders: (owner, { limit }) => findOrders(ownedBy(owner), limit),
    getProfile: (owner) => readProfile(db, shopId, owner),
    searchProducts: (query, { limit }) => searchProducts(db, shopId, query, limit),
    getProduct: (id) => readProduct(db, shopId, id),
    listPayouts: (since) => listPayouts(db, shopId, since),

    keyLifetimeMs: () => KEY_LIFETIME_MS,
    async write(command, { key, operationId }) {
      if (!storeCommandSchema.safeParse(command).success) return refused("BAD_ARGS");
      return db.transaction((tx) => {
        const write = { tx, shopId, key, operationId, now: platform.now() };
        return onceForKey(write, command, () => applyCommand(write, command, async () => settlement));
      });
    },
    lookUp: (command, { key }) => earlierOutcome(db, shopId, key, command),
  };
}
