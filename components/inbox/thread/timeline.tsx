import { useTranslations } from "next-intl";
import { useEffect, useRef } from "react";
import { Button } from "@/components/ui/button";
import type { Thread, ThreadMessage, ToolStep } from "@/lib/helpdesk/inbox/wire";
import { StaffCard } from "../staff-card";
import { MessageView } from "./message-view";

type Props = {
  thread: Thread;
  /** The operation that the panel has just proposed, to bring into view. */
  proposed: { id: string } | null;
  onEarlier(): void;
  onChange(): void;
};

/** The assistant's calls since the handoff before this message, if there was one. */
function triedBefore(messages: ThreadMessage[], index: number): ToolStep[] {
  const parts = messages.slice(0, index).flatMap((message) => message.parts);
  return parts
    .slice(parts.findLastIndex(({ type }) => type === "data-handoff") + 1)
    .filter((part) => part.type === "tool")
    .filter(({ name }) => name !== "handoff_to_human");
}

export function Timeline({ thread, proposed, onEarlier, onChange }: Props) {
  const t = useTranslations("inbox.thread");
  const { messages, cards, customer } = thread;
  const scroller = useRef<HTMLDivElement>(null);
  const shownProposal = cards.some(({ id }) => id === proposed?.id) ? proposed : null;
  const lastOwn = messages.findLast(({ author }) => author === "staff" || author === "note")?.id;

  useEffect(() => {
    if (shownProposal) document.getElementById(shownProposal.id)?.scrollIntoView({ block: "nearest" });
  }, [shownProposal]);
  useEffect(() => {
    const isTyping = document.activeElement instanceof HTMLTextAreaElement;
    if (lastOwn && isTyping) scroller.current?.scrollTo({ top: 0 });
  }, [lastOwn]);

  const said = messages.map((message, index) => {
    const isHandoff = message.parts[0]?.type === "data-handoff";
    const tried = isHandoff ? triedBefore(messages, index) : [];
    return {
      at: message.at,
      view: <MessageView key={message.id} message={message} customer={customer.name} tried={tried} />,
    };
  });
  const entries = [...said];
  for (const card of cards.toReversed()) {
    // The assistant's message may be saved after the card that it proposed, so cards go before the next speaker.
    const next = said.find(({ at }, index) => at > card.createdAt && messages[index]?.author !== "assistant");
    const view = (
      <div key={card.id} id={card.id} className="w-full max-w-sm scroll-m-4 justify-self-end">
        <StaffCard card={card} onChange={onChange} withRules />
      </div>
    );
    entries.splice(next ? entries.indexOf(next) : entries.length, 0, { at: card.createdAt, view });
  }

  return (
    // Reversed, so that it opens at its end and stays there, unless the reader has scrolled up.
    <div
      ref={scroller}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
      tabIndex={0}
      role="log"
      aria-label={t("messages")}
      className="relative flex min-h-0 flex-1 flex-col-reverse overflow-y-auto -outline-offset-2"
    >
      <div className="mx-auto mb-auto grid w-full max-w-3xl grid-cols-1 gap-3 p-4">
        {thread.hasEarlier && (
          <Button variant="outline" size="sm" className="justify-self-center" onClick={onEarlier}>
            {t("earlier")}
          </Button>
        )}
        {entries.map(({ view }) => view)}
        {thread.rating !== null && (
          <p className="wrap-anywhere text-center text-muted-foreground text-xs">
            {t("rated", { rating: thread.rating })}
            {thread.ratingComment && <q className="block">{thread.ratingComment}</q>}
          </p>
        )}
      </div>
    </div>
  );
}
