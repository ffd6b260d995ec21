import { ArrowRight } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";

export function BeforeAfter({ before, after }: { before: ReactNode; after: ReactNode }) {
  const t = useTranslations("cards");
  return (
    <div className="wrap-anywhere grid grid-cols-[1fr_auto_1fr] gap-1.5 text-[13px]">
      <div className="rounded-lg bg-muted px-2.5 py-2 text-muted-foreground">
        <p className="mb-0.5 text-xs">{t("before")}</p>
        {before}
      </div>
      <ArrowRight className="size-3.5 self-center text-muted-foreground" />
      <div className="rounded-lg bg-info-soft px-2.5 py-2">
        <p className="mb-0.5 text-info text-xs">{t("after")}</p>
        {after}
      </div>
    </div>
  );
}
