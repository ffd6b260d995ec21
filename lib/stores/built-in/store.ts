import type { Platform } from "@/lib/services";
import type { Store } from "../contract";

export function createBuiltInStore(_platform: Platform, _shopId: string): Store {
  return {
    id: "built-in",
    capabilities: new Set(),
    getOrder: async () => null,
    listOrders: async () => [],
    getProfile: async () => null,
    searchProducts: async () => [],
    getProduct: async () => null,
    keyLifetimeMs: () => 0,
    write: async () => ({ status: "failed", code: "NOT_SUPPORTED" }),
    lookUp: async () => null,
  };
}
