"use client";

import { BellPlus } from "lucide-react";
import { useTranslations } from "next-intl";
import { useEffect, useState } from "react";
import { Button } from "@/components/ui/button";
import { toast } from "@/components/ui/toast";

/** Browsers ask for the permission only after a click. The button goes once they have an answer. */
export function NotificationsButton() {
  const t = useTranslations("inbox.browser");
  const [canAsk, setCanAsk] = useState(false);
  useEffect(() => setCanAsk("Notification" in window && Notification.permission === "default"), []);

  async function ask() {
    const permission = await Notification.requestPermission();
    setCanAsk(permission === "default");
    if (permission !== "default") toast(t(permission));
  }

  if (!canAsk) return null;
  return (
    <Button variant="ghost" size="sm" onClick={ask}>
      <BellPlus />
      {t("ask")}
    </Button>
  );
}
