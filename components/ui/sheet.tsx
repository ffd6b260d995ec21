"use client";

import { cn } from "./cn";
import { ModalPanel, type PanelProps } from "./dialog";

export { Dialog as Sheet } from "./dialog";

const SIDES = {
  left: "left-0 max-w-72 animate-slide-right border-r",
  right: "right-0 max-w-lg animate-slide-left border-l",
};

export function SheetContent({
  side = "right",
  className,
  ...props
}: PanelProps & { side?: keyof typeof SIDES }) {
  return <ModalPanel className={cn("inset-y-0 w-full", SIDES[side], className)} {...props} />;
}
