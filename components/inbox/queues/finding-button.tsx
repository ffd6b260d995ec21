"use client";

import { useRouter } from "next/navigation";
import { useLocale, useTranslations } from "next-intl";
import { useState } from "react";
import { markRefundPaid, settleOutcome } from "@/app/console/card-actions";
import { Button } from "@/components/ui/button";
import { Dialog, DialogClose, DialogContent, DialogFooter, DialogTrigger } from "@/components/ui/dialog";
import { toast } from "@/components/ui/toast";
import { explainFailure } from "@/lib/domain/failure-messages";
import { useOutcome } from "../use-outcome";

type Props = {
  operationId: string;
  about: string;
  finding: "happened" | "didNot" | "paid";
  /** The key of the request that a finding is about. */
  requestKey?: string;
};

/** Records what a person found or did. It cannot be taken back, so it asks once more and names the operation. */
export function FindingButton({ operationId, about, finding, requestKey = "" }: Props) {
  const t = useTranslations();
  const locale = useLocale();
  const router = useRouter();
  const worked = useOutcome();
  const [open, setOpen] = useState(false);
  const [pending, setPending] = useState(false);

  async function settle(): Promise<boolean> {
    const result = await settleOutcome(operationId, finding === "happened", requestKey).catch(() => null);
    if (result?.ok) return true;
    if (result?.code === "CONFLICT") router.refresh();
    toast(result ? explainFailure(result, locale) : t("inbox.refusal.UNREACHABLE"), { tone: "danger" });
    return false;
  }

  async function record(): Promise<void> {
    setPending(true);
    const isRecorded = await (finding === "paid" ? worked(markRefundPaid(operationId)) : settle());
    setPending(false);
    if (!isRecorded) return;
    setOpen(false);
    toast(t("inbox.unsettled.recorded"));
    router.refresh();
  }

  const label = t(`inbox.unsettled.${finding}.button`);
  return (
    <Dialog open={open} onOpenChange={setOpen}>
      <DialogTrigger asChild>
        <Button variant="outline" size="sm">
          {label}
        </Button>
      </DialogTrigger>
      <DialogContent title={about} description={t(`inbox.unsettled.${finding}.means`)}>
        <DialogFooter>
          <DialogClose asChild>
            <Button variant="outline">{t("common.cancel")}</Button>
          </DialogClose>
          <Button pending={pending} onClick={record}>
            {label}
          </Button>
        </DialogFooter>
      </DialogContent>
    </Dialog>
  );
}
