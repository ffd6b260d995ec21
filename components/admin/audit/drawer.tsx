"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { Sheet, SheetContent } from "@/components/ui/sheet";

type Props = { title: string; description: string; closeHref: string; children: ReactNode };

/** A sheet that the address opens, so that a timeline can be linked to. It closes without waiting for the server. */
export function Drawer({ closeHref, ...panel }: Props) {
  const router = useRouter();
  const [open, setOpen] = useState(true);
  const [opener] = useState(() => globalThis.document?.activeElement);

  function close() {
    setOpen(false);
    router.replace(closeHref, { scroll: false });
  }

  function focusChosenRow(event: Event) {
    event.preventDefault();
    document.querySelector<HTMLElement>("[role=dialog] details[open] > summary")?.focus();
  }

  function focusOpener(event: Event) {
    event.preventDefault();
    if (opener instanceof HTMLElement) opener.focus();
  }

  return (
    <Sheet open={open} onOpenChange={close}>
      <SheetContent {...panel} onOpenAutoFocus={focusChosenRow} onCloseAutoFocus={focusOpener} />
    </Sheet>
  );
}
