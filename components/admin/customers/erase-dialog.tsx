"use client";

import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { type FormEvent, useState, useTransition } from "react";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { Dialog, DialogClose, DialogContent, DialogFooter, DialogTrigger } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { toast } from "@/components/ui/toast";
import type { Erasure } from "@/lib/privacy/erase";

type Props = { customerId: string; name: string; erase(customerId: string): Promise<Erasure> };

export function EraseDialog({ customerId, name, erase }: Props) {
  const t = useTranslations();
  const router = useRouter();
  const [refusal, setRefusal] = useState<string | null>(null);
  const [pending, start] = useTransition();

  function submit(event: FormEvent) {
    event.preventDefault();
    start(async () => {
      const result = await erase(customerId).catch(() => "interrupted");
      if (result !== "erased") return setRefusal(result);
      toast(t("privacy.erase.done"));
      router.replace("/admin/customers");
    });
  }

  return (
    <Dialog onOpenChange={() => setRefusal(null)}>
      <DialogTrigger asChild>
        <Button variant="outline" className="text-destructive">
          {t("privacy.erase.button")}
        </Button>
      </DialogTrigger>
      <DialogContent
        className="wrap-anywhere"
        title={t("privacy.erase.question", { name })}
        description={t("privacy.erase.warning")}
      >
        <form onSubmit={submit} className="grid gap-4">
          <Field inline label={t("privacy.erase.understood")}>
            <Checkbox required />
          </Field>
          {refusal && <Notice tone="danger">{t(`privacy.erase.refusals.${refusal}`)}</Notice>}
          <DialogFooter>
            <DialogClose asChild>
              <Button variant="outline">{t("common.cancel")}</Button>
            </DialogClose>
            <Button type="submit" variant="destructive" pending={pending}>
              {t("privacy.erase.confirm")}
            </Button>
          </DialogFooter>
        </form>
      </DialogContent>
    </Dialog>
  );
}
