import type { ComponentProps } from "react";
import { cn } from "./cn";
import { TONE_CLASSES, type Tone } from "./tone";

export function Badge({ tone = "neutral", className, ...props }: ComponentProps<"span"> & { tone?: Tone }) {
  return (
    <span
      className={cn(
        "inline-flex h-5 shrink-0 items-center gap-1 whitespace-nowrap rounded-full px-2 font-medium text-xs [&_svg]:size-3",
        TONE_CLASSES[tone],
        className,
      )}
      {...props}
    />
  );
}
