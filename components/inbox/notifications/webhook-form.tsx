"use client";

import { useTranslations } from "next-intl";
import { type FormEvent, useState } from "react";
import { saveWebhook, testWebhook } from "@/app/admin/notifications/actions";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { toast } from "@/components/ui/toast";

export function WebhookForm({ savedUrl }: { savedUrl: string | null }) {
  const t = useTranslations("inbox.notifications.webhook");
  const general = useTranslations();
  const [url, setUrl] = useState(savedUrl ?? "");
  const [secret, setSecret] = useState<string | null>(null);
  const [isRefused, setRefused] = useState(false);
  const [pending, setPending] = useState(false);

  async function run(work: () => Promise<void>): Promise<void> {
    setPending(true);
    await work().catch(() => toast(general("inbox.refusal.UNREACHABLE"), { tone: "danger" }));
    setPending(false);
  }

  const save = (wanted: string | null, newSecret = false) =>
    run(async () => {
      const outcome = await saveWebhook({ url: wanted, newSecret });
      setRefused(!outcome.ok);
      if (!outcome.ok) return;
      setUrl(wanted ?? "");
      setSecret(wanted && (outcome.data ?? secret));
      toast(general("common.saved"));
    });

  const test = () =>
    run(async () => {
      const outcome = await testWebhook();
      if (!outcome.ok) return toast(general(`inbox.refusal.${outcome.code}`), { tone: "danger" });
      const { delivered, answer } = outcome.data;
      toast(delivered ? t("delivered") : t("failed", { why: t("answer", { answer }) }), {
        tone: delivered ? "neutral" : "danger",
      });
    });

  function submit(event: FormEvent): void {
    event.preventDefault();
    void save(url.trim());
  }

  return (
    <form onSubmit={submit} className="grid gap-4 rounded-xl border bg-card p-4">
      <Field label={t("url")} error={isRefused && t("badUrl")}>
        <Input
          type="url"
          required
          value={url}
          placeholder="https://"
          onChange={({ target }) => setUrl(target.value)}
        />
      </Field>
      {secret && (
        <Notice tone="info" title={t("secret")}>
          <code className="select-all">{secret}</code>
        </Notice>
      )}
      <div className="flex flex-wrap gap-2">
        <Button type="submit" disabled={pending}>
          {t("save")}
        </Button>
        {savedUrl && (
          <>
            <Button variant="outline" disabled={pending} onClick={test}>
              {t("test")}
            </Button>
            <Button variant="outline" disabled={pending} onClick={() => save(savedUrl, true)}>
              {t("newSecret")}
            </Button>
            <Button variant="ghost" disabled={pending} onClick={() => save(null)}>
              {t("remove")}
            </Button>
          </>
        )}
      </div>
    </form>
  );
}
