import { Redis } from "ioredis";
import { z } from "zod";
import { newTraceId } from "@/lib/audit/record";
import { ok } from "@/lib/domain/result";
import { dispatch } from "@/lib/guard/dispatch";
import { defineRead } from "@/lib/tools/define";
import { alternate, type Findings, timeMs } from "./measure";
import { openRig, type Servers } from "./rig";

const empty = defineRead({
  name: "empty",
  version: 1,
  risk: "L1",
  scope: "help:read",
  group: "general",
  description: "Does nothing.",
  input: z.strictObject({}),
  output: z.null(),
  read: async () => ok(null),
});

/** Runs in this process, because the production build holds no empty tool. */
export async function guardVsFloor(servers: Servers): Promise<Findings> {
  const { runtime, shop, sql } = await openRig(servers);
  const services = { ...runtime, tools: [...runtime.tools, empty] };
  const caller = {
    role: "visitor",
    id: crypto.randomUUID(),
    shopId: shop.id,
    storeCustomerId: null,
    email: null,
    name: null,
  } as const;
  const redis = new Redis(servers.redisUrl);
  servers.onEnd(() => redis.quit());
  await sql`create table floor (id bigserial primary key, key text)`;

  async function guarded(): Promise<void> {
    const result = await dispatch(
      services,
      { shop, caller, channel: "chat", traceId: newTraceId() },
      { name: "empty", args: {} },
    );
    if (!result.ok) throw new Error(result.message);
  }
  async function bare(): Promise<void> {
    const key = crypto.randomUUID();
    await redis.set(key, "1", "PX", 10_000, "NX");
    await sql.begin((tx) => tx`insert into floor (key) values (${key})`);
  }
  const [ours, floor] = await alternate(
    { warmUp: 1_000, rounds: 2_001 },
    () => timeMs(guarded),
    () => timeMs(bare),
  );
  return { guardVsFloor: ours / floor, dispatchMs: ours, floorMs: floor };
}
