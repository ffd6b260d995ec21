"use client";

import { useEffect, useEffectEvent, useState } from "react";
import { type Audience, type LiveHint, type LiveStatus, listen } from "./connection";

export type { LiveHint, LiveStatus };

/**
 * Calls `onEvent` when something may have changed. Hints are `conversation`, `operation`, `ticket` and `alert`
 * with an id, and `sync` for "read everything again", sent on connecting and now and then.
 */
export function useLive(
  { as, bearer, who, enabled = true }: Audience & { enabled?: boolean },
  onEvent: (hint: LiveHint) => void,
): LiveStatus {
  const [status, setStatus] = useState<LiveStatus>("connected");
  const onHint = useEffectEvent(onEvent);
  useEffect(() => {
    if (enabled) return listen({ as, bearer, who }, { onHint: (hint) => onHint(hint), onStatus: setStatus });
  }, [as, bearer, who, enabled]);
  return status;
}
