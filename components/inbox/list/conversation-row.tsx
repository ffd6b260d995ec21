import { useTranslations } from "next-intl";
import { useEffect, useRef } from "react";
import { Time } from "@/components/time";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import type { Row } from "@/lib/helpdesk/inbox/wire";
import { PlaceLink } from "../place-link";
import { useTeam } from "../team";
import type { Steady } from "./steady-rows";

type Props = { row: Steady<Row>; isSelected: boolean; isMatch: boolean };

export function ConversationRow({ row, isSelected, isMatch }: Props) {
  const t = useTranslations("inbox");
  const item = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (isSelected) item.current?.scrollIntoView({ block: "nearest" });
  }, [isSelected]);

  const speaker =
    !isMatch && (row.lastAuthor === "assistant" || row.lastAuthor === "staff") && row.lastAuthor;
  const wordless = row.lastAuthor === "customer" && t("photo");
  return (
    <li ref={item} className="border-b">
      <PlaceLink
        to={{ c: row.id }}
        aria-current={isSelected || undefined}
        className="grid gap-0.5 px-4 py-2.5 -outline-offset-2 hover:bg-muted aria-[current]:bg-accent aria-[current]:shadow-[inset_2px_0_var(--primary)]"
      >
        <span className="flex h-5 min-w-0 items-center gap-2">
          <span className={cn("truncate font-medium", row.isGone && "text-muted-foreground")}>
            {row.customer ?? t("visitor")}
          </span>
          {!row.isGone && <AttentionLabel row={row} />}
          <Time
            value={row.at}
            format="relative"
            className="ml-auto shrink-0 text-muted-foreground text-xs tabular-nums"
          />
        </span>
        <span className="h-5 truncate text-[13px] text-muted-foreground">
          {speaker ? t(`list.said.${speaker}`, { text: row.preview }) : row.preview || wordless}
        </span>
      </PlaceLink>
    </li>
  );
}

/** One label, for the most pressing thing. */
function AttentionLabel({ row }: { row: Row }) {
  const t = useTranslations("inbox");
  const { me, members } = useTeam();
  if (row.needsApproval) return <Badge tone="warning">{t("label.approval")}</Badge>;
  if (row.status === "waiting") return <Badge tone="danger">{t("label.waiting")}</Badge>;
  if (row.status !== "staff") return null;
  if (row.assigneeId === me)
    return row.lastAuthor !== "staff" && <Badge tone="info">{t("label.yourTurn")}</Badge>;
  const assignee = members.find(({ id }) => id === row.assigneeId);
  return (
    assignee && (
      <Badge className="max-w-28">
        <span className="truncate">{assignee.name}</span>
      </Badge>
    )
  );
}
