import { Bot, Lock } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Time } from "@/components/time";
import { cn } from "@/components/ui/cn";

export type Speaker = "customer" | "assistant" | "staff" | "note";

const TINTS: Record<Speaker, string> = {
  customer: "bg-muted",
  assistant: "border bg-card",
  staff: "bg-info-soft",
  note: "border border-warning/30 bg-warning-soft",
};

type Props = { speaker: Speaker; name: string | null; at: string | Date; children: ReactNode };

/** One person's turn: the customer on the left, the shop on the right, and always who it is. */
export function Speech({ speaker, name, at, children }: Props) {
  const t = useTranslations("inbox.speaker");
  return (
    <div
      className={cn("flex flex-col gap-1", speaker === "customer" ? "items-start pr-8" : "items-end pl-8")}
    >
      <p className="flex flex-wrap items-center gap-x-1.5 px-1 text-muted-foreground text-xs">
        {speaker === "assistant" && <Bot className="size-3.5" />}
        {speaker === "note" && <Lock className="size-3" />}
        <span className="wrap-anywhere font-medium text-foreground">{name ?? t(speaker)}</span>
        {name && <span>{t(speaker)} ·</span>}
        <Time value={at} format="relative" />
      </p>
      {children}
    </div>
  );
}

export function Bubble({ speaker, children }: { speaker: Speaker; children: ReactNode }) {
  const isTyped = typeof children === "string";
  return (
    <div
      className={cn(
        "wrap-anywhere max-w-full rounded-xl px-3 py-2",
        TINTS[speaker],
        isTyped && "whitespace-pre-wrap",
      )}
    >
      {children}
    </div>
  );
}
