export type Audience = {
  as: "customer" | "staff";
  bearer?: string | null | undefined;
  /** Who is signed in, where that can change under one cookie. A new value opens a new stream. */
  who?: string | undefined;
};
export type LiveHint = { type: string; id: string };
export type LiveStatus = "connected" | "disconnected" | "signed_out";

type Listener = { onHint(hint: LiveHint): void; onStatus(status: LiveStatus): void };
type Connection = { listeners: Set<Listener>; closing: AbortController };

const SYNC: LiveHint = { type: "sync", id: "" };
/** The server writes every 15 seconds, so a longer silence is a dead connection. */
const SILENCE_MS = 40_000;
const LONGEST_WAIT_MS = 15_000;
const HIDDEN_WAIT_MS = 60_000;

// A browser allows few connections to one host, so a page's listeners share one.
const connections = new Map<string, Connection>();

export function listen(audience: Audience, listener: Listener): () => void {
  const key = [audience.as, audience.bearer, audience.who].join();
  let connection = connections.get(key);
  if (!connection) {
    connection = { listeners: new Set(), closing: new AbortController() };
    connections.set(key, connection);
    void stayConnected(audience, connection);
  }
  const { listeners, closing } = connection;
  listeners.add(listener);
  return () => {
    listeners.delete(listener);
    if (listeners.size > 0) return;
    connections.delete(key);
    closing.abort();
  };
}

/** Resolves after `ms`, or sooner if the tab is shown or hidden, or the network comes back. */
function pause(ms: number): Promise<void> {
  return new Promise((resolve) => {
    const over = new AbortController();
    const resume = () => {
      over.abort();
      resolve();
    };
    setTimeout(resume, ms);
    document.addEventListener("visibilitychange", resume, { signal: over.signal });
    window.addEventListener("online", resume, { signal: over.signal });
  });
}

async function stayConnected(audience: Audience, { listeners, closing }: Connection): Promise<void> {
  let failures = 0;
  const everyone: Listener = {
    onHint(hint) {
      for (const listener of listeners) listener.onHint(hint);
    },
    onStatus(status) {
      if (status === "connected") failures = 0;
      for (const listener of listeners) listener.onStatus(status);
    },
  };
  const syncIfShown = () => document.hidden || everyone.onHint(SYNC);
  document.addEventListener("visibilitychange", syncIfShown, { signal: closing.signal });

  // Six open streams would use up the browser's HTTP/1.1 connections, so a hidden tab gives its own up to a newer tab.
  const tabs = new BroadcastChannel(`live:${audience.as}`);
  while (!closing.signal.aborted) {
    const givenUp = new AbortController();
    tabs.onmessage = () => document.hidden && givenUp.abort();
    tabs.postMessage("connecting");
    const status = await readStream(audience, everyone, [closing.signal, givenUp.signal]).catch(
      () => "disconnected" as const,
    );
    if (givenUp.signal.aborted) {
      await pause(HIDDEN_WAIT_MS);
    } else if (!closing.signal.aborted) {
      // One break is routine. After that, the hints turn into polling until the stream is back.
      if (failures > 0 || status === "signed_out") everyone.onStatus(status);
      if (failures > 0 && status === "disconnected" && navigator.onLine) everyone.onHint(SYNC);
      await pause(Math.min(LONGEST_WAIT_MS, 500 * 2 ** failures++) * (0.5 + Math.random() / 2));
    }
  }
  tabs.close();
}

/** `EventSource` cannot send the widget's bearer token, so this reads the stream itself. */
async function readStream({ as, bearer }: Audience, to: Listener, stops: AbortSignal[]): Promise<LiveStatus> {
  const attempt = new AbortController();
  const abort = () => attempt.abort();
  for (const stop of stops) stop.addEventListener("abort", abort, { signal: attempt.signal });
  let silence = setTimeout(abort, SILENCE_MS);
  try {
    const headers: HeadersInit = bearer ? { Authorization: `Bearer ${bearer}` } : {};
    const response = await fetch(`/api/live?as=${as}`, {
      headers,
      signal: attempt.signal,
      cache: "no-store",
    });
    if (response.status === 401) return "signed_out";
    if (!response.ok || !response.body) return "disconnected";
    to.onStatus("connected");

    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      clearTimeout(silence);
      silence = setTimeout(abort, SILENCE_MS);
      const lines = (unfinished + chunk.value).split("\n");
      unfinished = lines.pop() ?? "";
      for (const line of lines) if (line.startsWith("data: ")) to.onHint(JSON.parse(line.slice(6)));
    }
    return "disconnected";
  } finally {
    clearTimeout(silence);
    abort();
  }
}
