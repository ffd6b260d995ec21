import type { ComponentProps, MouseEvent } from "react";
import { go, hrefOf, type Place, usePlace } from "./use-place";

/** A link within the inbox. With a modifier key it opens as any link does. */
export function PlaceLink({ to, ...props }: ComponentProps<"a"> & { to: Partial<Place> }) {
  const place = usePlace();
  function follow(event: MouseEvent) {
    if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(to);
  }
  return <a href={hrefOf({ ...place, ...to })} onClick={follow} {...props} />;
}
