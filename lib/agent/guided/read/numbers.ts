import { normalizeOrderNumber } from "@/lib/domain/order-number";

const TICKET = /(?<![a-z\d])t[- ]?(\d{3,})(?![a-z\d])/i;

const MONEY_OR_MEASURE =
  /[$€£¥]\s?[\d,.]+|(?<!\d)\d+\.\d+|(?<![\da-z])\d[\d,]{0,12}\s?(?:(?:dollars?|euros?|pounds?|bucks|usd|eur|days?|ml|cm|mm|kg|g)\b|[元块克天年]|毫升)/gi;
const YEAR_OR_SHARE =
  /\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]* (?:\d\d?,? )?20\d\d\b|\b20\d\d[-/]\d\d?[-/]\d\d?\b|\b\d+%/gi;
const EMAIL_OR_LINK = /\S{1,64}@\S+|https?:\S+|\[card ending \d+\]/gi;

/** Surest first: "#1001" or "A1001", then "A 1001", then "order 12", then any long number. */
const ORDER_NUMBERS = [
  /#\s?((?:[a-z] (?=\d))?[a-z\d-]{0,30}\d[a-z\d]*(?:-[a-z\d]+)*)/i,
  /(?<![a-z\d-])(?:order(?=\d))?([a-z]{1,6}-?\d{3,}[a-z\d]*(?:-[a-z\d]+)*)/i,
  /(?<![A-Za-z\d'’])((?!(?:ID|NO|MY|IS|OF|ON|IN|TO|FOR|THE) )(?:[A-Z]{1,3}|[a-z]) \d{3,})(?![A-Za-z\d])/,
  /(?:\border|\bpurchase|订单|单号)(?:\s|number|no\.?|id|is|号|是|:){0,8}(\d{2,}(?:-[a-z\d]+)*)/i,
  /(?<![a-z\d])(\d{4,}(?:-[a-z\d]+)*)(?![a-z\d])/i,
];

export function findTicketId(text: string): string | undefined {
  const digits = TICKET.exec(text.normalize("NFKC"))?.[1];
  return digits && `T-${digits}`;
}

/** An order number as people type it, and the message without it. */
export function findOrderNumber(text: string): { number?: string; rest: string } {
  const rest = text
    .normalize("NFKC")
    .replace(EMAIL_OR_LINK, " ")
    .replace(MONEY_OR_MEASURE, " ")
    .replace(YEAR_OR_SHARE, " ");
  for (const pattern of ORDER_NUMBERS) {
    const typed = pattern.exec(rest)?.[1];
    if (typed) return { number: normalizeOrderNumber(typed).slice(0, 64), rest: rest.replace(typed, " ") };
  }
  return { rest };
}

const COUNTS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
const CHINESE_COUNTS = [..."一二三四五六七八九十"];
const MEASURE_WORDS = /[个件只条盒罐包袋套把双本瓶张台饼份支]/;

/** The quantity that a word states. A Chinese numeral needs its measure word: 一下 counts nothing. */
export function quantityAt(words: readonly string[], at: number): number | undefined {
  const word = words[at] ?? "";
  if (/^[1-9]\d?$/.test(word)) return Number(word);
  // "The blue one" names a thing and counts nothing.
  if (
    word === "one" &&
    ["the", "this", "that"].some((article) => words.slice(Math.max(0, at - 2), at).includes(article))
  ) {
    return undefined;
  }
  if (COUNTS.includes(word)) return COUNTS.indexOf(word) + 1;
  if (!MEASURE_WORDS.test(words[at + 1] ?? "")) return undefined;
  return word === "两" ? 2 : CHINESE_COUNTS.indexOf(word) + 1 || undefined;
}

const ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];

/** The place in a list, from 0, when the whole message is "2", "the second one" or "第二个". */
export function findPlace(text: string): number | undefined {
  const bare = text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\b(?:the|one|please)\b|[第个单\s.。!]/g, "");
  if (/^[1-9]$/.test(bare)) return Number(bare) - 1;
  const place = Math.max(ORDINALS.indexOf(bare), CHINESE_COUNTS.indexOf(bare));
  return place < 0 ? undefined : place;
}
