import { getTranslations } from "next-intl/server";
import { DeadEnd } from "@/components/dead-end";
import { Button } from "@/components/ui/button";

export default async function NotFound() {
  const t = await getTranslations("common");
  return (
    <DeadEnd title={t("notFoundTitle")} text={t("notFoundText")}>
      <Button asChild variant="outline">
        <a href="/">{t("home")}</a>
      </Button>
    </DeadEnd>
  );
}
