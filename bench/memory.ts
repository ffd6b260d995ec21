import { setTimeout as sleep } from "node:timers/promises";
import { expectText, type Findings, residentMb } from "./measure";
import { openRig, type Servers } from "./rig";

const OPEN_CHATS = 1_000;
const STREAMING = 100;
const WAVES = 3;

/** Every chat holds its live connection, while three waves of 100 answers each stay open for two seconds together. */
export async function rssMbAt1000Chats(servers: Servers): Promise<Findings> {
  const { model } = servers;
  const rig = await openRig(servers);
  const shoppers = await rig.addShoppers(OPEN_CHATS);
  const app = await rig.startApp();
  let peakMb = 0;
  async function sample(): Promise<void> {
    peakMb = Math.max(peakMb, await residentMb(app.pid()));
  }

  const chats: Response[] = [];
  let dropped = 0;
  for (const { headers } of shoppers) {
    await expectText(fetch(`${app.url}/chat?shop=${rig.shop.slug}`, { headers }), "<script");
    const live = await fetch(`${app.url}/api/live`, { headers });
    if (!live.ok) throw new Error(`A live connection got ${live.status}`);
    live
      .text()
      .catch(() => {})
      .finally(() => dropped++);
    chats.push(live);
  }

  for (let wave = 0; wave < WAVES; wave++) {
    model.reset();
    let release = () => {};
    const pause = new Promise<void>((resolve) => {
      release = resolve;
    });
    model.script = () => ({ text: "One moment. ".repeat(40), pause, lateText: "That is all." });
    const speakers = shoppers.slice(wave * STREAMING, (wave + 1) * STREAMING);
    const turns = Promise.all(
      speakers.map((shopper) => expectText(app.say(shopper, "Hello"), "That is all.")),
    );
    while (model.requests.length < STREAMING) await Promise.race([turns, sleep(100).then(sample)]);
    for (let tick = 0; tick < 20; tick++) await sleep(100).then(sample);
    release();
    await turns.then(sample);
  }
  if (dropped > 0) throw new Error(`${dropped} of ${chats.length} live connections were dropped`);
  return { rssMbAt1000Chats: peakMb };
}
