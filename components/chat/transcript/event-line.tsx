import { useTranslations } from "next-intl";
import { Time } from "@/components/time";
import type { Block } from "./blocks";

/** Who has the conversation, from the helpdesk's own record and never from what a model wrote. */
export function EventLine({ event }: Pick<Extract<Block, { kind: "event" }>, "event">) {
  const t = useTranslations("chat.event");
  const opensAt = "opensAt" in event ? event.opensAt : null;
  const text = opensAt
    ? t.rich("handoffLater", { time: () => <Time value={opensAt} className="font-medium" /> })
    : t(event.kind, { name: event.kind === "joined" ? event.name : "" });
  return (
    <div className="flex w-full items-center gap-3 text-center text-muted-foreground text-xs before:h-px before:flex-1 before:bg-border after:h-px after:flex-1 after:bg-border">
      <p className="max-w-[80%]">{text}</p>
    </div>
  );
}
