import { WifiOff } from "lucide-react";
import { useTranslations } from "next-intl";
import { EmptyState } from "@/components/shell/page";
import { Button } from "@/components/ui/button";
import { Spinner } from "@/components/ui/spinner";

export function Loading() {
  const t = useTranslations("common");
  return (
    <p role="status" className="flex flex-1 items-center justify-center gap-2 p-6 text-muted-foreground">
      <Spinner />
      {t("loading")}
    </p>
  );
}

export function Unreachable({ onRetry }: { onRetry(): void }) {
  const t = useTranslations();
  const retry = (
    <Button variant="outline" onClick={onRetry}>
      {t("common.retry")}
    </Button>
  );
  return (
    <EmptyState icon={WifiOff} action={retry} className="flex-1 border-0">
      {t("inbox.refusal.UNREACHABLE")}
    </EmptyState>
  );
}
