"use client";

import { useTranslations } from "next-intl";
import { useTransition } from "react";
import { disconnectAction } from "@/app/admin/connections/actions";
import { Button } from "@/components/ui/button";
import { Dialog, DialogClose, DialogContent, DialogFooter, DialogTrigger } from "@/components/ui/dialog";
import type { Slot } from "@/lib/connections/connection";

/** It needs no closing: the page drops it with the connection. */
export function DisconnectDialog({ slot }: { slot: Slot }) {
  const t = useTranslations(`connections.disconnect.${slot}`);
  const common = useTranslations("common");
  const [pending, start] = useTransition();
  return (
    <Dialog>
      <DialogTrigger asChild>
        <Button variant="outline" size="sm">
          {t("open")}
        </Button>
      </DialogTrigger>
      <DialogContent title={t("title")} description={t("text")}>
        <DialogFooter>
          <DialogClose asChild>
            <Button variant="outline">{common("cancel")}</Button>
          </DialogClose>
          <Button
            variant="destructive"
            pending={pending}
            onClick={() => start(async () => void (await disconnectAction(slot)))}
          >
            {t("confirm")}
          </Button>
        </DialogFooter>
      </DialogContent>
    </Dialog>
  );
}
