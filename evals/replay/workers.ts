import { fork } from "node:child_process";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import type { Episode, EpisodeResult } from "./episode";
import type { Played } from "./score";
import type { RecordedShop } from "./shop-data";

const MOST_WORKERS = 4;
// Starting a worker's database takes as long as playing about twenty episodes.
const EPISODES_A_WORKER = 50;
const ROOT = join(import.meta.dirname, "..", "..");

export type Assignment = { recordedShop: RecordedShop; episodes: Episode[] };
export type Report = { result: EpisodeResult } | { cpuSeconds: number };

function work(
  assignment: Assignment,
  onReport: (report: Report) => void,
  signal: AbortSignal,
): Promise<void> {
  const worker = fork(join(ROOT, "bin", "run.mjs"), ["evals/replay/worker.ts"], { signal });
  worker.send(assignment);
  worker.on("message", onReport);
  return new Promise((resolve, reject) => {
    worker.on("error", reject);
    worker.on("close", (code) =>
      code === 0 ? resolve() : reject(new Error("The replay could not finish.")),
    );
  });
}

/** The embedded database uses one core, so each core gets a process, a database and a share of the episodes. */
export async function playInWorkers(recordedShop: RecordedShop, episodes: Episode[]) {
  const count = Math.min(
    MOST_WORKERS,
    availableParallelism(),
    Math.ceil(episodes.length / EPISODES_A_WORKER),
  );
  const played: Played[] = [];
  const failed = new AbortController();
  let done = 0;
  let cpuSeconds = 0;

  const workers = Array.from({ length: count }, (_, first) => {
    let next = first;
    function onReport(report: Report) {
      if ("cpuSeconds" in report) {
        cpuSeconds += report.cpuSeconds;
        return;
      }
      played[next] = { episode: episodes[next] as Episode, result: report.result };
      next += count;
      if (++done % 100 === 0) console.error(`${done} of ${episodes.length}`);
    }
    const share = episodes.filter((_episode, index) => index % count === first);
    return work({ recordedShop, episodes: share }, onReport, failed.signal);
  });
  await Promise.all(workers).finally(() => failed.abort());
  return { played, cpuSeconds };
}
