import type Stripe from "stripe";
import { isStoreError, StoreError } from "../contract";
import { storeErrorFromFetch, storeErrorFromResponse } from "../http-errors";

type StripeAccess = { secretKey: string; apiUrl?: string | undefined };

/** The SDK is large, and most shops never need it. */
export const loadStripe = async () => (await import("stripe")).default;

/** A client for one call, which makes each request exactly once. */
export async function openStripe(
  access: StripeAccess,
  send: typeof fetch,
  signal: AbortSignal,
): Promise<Stripe> {
  const Sdk = await loadStripe();
  const url = new URL(access.apiUrl ?? "https://api.stripe.com");
  const isSecure = url.protocol === "https:";
  // With retries off, the SDK still repeats a request whose error has the code ECONNRESET or EPIPE.
  // A StoreError has no code, so that retry never happens either.
  const sendOnce: typeof fetch = async (input, init) => {
    try {
      const response = await send(input, { ...init, signal });
      return new Response(await response.text(), response);
    } catch (error) {
      throw storeErrorFromFetch(error);
    }
  };
  return new Sdk(access.secretKey, {
    host: url.hostname,
    port: url.port || (isSecure ? 443 : 80),
    protocol: isSecure ? "https" : "http",
    httpClient: Sdk.createFetchHttpClient(sendOnce),
    maxNetworkRetries: 0,
    telemetry: false,
  });
}

type SdkError = Partial<
  Pick<Stripe.errors.StripeError, "type" | "statusCode" | "code" | "headers" | "detail">
>;

export const factsOf = (error: unknown): SdkError => (error instanceof Error ? (error as SdkError) : {});

/** Stripe understood the request and said no. A clash of idempotency keys says nothing about the refund. */
export function isRefusal(error: unknown): boolean {
  const { type, code } = factsOf(error);
  return (
    (type === "StripeInvalidRequestError" || type === "StripeCardError") && code !== "idempotency_key_in_use"
  );
}

export function storeErrorFromStripe(error: unknown): StoreError {
  if (isStoreError(error)) return error;
  const { type, statusCode, headers, detail } = factsOf(error);
  if (isStoreError(detail)) return detail;
  if (!statusCode) return new StoreError("invalid_reply", { sent: true, cause: error });
  const status = type === "StripeRateLimitError" ? 429 : statusCode;
  return storeErrorFromResponse({ status, headers: new Headers(headers) });
}
