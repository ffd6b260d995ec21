import { once } from "node:events";
import { startStandIn } from "@/test/support/stand-in-model";
import { inSandbox } from "../sandbox";
import { playEpisode } from "./play-episode";
import type { Assignment, Report } from "./workers";

/** It fails once the parent has gone, so that an orphan stops and removes its database. */
function report(message: Report): Promise<void> {
  return new Promise((resolve, reject) =>
    process.send?.(message, (error: Error | null) => (error ? reject(error) : resolve())),
  );
}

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
