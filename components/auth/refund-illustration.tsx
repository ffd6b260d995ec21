import { Check, PenLine } from "lucide-react";
import { getTranslations } from "next-intl/server";
import { Card } from "@/components/ui/card";

/** A picture of the idea that the text beside it states, so screen readers skip it. */
export async function RefundIllustration() {
  const t = await getTranslations("auth.landing.picture");
  return (
    <div aria-hidden="true" className="hidden select-none gap-3 md:grid">
      <p className="justify-self-end rounded-2xl rounded-br-md bg-primary px-3.5 py-2 text-primary-foreground shadow-sm">
        {t("message")}
      </p>
      <Card className="shadow-lg">
        <div className="grid gap-0.5 border-b p-4">
          <p className="text-muted-foreground text-xs">{t("proposal")}</p>
          <p className="font-semibold text-2xl tabular-nums tracking-tight">{t("amount")}</p>
        </div>
        <ul className="grid gap-2 p-4 text-[13px]">
          {["owner", "window", "limit"].map((check) => (
            <li key={check} className="flex items-center gap-2">
              <Check className="size-4 rounded-full bg-success-soft p-0.5 text-success" />
              {t(check)}
            </li>
          ))}
        </ul>
        <p className="flex items-center gap-2 border-t px-4 py-3 font-medium text-[13px] text-link">
          <PenLine className="size-4" />
          {t("waiting")}
        </p>
      </Card>
    </div>
  );
}
