import { TriangleAlert } from "lucide-react";
import { getTranslations } from "next-intl/server";
import { cn } from "@/components/ui/cn";
import { TONE_CLASSES } from "@/components/ui/tone";
import { getRuntime } from "@/lib/runtime";

/** The embedded database does not wait for the disk, so a power cut can lose the record of a refund. */
export async function EmbeddedWarning({ shopId }: { shopId: string }) {
  const { embedded, connections } = await getRuntime();
  if (!embedded || !(await connections.movesRealMoney(shopId))) return null;
  const t = await getTranslations("connections");
  return (
    <div
      className={cn("flex shrink-0 items-center gap-2 border-b px-4 py-1.5 text-xs", TONE_CLASSES.warning)}
    >
      <TriangleAlert className="size-3.5 shrink-0" />
      <p className="min-w-0 flex-1">{t("embedded")}</p>
    </div>
  );
}
