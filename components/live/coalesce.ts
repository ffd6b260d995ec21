/**
 * Runs `work` at once, and then at most once in each `restMs` however often it is asked for. A request that
 * comes during a run always gets a later run, so the last change is never missed.
 */
export function coalesce(work: () => unknown, restMs: number): () => void {
  let state: "idle" | "running" | "due" = "idle";

  async function run(): Promise<void> {
    state = "running";
    try {
      await work();
    } finally {
      setTimeout(() => {
        if (state === "due") void run();
        else state = "idle";
      }, restMs);
    }
  }

  return () => {
    if (state === "idle") void run();
    else state = "due";
  };
}
