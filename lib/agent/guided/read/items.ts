import { sum } from "@/lib/domain/money";
import type { Variant } from "@/lib/domain/order";
import { type Concept, findConcepts } from "@/lib/knowledge/text/concepts";
import { isCjk, isFunctionWord, isNumber, splitWords, stem } from "@/lib/knowledge/text/words";
import type { OrderView } from "@/lib/tools/shared/order-view";
import type { ChosenItem } from "../prompt";
import { findOrderNumber, quantityAt } from "./numbers";

type Line = OrderView["lines"][number];

/** Words of the request itself, which name no item even if a title holds them. */
const REQUEST_WORDS: Concept[] = [
  "refund",
  "return",
  "exchange",
  "cancel",
  "order",
  "item",
  "gift_card",
  "card",
  "size",
];
const ONLY_SOME = /\b(?:part|partial|partly|some|only|one of|an item)\b|部分|其中|只退|只换/i;
const EXCLUDES = /\b(?:except|keep|keeping|apart from|but not|other than)\b|除了|留[下着]|保留/i;
const EVERYTHING = /\b(?:all|everything|whole|entire|both)\b|全部|所有|整[个单]|都[退换]/i;
const ALL_AS_IDIOM =
  /\b(?:at|after|above|first of|is|was|(?:it|that)['’]?s) all\b|\ball (?:over|right|along|day|the time)\b/gi;
const QUANTITY_REACH = 5;

function wordsOf(text: string): string[] {
  const words = splitWords(findOrderNumber(text).rest);
  for (const { concept, start, end } of findConcepts(words.map(stem))) {
    if (REQUEST_WORDS.includes(concept)) words.fill("the", start, end);
  }
  return words;
}

/** Where a message's words name something. In Chinese that takes two characters, or the name's last. */
function placesOf(name: string, words: readonly string[]): number[] {
  const named = splitWords(name).filter((word) => !isFunctionWord(word) && !isNumber(word));
  const joined = named.join("");
  const stems = named.map(stem);
  return words.flatMap((word, at) => {
    if (!isCjk(word)) return word.length > 1 && stems.includes(stem(word)) ? at : [];
    const pairs = [`${words[at - 1]}${word}`, `${word}${words[at + 1]}`];
    return word === named.at(-1) || pairs.some((pair) => joined.includes(pair)) ? at : [];
  });
}

/** How many words of the message name it. */
export function countMentions(name: string, text: string): number {
  return placesOf(name, splitWords(text)).length;
}

/** The orders whose items the message names best; none if it names no item. */
export function findOrdersByItem(orders: readonly OrderView[], text: string): OrderView[] {
  const words = wordsOf(text);
  const fits = orders.map(({ lines }) =>
    Math.max(0, ...lines.map(({ title }) => placesOf(title, words).length)),
  );
  const best = Math.max(1, ...fits);
  return orders.filter((_, at) => fits[at] === best);
}

function statedQuantity(places: number[], words: readonly string[], from: number, alone: boolean) {
  const first = places[0] ?? 0;
  const nearby = words
    .map((_, at) => at)
    .filter((at) => alone || (at >= from && at < first && first - at <= QUANTITY_REACH));
  return nearby.map((at) => quantityAt(words, at)).findLast((quantity) => quantity !== undefined);
}

/** `all` and `unsaid` name no item; `unclear` speaks of some items without making plain which. */
export function findItems(lines: readonly Line[], text: string): ChosenItem[] | "all" | "unclear" | "unsaid" {
  if (EXCLUDES.test(text)) return "unclear";
  // "Arrived 3 days ago" counts no items.
  const words = wordsOf(
    text.replace(/\b\w+ (?:days?|weeks?|months?|hours?|times)\b|.个(?:月|星期|小时)/gi, " "),
  );
  const found = lines
    .map((line) => ({
      line,
      places: [...new Set([line.title, line.variant ?? ""].flatMap((name) => placesOf(name, words)))].sort(
        (one, other) => one - other,
      ),
    }))
    .filter(({ places }) => places.length > 0);
  const isWithin = (inner: number[], outer: number[]) => inner.every((place) => outer.includes(place));
  // "The blue mug" fits the green mug too, but less well.
  const named = found
    .filter(
      ({ places }) =>
        !found.some((other) => other.places.length > places.length && isWithin(places, other.places)),
    )
    .sort((one, other) => (one.places[0] ?? 0) - (other.places[0] ?? 0));
  if (named.some((one) => named.some((other) => other !== one && isWithin(one.places, other.places))))
    return "unclear";

  const saysAll = EVERYTHING.test(text.replace(ALL_AS_IDIOM, " "));
  if (named.length > 0) {
    const alone = named.length === 1;
    return named.map(({ line, places }, at) => {
      const from = (named[at - 1]?.places.at(-1) ?? -1) + 1;
      const isSingular = places.every((place) => /^[a-z]+[^s]$/.test(words[place] ?? ""));
      const implied = isSingular && !(saysAll && alone) ? 1 : line.quantityLeft;
      return { lineId: line.id, quantity: statedQuantity(places, words, from, alone) ?? implied };
    });
  }
  const quantity = words.map((_, at) => quantityAt(words, at)).find((count) => count !== undefined);
  // A number outweighs "all", unless the two agree.
  if (saysAll && (!quantity || quantity === sum(lines.map(({ quantityLeft }) => quantityLeft)))) return "all";
  const [only] = lines;
  if (quantity && only && lines.length === 1) return [{ lineId: only.id, quantity }];
  return quantity || ONLY_SOME.test(text) ? "unclear" : "unsaid";
}

/** "Swap the blue mug for a green one" names what is held, then what is wanted. */
export function splitSwap(text: string): { held: string; wanted: string } {
  // "I'd rather have the mugs in sage" has no such joint: the version that it names is the wanted one.
  if (/\brather\b|\bmake .{1,60} instead\b/i.test(text)) return { held: text, wanted: text };
  const cut = [
    ...text.matchAll(/\b(?:for|to|into)\b(?! (?:order|exchange|swap|change|replace))|[换改][成为]|换一?个/gi),
  ].at(-1);
  return cut
    ? { held: text.slice(0, cut.index), wanted: text.slice(cut.index + cut[0].length) }
    : { held: text, wanted: "" };
}

/** The variant that differs from the present one in just the options that the message names. */
export function findVariant(variants: readonly Variant[], present: Variant | undefined, wanted: string) {
  const words = ` ${splitWords(wanted).join(" ")} `;
  const isNamed = (value: string) => words.includes(` ${splitWords(value).join(" ")} `);
  const named = new Set(
    variants.flatMap(({ options }) =>
      Object.entries(options).flatMap(([option, value]) => (isNamed(value) ? option : [])),
    ),
  );
  const fitting = variants.filter(({ options }) =>
    Object.entries(options).every(([option, value]) =>
      named.has(option) ? isNamed(value) : value === present?.options[option],
    ),
  );
  return named.size > 0 && fitting.length === 1 ? fitting[0] : undefined;
}
