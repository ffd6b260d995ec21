import { useTranslations } from "next-intl";
import { Button } from "@/components/ui/button";
import { Spinner } from "@/components/ui/spinner";
import type { Outgoing } from "../state/thread";
import { useProblemText } from "../use-problem-text";
import { Bubble, PlainText } from "./bubble";

type Props = { item: Outgoing; onRetry(): void; onTakeBack(): void };

/** A message on its way. If it is refused it stays in place, so nothing has to be typed again. */
export function OutgoingMessage({ item, onRetry, onTakeBack }: Props) {
  const t = useTranslations();
  const explain = useProblemText();
  if ("retry" in item && !item.problem) return null;
  return (
    <div className="flex animate-rise flex-col items-end gap-1">
      {"text" in item && (
        <Bubble own>
          <PlainText>{item.text}</PlainText>
        </Bubble>
      )}
      {"photo" in item && (
        <Bubble own>
          <span className="flex items-center gap-2">
            {!item.problem && <Spinner label={t("chat.uploading")} />}
            {item.photo.name}
          </span>
        </Bubble>
      )}
      {item.problem && (
        <div className="flex flex-wrap items-center justify-end">
          <p role="alert" className="px-1 text-right text-destructive text-xs">
            {explain(item.problem)}
          </p>
          <div className="flex">
            <Button variant="link" size="sm" className="px-1.5" onClick={onRetry}>
              {t("common.retry")}
            </Button>
            <Button variant="link" size="sm" className="px-1.5" onClick={onTakeBack}>
              {t("text" in item ? "common.edit" : "common.cancel")}
            </Button>
          </div>
        </div>
      )}
    </div>
  );
}
