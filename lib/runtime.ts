import { signAuditWith } from "./audit/signature";
import { createDesk } from "./helpdesk/desk";
import { createKnowledge } from "./knowledge/knowledge";
import { createOutsideServers } from "./mcp/client/outside-servers";
import { type Config, readConfig } from "./platform/config";
import { createCoordination } from "./platform/coordination";
import { openDatabase } from "./platform/database";
import { createKeyring } from "./platform/keyring";
import { createLog } from "./platform/log";
import { openQueue } from "./platform/queue";
import type { Platform, Services } from "./services";
import { createBuiltInStore } from "./stores/built-in/store";
import type { Store } from "./stores/contract";
import { TOOLS } from "./tools/catalog";

export type Runtime = Services & { close(): Promise<void> };

/** Opens and migrates the database and wires every part. `now` is for tests that move the clock. */
export async function createRuntime(config: Config, now = () => new Date()): Promise<Runtime> {
  const log = createLog(config);
  const database = await openDatabase(config);
  await database.migrate();
  const platform: Platform = {
    config,
    log,
    now,
    db: database.db,
    embedded: database.embedded,
    keyring: createKeyring(config.secret),
    coordination: createCoordination(config.redisUrl, log),
    queue: await openQueue(database, log),
  };
  signAuditWith(platform.keyring);

  return {
    ...platform,
    tools: TOOLS,
    storeFor: storeResolver(platform),
    desk: createDesk(platform),
    knowledge: createKnowledge(platform),
    outside: createOutsideServers(platform),
    async close() {
      await platform.queue.close();
      await platform.coordination.close();
      await database.close();
    },
  };
}

/** One object for each shop's store, because its connection pool and circuit breaker live with it. */
function storeResolver(platform: Platform): Services["storeFor"] {
  const stores = new Map<string, Store>();
  return async (shop) => {
    const store = stores.get(shop.id) ?? createBuiltInStore(platform, shop.id);
    stores.set(shop.id, store);
    return store;
  };
}

const shared = globalThis as { countersignRuntime?: Promise<Runtime> };

/** The process's one runtime. It is on `globalThis` because Next.js loads a module once for each layer. */
export function getRuntime(): Promise<Runtime> {
  shared.countersignRuntime ??= createRuntime(readConfig());
  return shared.countersignRuntime;
}
