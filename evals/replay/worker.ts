import { once } from "node:events";
import { startStandIn } from "@/test/support/stand-in-model";
import { inSandbox } from "../sandbox";
import { playEpisode } from "./play-episode";
import type { Assignment, Report } from "./workers";

const report = (message: Report) => new Promise((resolve) => process.send?.(message, resolve));

const [{ recordedShop, episodes }] = (await once(process, "message")) as [Assignment];
const standIn = await startStandIn();
await inSandbox(standIn.environment, async (runtime) => {
  for (const episode of episodes) {
    await report({ result: await playEpisode({ runtime, standIn, recordedShop }, episode) });
  }
}).finally(standIn.close);

const { user, system } = process.cpuUsage();
await report({ cpuSeconds: (user + system) / 1e6 });
process.disconnect();
