/** A length of time as a text states it, such as "90-day", "two weeks" or "七天". */
export type Period = { text: string; index: number; days: number };

const NUMBER_WORDS: Record<string, number> = {
  a: 1,
  one: 1,
  two: 2,
  three: 3,
  four: 4,
  five: 5,
  six: 6,
  seven: 7,
  ten: 10,
  twelve: 12,
  fourteen: 14,
  fifteen: 15,
  twenty: 20,
  thirty: 30,
  sixty: 60,
  ninety: 90,
  两: 2,
};
const DAYS_IN: Record<string, number> = { week: 7, month: 30, year: 365, 周: 7, 个月: 30, 年: 365 };

/** Neither the end of a range ("3-5 days") nor a date ("1月5日") is a period. */
const PERIOD = new RegExp(
  `(?<![a-z\\d.–~月至-])(?:[a-z-]{3,12} \\((?=\\d+\\)))?` +
    `(\\d{1,3}|${Object.keys(NUMBER_WORDS).join("|")}|[一二三四五六七八九十]{1,3})\\)?[ -]?` +
    "(?:calendar |business |working |个自然|个工作)?(?:(day|week|month|year)s?\\b|([天日周年]|个月))",
  "gi",
);

function countOf(written: string): number {
  const digit = (character = "") => "一二三四五六七八九".split("").indexOf(character) + 1;
  const [tens, ones] = written.split("十");
  const chinese = ones === undefined ? digit(tens) : 10 * (digit(tens) || 1) + digit(ones);
  return Number(written) || NUMBER_WORDS[written.toLowerCase()] || chinese;
}

export function findPeriods(text: string): Period[] {
  return [...text.matchAll(PERIOD)].map(({ 0: whole, 1: count = "", 2: english, 3: chinese, index }) => ({
    text: whole,
    index,
    days: countOf(count) * (DAYS_IN[english?.toLowerCase() ?? chinese ?? ""] ?? 1),
  }));
}
