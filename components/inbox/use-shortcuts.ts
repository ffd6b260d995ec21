import { useEffect, useEffectEvent } from "react";

const TAKES_KEYS = "input, textarea, select, [contenteditable], [role=dialog]";

/** Single keys, which do nothing while someone types or a dialog is open. None of them may move money. */
export function useShortcuts(actions: Record<string, () => void>): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (event.metaKey || event.ctrlKey || event.altKey || event.isComposing) return;
    if (event.target instanceof Element && event.target.closest(TAKES_KEYS)) return;
    const key = event.key.toLowerCase();
    // A held key may run through the list, but must not resolve its way through it.
    if (!Object.hasOwn(actions, key) || (event.repeat && key !== "j" && key !== "k")) return;
    event.preventDefault();
    actions[key]?.();
  });

  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKeyDown(event);
    window.addEventListener("keydown", listener);
    return () => window.removeEventListener("keydown", listener);
  }, []);
}
