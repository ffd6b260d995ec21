import { useTranslations } from "next-intl";
import { type KeyboardEvent, useEffect, useRef, useState } from "react";
import { newId } from "@/components/chat/state/new-id";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { useShortcuts } from "./use-shortcuts";

const KINDS = ["reply", "note"] as const;

/** The id changes with the text, so sending the same draft again after a lost answer saves it once. */
type Draft = { kind: (typeof KINDS)[number]; id: string; text: string };

type Props = {
  /** The draft is kept under this for as long as the tab is open. */
  draftKey: string;
  replyHint: string;
  onSend(draft: Draft): Promise<boolean>;
  className?: string;
};

const EMPTY: Draft = { kind: "reply", id: "", text: "" };

/** Safari ends a composition before it reports the Enter that ended it, and only the key code tells. */
const isComposing = ({ nativeEvent }: KeyboardEvent) =>
  nativeEvent.isComposing || nativeEvent.keyCode === 229;

export function Composer({ draftKey, replyHint, onSend, className }: Props) {
  const t = useTranslations("inbox.composer");
  const storageKey = `draft:${draftKey}`;
  const box = useRef<HTMLTextAreaElement>(null);
  const [draft, setDraft] = useState(EMPTY);
  const isNote = draft.kind === "note";

  useEffect(() => setDraft(JSON.parse(sessionStorage.getItem(storageKey) ?? "null") ?? EMPTY), [storageKey]);

  function keep(next: Draft): void {
    setDraft(next);
    if (next.text) sessionStorage.setItem(storageKey, JSON.stringify(next));
    else sessionStorage.removeItem(storageKey);
  }

  function start(kind: Draft["kind"]): void {
    keep({ ...draft, kind, id: newId() });
    box.current?.focus();
  }
  useShortcuts({ r: () => start("reply"), n: () => start("note") });

  /** The box empties at once, so that the next line can be typed, and gets its text back if the server refuses. */
  async function send(): Promise<void> {
    if (!draft.text.trim()) return;
    keep({ ...draft, text: "" });
    if (await onSend(draft)) return;
    const typedSince = box.current?.value;
    keep(typedSince ? { ...draft, id: newId(), text: `${draft.text}\n${typedSince}` } : draft);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (isComposing(event)) return;
    if (event.key === "Escape") box.current?.blur();
    // A phone's keyboard has no other way to start a line.
    if (event.key !== "Enter" || event.shiftKey || matchMedia("(pointer: coarse)").matches) return;
    event.preventDefault();
    void send();
  }

  return (
    <div
      className={cn(
        "shrink-0 rounded-xl border border-input shadow-xs has-[textarea:focus]:border-ring has-[textarea:focus]:ring-1 has-[textarea:focus]:ring-ring",
        isNote ? "bg-warning-soft" : "bg-card",
        className,
      )}
    >
      <textarea
        ref={box}
        value={draft.text}
        aria-label={t(`kind.${draft.kind}`)}
        placeholder={isNote ? t("note") : replyHint}
        onChange={({ target }) => keep({ ...draft, id: newId(), text: target.value })}
        onKeyDown={onKeyDown}
        className="field-sizing-content block max-h-48 min-h-16 w-full resize-none bg-transparent px-3 pt-2.5 text-base outline-none placeholder:text-muted-foreground md:text-sm"
      />
      <div className="flex items-center gap-0.5 p-1.5">
        {KINDS.map((kind) => (
          <Button
            key={kind}
            variant="ghost"
            size="sm"
            aria-pressed={draft.kind === kind}
            className="aria-pressed:bg-accent aria-pressed:text-foreground"
            onClick={() => start(kind)}
          >
            {t(`kind.${kind}`)}
          </Button>
        ))}
        <Button size="sm" className="ml-auto" disabled={!draft.text.trim()} onClick={send}>
          {t(isNote ? "addNote" : "send")}
        </Button>
      </div>
    </div>
  );
}
