import { Check } from "lucide-react";
import { useTranslations } from "next-intl";
import { Badge } from "@/components/ui/badge";
import type { Tone } from "@/components/ui/tone";
import type { OperationState } from "@/lib/domain/operation-state";
import type { Quote } from "@/lib/domain/quote";

const TONES: Partial<Record<OperationState, Tone>> = {
  awaiting_customer: "info",
  awaiting_staff: "warning",
  executing: "info",
  unknown: "warning",
  pending: "info",
  succeeded: "success",
  failed: "danger",
  rejected: "danger",
};

function labelKey(state: OperationState, { action, money }: Quote): string {
  if (state !== "succeeded") return `state.${state}`;
  // The store has only written it down. Nobody has been paid.
  if (action === "refund" && money?.settlement === "manual") return "recorded";
  return `done.${action}`;
}

export function StateBadge({ state, quote }: { state: OperationState; quote: Quote }) {
  const t = useTranslations("cards");
  return (
    <Badge tone={TONES[state]}>
      {state === "succeeded" && <Check />}
      {t(labelKey(state, quote))}
    </Badge>
  );
}
