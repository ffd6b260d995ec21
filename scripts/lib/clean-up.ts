export type OnEnd = (step: () => Promise<unknown>) => void;

/** Runs `work`, and then the steps that it registered, last first, also after an error or Ctrl-C. */
export async function withCleanUp<T>(work: (onEnd: OnEnd) => Promise<T>): Promise<T> {
  const steps: (() => Promise<unknown>)[] = [];
  let interrupt = () => {};
  const interrupted = new Promise<never>((_, reject) => {
    interrupt = () => reject(new Error("Interrupted"));
  });
  process.once("SIGINT", interrupt).once("SIGTERM", interrupt);
  try {
    return await Promise.race([work((step) => steps.unshift(step)), interrupted]);
  } finally {
    for (const step of steps) await step().catch(console.error);
    process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
  }
}
