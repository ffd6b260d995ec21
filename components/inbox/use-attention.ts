import { useSyncExternalStore } from "react";
import { coalesce } from "@/components/live/coalesce";
import { listen } from "@/components/live/connection";
import type { Attention } from "@/lib/helpdesk/inbox/wire";

// One reading serves every count on the page.
let attention: Attention | null = null;
const readers = new Set<() => void>();
let stopListening = () => {};

const refresh = coalesce(async () => {
  const fresh = await fetch("/api/console/attention")
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);
  if (!fresh || readers.size === 0) return;
  attention = fresh;
  for (const reader of readers) reader();
}, 1_000);

function subscribe(reader: () => void): () => void {
  if (readers.size === 0) {
    stopListening = listen({ as: "staff" }, { onHint: refresh, onStatus: () => {} });
    refresh();
  }
  readers.add(reader);
  return () => {
    readers.delete(reader);
    if (readers.size > 0) return;
    stopListening();
    attention = null;
  };
}

/** The live size of each queue. Null until it is known. */
export function useAttention(): Attention | null {
  return useSyncExternalStore(
    subscribe,
    () => attention,
    () => null,
  );
}
