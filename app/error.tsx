"use client";

import { useTranslations } from "next-intl";
import { DeadEnd } from "@/components/dead-end";
import { Button } from "@/components/ui/button";

export default function ErrorPage() {
  const t = useTranslations("common");
  return (
    <DeadEnd title={t("errorTitle")} text={t("errorText")}>
      <Button onClick={() => location.reload()}>{t("retry")}</Button>
    </DeadEnd>
  );
}
