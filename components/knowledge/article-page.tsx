import { useTranslations } from "next-intl";
import { Markdown } from "@/components/chat/markdown";
import { Preferences } from "@/components/preferences";
import { accentStyle } from "@/components/theme";
import { Time } from "@/components/time";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { Shop } from "@/lib/domain/settings";
import { articlePath } from "@/lib/knowledge/articles";
import { contradictsWindow, REFUND_POLICY_ID } from "@/lib/knowledge/refund-policy";

type Props = { shop: Shop; article: { title: string; body: string; updatedAt?: Date } };

/** What a citation leads to. Anyone may read it. */
export function ArticlePage({ shop, article: { title, body, updatedAt } }: Props) {
  const t = useTranslations("knowledge");
  return (
    <div style={accentStyle(shop.settings.look.accent)} className="min-h-dvh bg-canvas">
      <header className="border-b bg-background">
        <div className="mx-auto flex h-14 max-w-2xl items-center justify-between gap-3 px-4">
          <p className="truncate font-semibold">{t("article.help", { shop: shop.name })}</p>
          <Preferences />
        </div>
      </header>
      <main className="mx-auto grid max-w-2xl grid-cols-1 gap-4 px-4 py-8">
        <article className="grid grid-cols-1 gap-4 rounded-xl border bg-card p-5 sm:p-8">
          <div className="grid gap-1">
            <h1 className="wrap-anywhere font-semibold text-2xl tracking-tight">{title}</h1>
            <p className="text-muted-foreground text-xs">
              {updatedAt ? (
                <>
                  {t("article.updated")} <Time value={updatedAt.toISOString()} format="date" />
                </>
              ) : (
                t("article.enforced")
              )}
            </p>
          </div>
          {contradictsWindow(`${title}\n${body}`, shop) && (
            <Notice tone="warning">
              {t("policy.window", { days: shop.settings.rules.refundWindowDays })}{" "}
              <a href={articlePath(shop, REFUND_POLICY_ID)} className="underline">
                {t("article.policyApplies")}
              </a>
            </Notice>
          )}
          <div className="text-[15px] leading-7">
            <Markdown origins={shop.settings.origins}>{body}</Markdown>
          </div>
        </article>
        <div className="flex flex-wrap items-center justify-between gap-3 px-1">
          <p className="text-muted-foreground">{t("article.stillStuck")}</p>
          <Button asChild>
            <a href={`/chat?shop=${encodeURIComponent(shop.slug)}`}>{t("article.chat")}</a>
          </Button>
        </div>
      </main>
    </div>
  );
}
