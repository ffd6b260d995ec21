import { useSyncExternalStore } from "react";

type Observable<State> = { get(): State; subscribe(listener: () => void): () => void };

/** State that lives outside React, because requests outlast renders and must see its latest value. */
export function observable<State extends object>(initial: State) {
  let state = initial;
  const listeners = new Set<() => void>();
  return {
    get: () => state,
    set(change: Partial<State>) {
      state = { ...state, ...change };
      for (const listener of listeners) listener();
    },
    subscribe(listener: () => void) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}

export function useObserved<State>({ get, subscribe }: Observable<State>): State {
  return useSyncExternalStore(subscribe, get, get);
}
