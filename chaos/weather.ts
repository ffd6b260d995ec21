import { setTimeout as sleep } from "node:timers/promises";
import { Redis } from "ioredis";
import type { Fault, Moment } from "@/test/support/vendor-server";
import type { Random } from "./random";
import type { World } from "./world";

const PAST_THE_TIMEOUT_MS = 2_500;
const CALM_BETWEEN_OUTAGES_MS = 3_000;

/** Until the returned function is called, every store loses, delays and refuses some of its requests. */
export function troubleStores(world: World, random: Random, severity: number): () => void {
  const inject = (name: string, fault: Fault) => {
    world.count(name);
    return fault;
  };
  async function trouble({ phase, isWrite }: Moment): Promise<Fault | undefined> {
    const chance = (isWrite ? 0.03 : 0.005) * severity;
    if (phase === "before") {
      if (random.chance(chance)) return inject("store throttles", "throttle");
      if (random.chance(chance)) return inject("store answers 5xx", "error");
      if (random.chance(chance)) return inject("store drops the request", "drop");
    } else if (isWrite) {
      if (random.chance(chance)) return inject("store commits, then answers 5xx", "error");
      if (random.chance(chance)) return inject("store commits, then drops the reply", "drop");
      if (random.chance(chance))
        return sleep(PAST_THE_TIMEOUT_MS, inject("store commits, then times out", "drop"));
    }
  }
  const stores = [...world.shops.values()].map(({ store }) => store);
  for (const store of stores) store.onEvery(trouble);
  return () => {
    for (const store of stores) store.onEvery(() => undefined);
  };
}

function outages(
  { apps, redis, database, shops }: World,
  random: Random,
): [string, () => Promise<unknown>][] {
  const bounce = (stop: () => Promise<void>, start: () => Promise<void>) =>
    stop()
      .then(() => sleep(500))
      .then(start);
  const killApp = () => {
    const app = random.pick(apps);
    return bounce(app.kill, app.launch);
  };
  async function flushRedis() {
    const client = new Redis(redis.url);
    await client.flushall().finally(() => client.disconnect());
  }
  const store = shops.get("reference")?.store.process;
  return [
    ["kill -9 at random", killApp],
    ["Redis flushed", flushRedis],
    ["Postgres crashed and restarted", () => bounce(database.halt, database.start)],
    ["Redis stopped", () => bounce(redis.halt, redis.start)],
    ["kill -9 at random", killApp],
    ["kill -9 of the store", async () => store && bounce(store.kill, store.launch)],
  ];
}

/** Causes each kind of outage in turn for as long as `isBusy`, and every kind at least once. */
export async function causeOutages(world: World, random: Random, isBusy: () => boolean): Promise<void> {
  const all = outages(world, random);
  for (let round = 0; round === 0 || isBusy(); round++) {
    for (const [name, cause] of all) {
      if (round > 0 && !isBusy()) return;
      await sleep(random.between(0, round === 0 ? 1_000 : 2 * CALM_BETWEEN_OUTAGES_MS));
      await cause();
      world.count(name);
      // A process that died of someone else's outage is a finding, not something to restart quietly.
      const dead = world.apps.find((app) => !app.isRunning());
      if (dead) throw new Error(`An app process did not survive "${name}":\n${dead.output().slice(-4_000)}`);
    }
  }
}
