"use client";

import { useRouter } from "next/navigation";
import { useEffect, useRef } from "react";
import { Badge } from "@/components/ui/badge";
import { MOST_COUNTED, type Queue } from "@/lib/helpdesk/inbox/wire";
import { useAttention } from "./use-attention";

export const shortCount = (count: number) => (count < MOST_COUNTED ? String(count) : `${MOST_COUNTED - 1}+`);

function notify(text: string, tag: string, onClick: () => void): void {
  if (!("Notification" in window) || Notification.permission !== "granted") return;
  try {
    // Tabs that raise the same tag show one notification between them.
    const notification = new Notification(text, { tag });
    notification.onclick = () => {
      window.focus();
      notification.close();
      onClick();
    };
  } catch {
    // Chrome on Android allows notifications only from a service worker.
  }
}

export function AttentionBadge({ queues }: { queues: { name: Queue; href: string; notice: string }[] }) {
  const attention = useAttention();
  const router = useRouter();
  const heard = useRef(new Map<Queue, number>());

  useEffect(() => {
    if (!attention) return;
    for (const { name, href, notice } of queues) {
      const { latest } = attention[name];
      // What was already waiting when the page opened is no news.
      const before = heard.current.get(name) ?? latest;
      heard.current.set(name, Math.max(before, latest));
      const isWatching = name === "mine" && document.hasFocus();
      if (latest > before && !isWatching) notify(notice, `${name}:${latest}`, () => router.push(href));
    }
  }, [attention, queues, router]);

  const count = queues.reduce((total, { name }) => total + (attention?.[name].count ?? 0), 0);
  if (count === 0) return null;
  return (
    <Badge tone="info" className="tabular-nums">
      {shortCount(count)}
    </Badge>
  );
}
