import { createTranslator } from "next-intl";
import type { Locale } from "@/lib/domain/locale";
import { formatMoney } from "@/lib/domain/money";
import { REFUND_REASONS } from "@/lib/domain/reasons";
import type { Shop } from "@/lib/domain/settings";
import english from "@/messages/en/knowledge.json" with { type: "json" };
import chinese from "@/messages/zh/knowledge.json" with { type: "json" };
import { conceptsIn } from "./routing/intents";

export const REFUND_POLICY_ID = "refund-policy";

const TEXTS: Record<Locale, typeof english.policy> = { en: english.policy, zh: chinese.policy };
const textsIn = (locale: Locale) => createTranslator({ locale, messages: TEXTS[locale] });

/** The rules that the guard enforces, as a Markdown article. It is written afresh from the settings each time. */
export function refundPolicy(
  { currency, settings }: Shop,
  locale: Locale,
): { id: string; title: string; body: string } {
  const t = textsIn(locale);
  const { rules, limits } = settings;
  const money = limits.money[currency];
  const amount = (minorUnits: number) => formatMoney(minorUnits, currency, locale);
  const reasons = rules.refundWithoutReturn.map((reason) => t(`reasons.${reason}`));
  const isAlwaysKept = new Set(reasons).size > REFUND_REASONS.length;

  const points = [
    t("window", { days: rules.refundWindowDays }),
    isAlwaysKept && t("keepAlways"),
    !isAlwaysKept &&
      reasons.length > 0 &&
      t("keepWhen", { reasons: new Intl.ListFormat(locale, { type: "disjunction" }).format(reasons) }),
    reasons.length === 0 && t("keepNever"),
    t("unshipped"),
    t(rules.refundToOtherMethods ? "toMethodOrGiftCard" : "toMethod"),
    money ? t("approvalAbove", { amount: amount(money.approvalAbove) }) : t("approvalAlways"),
    money && t("largest", { amount: amount(money.largestPayout) }),
  ];
  return {
    id: REFUND_POLICY_ID,
    title: t("title"),
    body: points
      .filter(Boolean)
      .map((point) => `- ${point}`)
      .join("\n"),
  };
}

export function isAboutRefundRules(question: string): boolean {
  const concepts = conceptsIn(question);
  if (concepts.has("refund") || concepts.has("return") || concepts.has("exchange")) return true;
  return concepts.has("cancel") && (concepts.has("order") || concepts.has("policy"));
}

const SENTENCE = /[^.!?。！？\n]+[.!?。！？]?/g;
const DAYS = /(?<![\d-–])(\d{1,3})[ -]?(?:calendar )?(?:days?\b|[天日])/i;
const SENDING_BACK = /\b(?:return|refund|exchange|money.back)|退货|退款|换货|退换|无理由/i;
/** How long the money or the parcel takes is another matter than how long one may ask. */
const OTHER_PERIOD =
  /\b(?:process|issued|appear|reach|take|bank|label|warranty|guarantee[ds] against)|到账|处理|保修|质保/i;

function statesOtherWindow(sentence: string, shop: Shop): boolean {
  const days = DAYS.exec(sentence)?.[1];
  if (!days || Number(days) === shop.settings.rules.refundWindowDays) return false;
  return SENDING_BACK.test(sentence) && !OTHER_PERIOD.test(sentence);
}

/** Whether an imported text promises another refund window than the one enforced. */
export function contradictsWindow(text: string, shop: Shop): boolean {
  return (text.match(SENTENCE) ?? []).some((sentence) => statesOtherWindow(sentence, shop));
}

/** The text with each such promise replaced by the enforced rule. */
export function withEnforcedWindow(text: string, shop: Shop, locale: Locale): string {
  const rule = () => textsIn(locale)("window", { days: shop.settings.rules.refundWindowDays });
  return text.replace(SENTENCE, (sentence) =>
    statesOtherWindow(sentence, shop) ? `${/^[\s*-]*\s/.exec(sentence)?.[0] ?? ""}${rule()}` : sentence,
  );
}
