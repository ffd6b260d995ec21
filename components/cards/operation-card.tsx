"use client";

import {
  ArrowLeftRight,
  CreditCard,
  FileText,
  type LucideIcon,
  MapPin,
  PackageCheck,
  PackageOpen,
  PackageX,
  Undo2,
} from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useId, useRef } from "react";
import { Time } from "@/components/time";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { Action } from "@/lib/domain/quote";
import type { CardResult } from "@/lib/guard/cards";
import type { Card } from "@/lib/operations/card";
import { CardFacts, StateNote } from "./card-facts";
import { headlineOf } from "./headline";
import { QuoteSummary } from "./quote-summary";
import { StateBadge } from "./state-badge";
import { type ActionName, useCardAction } from "./use-card-action";
import { useMoney } from "./use-money";

const ICONS: Partial<Record<Action, LucideIcon>> = {
  refund: Undo2,
  cancel: PackageX,
  return: PackageOpen,
  exchange: ArrowLeftRight,
  receive_return: PackageCheck,
  item_change: ArrowLeftRight,
  payment_change: CreditCard,
  order_address: MapPin,
  default_address: MapPin,
};

/** What the requester can do. Each is a server action. */
export type CardActions = {
  confirm(id: string, token: string): Promise<CardResult>;
  decline(id: string): Promise<CardResult>;
  correct?(id: string, changes: Record<string, unknown>): Promise<CardResult>;
};

type Props = {
  card: Card;
  actions?: CardActions;
  /** Gets the card as it stands after an action. */
  onChange?: (card: Card) => void;
  /** Further controls, such as an approver's. */
  children?: ReactNode;
};

/** A view of one operation. Every word comes from its frozen quote and its state, and none from a model. */
export function OperationCard({ card, actions, onChange, children }: Props) {
  const t = useTranslations("cards");
  const titleId = useId();
  const frame = useRef<HTMLElement>(null);
  const { run, pending, problem } = useCardAction(card, onChange);
  const { quote, state } = card;
  const Icon = ICONS[quote.action] ?? FileText;
  const settlement = headlineOf(quote) && quote.money?.settlement;

  function act(name: ActionName, action: () => Promise<CardResult>) {
    // The button is about to go, and the keyboard's place would go with it.
    frame.current?.focus({ preventScroll: true });
    return run(name, action);
  }

  return (
    <article
      ref={frame}
      tabIndex={-1}
      aria-labelledby={titleId}
      className="grid w-full gap-3 rounded-xl border bg-card p-4 shadow-xs outline-none"
    >
      <header className="flex items-center gap-2.5">
        <span className="flex size-8 shrink-0 items-center justify-center rounded-lg bg-muted">
          <Icon className="size-4" />
        </span>
        <p id={titleId} className="min-w-0 flex-1 leading-tight">
          <span className="block font-semibold">{t(`action.${quote.action}`)}</span>{" "}
          {quote.order && (
            <span className="text-muted-foreground text-xs">
              {t("order", { number: quote.order.number })}
            </span>
          )}
        </p>
        <span role="status" className="flex">
          <StateBadge state={state} quote={quote} />
        </span>
      </header>
      <QuoteSummary quote={quote}>
        <CardFacts card={card} />
      </QuoteSummary>
      <StateNote card={card} />
      {settlement === "manual" && <Notice>{t("settlement.manual")}</Notice>}
      {problem && <Notice tone="danger">{problem}</Notice>}
      {actions && card.requester.isViewer && (
        <Controls card={card} actions={actions} act={act} pending={pending} />
      )}
      {children}
      {settlement === "simulated" && (
        <p className="text-center text-muted-foreground text-xs">{t("settlement.simulated")}</p>
      )}
    </article>
  );
}

type ControlsProps = {
  card: Card;
  actions: CardActions;
  act(name: ActionName, action: () => Promise<CardResult>): void;
  pending: ActionName | null;
};

function Controls({ card, actions, act, pending }: ControlsProps) {
  const t = useTranslations("cards");
  const money = useMoney(card.quote.money?.currency);
  const { id, state, token, expiresAt } = card;
  const { confirm, decline, correct } = actions;
  const button = (name: ActionName, action: () => Promise<CardResult>) => ({
    pending: pending === name,
    disabled: pending !== null,
    onClick: () => act(name, action),
  });

  if (state === "awaiting_staff") {
    return (
      <Button variant="outline" {...button("decline", () => decline(id))}>
        {t("withdraw")}
      </Button>
    );
  }
  if (state === "expired" && correct) {
    return (
      <Button variant="outline" {...button("correct", () => correct(id, {}))}>
        {t("refresh")}
      </Button>
    );
  }
  if (!token) return null;

  const headline = headlineOf(card.quote);
  const consequence = { money: headline?.direction ?? "none", amount: money(headline?.amount ?? 0) };
  return (
    <div className="grid gap-1.5">
      <Button size="lg" className="tabular-nums" {...button("confirm", () => confirm(id, token))}>
        {t(`confirm.${card.quote.action}`, consequence)}
      </Button>
      <div className="-mr-2 -mb-1.5 flex items-center">
        <p className="flex-1 text-muted-foreground text-xs">
          {expiresAt && t.rich("validUntil", { time: () => <Time value={expiresAt} format="time" /> })}
        </p>
        <Button variant="ghost" size="sm" {...button("decline", () => decline(id))}>
          {t("decline")}
        </Button>
      </div>
    </div>
  );
}
