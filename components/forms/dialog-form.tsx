"use client";

import { useTranslations } from "next-intl";
import { type ComponentProps, type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog, DialogClose, DialogContent, DialogTrigger } from "@/components/ui/dialog";
import { ActionForm, type ActionFormProps } from "./action-form";
import { Submit } from "./fields";

type Props = Pick<ActionFormProps, "action" | "hidden" | "children"> & {
  trigger: ComponentProps<typeof Button>;
  title: string;
  description?: string;
  /** Names the consequence. */
  confirm: string;
  destructive?: boolean;
};

/** It closes once saved, unless the action has something to show, which then takes the form's place. */
export function DialogForm({ trigger, title, description, confirm, destructive, ...form }: Props) {
  const t = useTranslations("common");
  const [open, setOpen] = useState(false);
  const [result, setResult] = useState<ReactNode>(null);

  function toggle(next: boolean) {
    setOpen(next);
    setResult(null);
  }

  // Cancel comes first, so that it has the focus in a dialog without inputs.
  const buttons = (
    <>
      <DialogClose asChild>
        <Button variant="ghost" className="ml-auto">
          {t("cancel")}
        </Button>
      </DialogClose>
      <Submit variant={destructive ? "destructive" : "default"}>{confirm}</Submit>
    </>
  );
  return (
    <Dialog open={open} onOpenChange={toggle}>
      <DialogTrigger asChild>
        <Button {...trigger} />
      </DialogTrigger>
      <DialogContent title={title} description={result ? undefined : description}>
        {result ?? (
          <ActionForm {...form} buttons={buttons} onSaved={() => toggle(false)} onNotice={setResult} />
        )}
      </DialogContent>
    </Dialog>
  );
}
