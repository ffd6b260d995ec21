import { useTranslations } from "next-intl";
import { getTranslations } from "next-intl/server";
import { Suspense } from "react";
import { Time } from "@/components/time";
import { Notice } from "@/components/ui/notice";
import type { Slot } from "@/lib/connections/connection";
import type { Summary } from "@/lib/connections/connections";
import { getRuntime } from "@/lib/runtime";
import { CheckButton } from "./check-button";
import { ProblemText } from "./problem-text";

type Props = { shopId: string; slot: Slot };

export function SavedConnection({ shopId, slot, saved }: Props & { saved: Summary }) {
  const t = useTranslations("connections");
  return (
    <>
      <p className="flex flex-wrap gap-x-3 text-[13px]">
        {slot === "store" && saved.address && (
          <span className="wrap-anywhere font-medium">{saved.address}</span>
        )}
        <span className="text-muted-foreground">
          {t("saved")} <Time value={saved.savedAt} />
        </span>
      </p>
      {/* A store that is down must not hold up the page on which it is put right. */}
      <Suspense fallback={<Notice>{t("health.checking")}</Notice>}>
        <LiveHealth shopId={shopId} slot={slot} />
      </Suspense>
    </>
  );
}

async function LiveHealth({ shopId, slot }: Props) {
  const health = await (await getRuntime()).connections.check(shopId, slot);
  const t = await getTranslations("connections.health");
  if (!health) return null;
  return (
    <Notice
      tone={health.ok ? "success" : "danger"}
      title={t(health.ok ? "working" : "broken")}
      action={<CheckButton slot={slot} />}
    >
      {health.ok ? health.recentOrdersOnly && t("recentOrdersOnly") : <ProblemText {...health} />}
    </Notice>
  );
}
