import { useEffect, useRef, useState } from "react";

const NEAR_BOTTOM_PX = 60;

/** Keeps the newest content in view, unless the reader has scrolled up. */
export function useFollow(enabled: boolean) {
  const viewport = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const [away, setAway] = useState(false);

  function follow() {
    following.current = true;
    setAway(false);
    viewport.current?.scrollTo({ top: viewport.current.scrollHeight });
  }

  useEffect(() => {
    const box = viewport.current;
    if (!enabled || !box || !content.current) return;
    let lastTop = box.scrollTop;
    function onScroll(this: HTMLElement) {
      const isNear = this.scrollHeight - this.scrollTop - this.clientHeight < NEAR_BOTTOM_PX;
      // Growing content moves the bottom away too, but only the reader scrolls upwards.
      if (isNear || this.scrollTop < lastTop) following.current = isNear;
      lastTop = this.scrollTop;
      setAway(!following.current);
    }
    const observer = new ResizeObserver(() => following.current && box.scrollTo({ top: box.scrollHeight }));
    observer.observe(box);
    observer.observe(content.current);
    box.addEventListener("scroll", onScroll, { passive: true });
    return () => {
      observer.disconnect();
      box.removeEventListener("scroll", onScroll);
    };
  }, [enabled]);

  return { viewport, content, away, follow };
}
