import { APICallError, StreamProviderError } from "ai";
import { isQuotaSpent } from "./model";

const TRIES = 3;
const FIRST_BACKOFF_MS = 200;
// Guided mode can answer at once, so a customer is not kept waiting longer than this.
const LONGEST_WAIT_MS = 10_000;

function requestedWaitMs(headers: Record<string, string> = {}): number | undefined {
  const after = headers["retry-after"] ?? "";
  const readings = [
    Number.parseFloat(headers["retry-after-ms"] ?? ""),
    /^[\d.]+$/.test(after) ? Number(after) * 1_000 : Date.parse(after) - Date.now(),
  ];
  return readings.find((milliseconds) => milliseconds >= 0);
}

/** How long to wait before calling the model again, or null to give up. The SDK's own retries are off. */
export function retryDelayMs(error: unknown, triesSoFar: number, msLeft: number): number | null {
  if (!APICallError.isInstance(error) && !StreamProviderError.isInstance(error)) return null;
  if (triesSoFar >= TRIES || !error.isRetryable || isQuotaSpent(error)) return null;
  const requested = APICallError.isInstance(error) ? requestedWaitMs(error.responseHeaders) : undefined;
  const wait = requested ?? FIRST_BACKOFF_MS * 2 ** (triesSoFar - 1) * (0.5 + Math.random() / 2);
  return wait < Math.min(msLeft, LONGEST_WAIT_MS) ? wait : null;
}
