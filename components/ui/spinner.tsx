import { LoaderCircle } from "lucide-react";
import { cn } from "./cn";

/** Without a label it is decoration, for use beside text that says what is happening. */
export function Spinner({ label, className }: { label?: string; className?: string }) {
  const meaning = label ? { role: "img", "aria-label": label } : { "aria-hidden": true };
  return <LoaderCircle {...meaning} className={cn("size-4 shrink-0 animate-spin", className)} />;
}
