"use client";

import { Copy } from "lucide-react";
import { useTranslations } from "next-intl";
import { useRef } from "react";
import { Button } from "@/components/ui/button";
import { toast } from "@/components/ui/toast";

export function Copyable({ text }: { text: string }) {
  const t = useTranslations("common");
  const code = useRef<HTMLElement>(null);

  async function copy() {
    if (code.current) getSelection()?.selectAllChildren(code.current);
    // Plain HTTP has no clipboard, and there the selection is all that can be offered.
    if (!isSecureContext) return;
    await navigator.clipboard.writeText(text);
    toast(t("copied"));
  }

  return (
    <div className="flex items-start gap-2 rounded-lg border bg-canvas py-1 pr-1 pl-3">
      <code ref={code} className="wrap-anywhere min-w-0 flex-1 py-1.5 font-mono text-xs leading-5">
        {text}
      </code>
      <Button variant="ghost" size="icon-sm" aria-label={t("copy")} onClick={copy}>
        <Copy />
      </Button>
    </div>
  );
}
