import { User } from "lucide-react";
import { cn } from "./cn";

/** Decoration: the name itself belongs in the text beside it. */
export function Avatar({ name, className }: { name: string | null; className?: string }) {
  const words = name?.trim().split(/\s+/).slice(0, 2) ?? [];
  const initials = words.map(([first]) => first?.toUpperCase()).join("");
  return (
    <span
      aria-hidden="true"
      className={cn(
        "inline-flex size-7 shrink-0 select-none items-center justify-center rounded-full bg-accent font-medium text-foreground text-xs",
        className,
      )}
    >
      {initials || <User className="size-1/2" />}
    </span>
  );
}
