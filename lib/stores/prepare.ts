import { isStoreError, StoreError } from "./contract";

/** Well inside a connector's timeout, so that a slow read ends here and is not taken for a write in doubt. */
const PREPARATION_MS = 5_000;

/** Runs the reads that a write needs first. Whatever goes wrong in them, the write has not left. */
export async function beforeWriting<T>(
  signal: AbortSignal,
  read: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), PREPARATION_MS);
  try {
    return await read(AbortSignal.any([signal, limit.signal]));
  } catch (cause) {
    const { kind, retryAfterMs } = isStoreError(cause)
      ? cause
      : new StoreError("invalid_reply", { sent: false });
    throw new StoreError(limit.signal.aborted ? "timeout" : kind, { sent: false, retryAfterMs, cause });
  } finally {
    clearTimeout(timer);
  }
}
