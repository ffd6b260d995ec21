import { useCallback, useEffect, useEffectEvent, useRef, useState } from "react";
import { coalesce } from "@/components/live/coalesce";

type LoadFailure = "missing" | "unreachable";
type Loaded<Data> = { data: Data | null; failure: LoadFailure | null };

export async function getJson<Data>(path: string, signal: AbortSignal): Promise<Data> {
  const response = await fetch(`/api/console/${path}`, { signal });
  if (!response.ok) throw new Error("The console's request was refused", { cause: response.status });
  return response.json();
}

/** Loads on mounting and on `reload`, one request at a time. What was loaded stays while a reload fails. */
export function useLoaded<Data>(load: (signal: AbortSignal) => Promise<Data>, restMs: number) {
  const [state, setState] = useState<Loaded<Data>>({ data: null, failure: null });
  const request = useRef(() => {});
  const loadNow = useEffectEvent(load);

  useEffect(() => {
    const unmounted = new AbortController();
    request.current = coalesce(async () => {
      if (unmounted.signal.aborted) return;
      try {
        setState({ data: await loadNow(unmounted.signal), failure: null });
      } catch (error) {
        if (unmounted.signal.aborted) return;
        const isMissing = error instanceof Error && error.cause === 404;
        setState(({ data }) =>
          isMissing ? { data: null, failure: "missing" } : { data, failure: "unreachable" },
        );
      }
    }, restMs);
    request.current();
    return () => unmounted.abort();
  }, [restMs]);

  return { ...state, reload: useCallback(() => request.current(), []) };
}
