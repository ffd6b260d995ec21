"use client";

import { Menu, X } from "lucide-react";
import { type KeyboardEvent, type MouseEvent, type ReactNode, useId, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";

type Props = { brand: ReactNode; menuLabel: string; children: ReactNode };

/** A column on a desktop, and a bar that unfolds on a phone. It is one element, so its live counts run once. */
export function Sidebar({ brand, menuLabel, children }: Props) {
  const [open, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const menuId = useId();

  function closeAfterLink({ target }: MouseEvent) {
    if (target instanceof Element && target.closest("a")) setOpen(false);
  }

  function closeOnEscape({ key }: KeyboardEvent) {
    if (key !== "Escape" || !open) return;
    setOpen(false);
    button.current?.focus();
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears the events of the links and buttons inside
    <header
      data-open={open || undefined}
      onClick={closeAfterLink}
      onKeyDown={closeOnEscape}
      className="peer flex min-h-0 shrink-0 flex-col bg-canvas max-lg:border-b max-lg:data-open:flex-1 lg:w-55 lg:border-r"
    >
      <div className="flex h-12 shrink-0 items-center justify-between gap-2 pr-2 pl-4">
        {brand}
        <Button
          ref={button}
          variant="ghost"
          size="icon"
          className="lg:hidden"
          aria-label={menuLabel}
          aria-expanded={open}
          aria-controls={menuId}
          onClick={() => setOpen(!open)}
        >
          {open ? <X /> : <Menu />}
        </Button>
      </div>
      <div id={menuId} className={cn("flex min-h-0 flex-1 flex-col", !open && "max-lg:hidden")}>
        {children}
      </div>
    </header>
  );
}
