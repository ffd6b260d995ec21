import { useLocale, useTranslations } from "next-intl";
import { useState } from "react";
import { explainFailure } from "@/lib/domain/failure-messages";
import type { CardResult } from "@/lib/guard/cards";
import type { Card } from "@/lib/operations/card";

export type ActionName = "confirm" | "decline" | "correct";

/** Runs a card's actions. The card changes only when the server has answered. */
export function useCardAction(card: Card, onChange?: (card: Card) => void) {
  const t = useTranslations("cards");
  const locale = useLocale();
  const [pending, setPending] = useState<ActionName | null>(null);
  const [problem, setProblem] = useState<{ text: string; about: Card } | null>(null);

  /** Resolves to whether the server accepted it. */
  async function run(name: ActionName, action: () => Promise<CardResult>): Promise<boolean> {
    setPending(name);
    setProblem(null);
    try {
      const result = await action();
      const next = (result.ok ? result.data : result.card) ?? card;
      onChange?.(next);
      if (name === "confirm" && next.id !== card.id) setProblem({ text: t("requoted"), about: next });
      // A card that has moved on explains itself.
      else if (!result.ok && next.state === card.state)
        setProblem({ text: explainFailure(result, locale), about: next });
      return result.ok;
    } catch {
      setProblem({ text: t("unreachable"), about: card });
      return false;
    } finally {
      setPending(null);
    }
  }

  const stillApplies = problem?.about.id === card.id && problem.about.state === card.state;
  return { run, pending, problem: stillApplies ? problem.text : null };
}
