import { storeCommandSchema } from "@/lib/domain/commands";
import { type Store, StoreError } from "@/lib/stores/contract";

const COMMANDS = storeCommandSchema.options.map(({ shape }) => shape.kind.value);

/**
 * Stands in for a store that could not be opened, so that help articles and handoff go on working. It claims
 * every capability: a tool should fail as unavailable for now, and not vanish with its open cards.
 */
export function unreachableStore(id: string, cause: unknown): Store {
  const refuse = () => Promise.reject(new StoreError("unavailable", { sent: false, cause }));
  return {
    id,
    capabilities: new Set([...COMMANDS, "products", "profile"] as const),
    getOrder: refuse,
    listOrders: refuse,
    getProfile: refuse,
    searchProducts: refuse,
    getProduct: refuse,
    keyLifetimeMs: () => 0,
    write: refuse,
    lookUp: refuse,
  };
}
