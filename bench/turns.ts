import { execFileSync } from "node:child_process";
import { alternate, expectText, type Findings, perSecond, post, timeMs } from "./measure";
import { openRig, type Servers, type Shopper } from "./rig";

const NEXT = "node_modules/next/dist/bin/next";
const ANSWERED = "Here is what I found.";
const TURNS_A_ROUND = 160;

export async function turnVsBare(servers: Servers): Promise<Findings> {
  execFileSync(process.execPath, [`../../${NEXT}`, "build"], {
    cwd: "bench/bare",
    stdio: ["ignore", "ignore", "inherit"],
  });
  const rig = await openRig(servers);
  const orders = await rig.addOrders(await rig.addShoppers(64), 64);
  const app = await rig.startApp();
  const bare = await rig.launch(
    (port) => [NEXT, "start", "bench/bare", "-H", "127.0.0.1", "-p", port],
    "/api/turn",
  );

  let turn = 0;
  const rate = (ask: (shopper: Shopper, text: string) => Promise<Response>) => () => {
    servers.model.reset();
    return perSecond(TURNS_A_ROUND, () => {
      const { shopper, number } = orders[turn++ % orders.length] as (typeof orders)[number];
      return expectText(ask(shopper, `Where is order ${number}?`), ANSWERED);
    });
  };
  const [ours, floor] = await alternate(
    { warmUp: 2, rounds: 5 },
    rate(app.say),
    rate((_shopper, text) => post(`${bare.url}/api/turn`, { text })),
  );
  return { turnVsBare: ours / floor, turnsPerSecond: ours, bareTurnsPerSecond: floor };
}

async function untilFirstToken(ask: () => Promise<Response>): Promise<number> {
  const startedAt = performance.now();
  let waitedMs: number | undefined;
  for await (const chunk of (await ask()).body as unknown as AsyncIterable<Uint8Array>) {
    if (Buffer.from(chunk).includes("How can I help")) waitedMs ??= performance.now() - startedAt;
  }
  if (waitedMs === undefined) throw new Error("No token came");
  return waitedMs;
}

export async function firstToken(servers: Servers): Promise<Findings> {
  const rig = await openRig(servers);
  const [shopper] = (await rig.addShoppers(1)) as [Shopper];
  const app = await rig.startApp();
  const direct = { model: "stand-in", stream: true, messages: [{ role: "user", content: "Hello" }] };
  const [through, straight] = await alternate(
    { warmUp: 50, rounds: 101 },
    () => untilFirstToken(() => app.say(shopper, "Hello")),
    () => untilFirstToken(() => post(`${servers.model.url}/chat/completions`, direct)),
  );
  return { addedFirstTokenMs: through - straight };
}

export async function historyGrowth(servers: Servers): Promise<Findings> {
  const rig = await openRig(servers);
  const [shopper] = (await rig.addShoppers(1)) as [Shopper];
  const [order] = await rig.addOrders([shopper], 1);
  const app = await rig.startApp();
  const turn = (id: string) => expectText(app.say(shopper, `Where is order ${order?.number}?`, id), ANSWERED);

  /** Each sample has a conversation of its own: one real turn with its tool call, copied up to the length. */
  const turnAfter = (length: number) => async () => {
    const id = crypto.randomUUID();
    await turn(id);
    await rig.sql`
      insert into messages (shop_id, conversation_id, author, text, parts)
      select shop_id, conversation_id, author, text, parts from messages, generate_series(2, ${length / 2}::int) copy
      where conversation_id = ${id} order by copy, position`;
    servers.model.reset();
    return timeMs(() => turn(id));
  };
  const [long, short] = await alternate({ warmUp: 10, rounds: 41 }, turnAfter(500), turnAfter(50));
  return { historyGrowth: long / short, turnMsAt500: long, turnMsAt50: short };
}
