import type { Locale } from "@/lib/domain/locale";
import { scoreTools } from "@/lib/knowledge/route";
import {
  conceptsIn,
  guessIntents,
  isIntent,
  isSmallTalk,
  type SmallTalk,
} from "@/lib/knowledge/routing/intents";
import { isCjk, isNumber, splitWords } from "@/lib/knowledge/text/words";
import type { Tool } from "@/lib/tools/define";
import type { GuidedInput } from "./dialogue";
import type { Prompt, Request } from "./prompt";
import { findAddress } from "./read/address";
import { findChoice, readControl } from "./read/answers";
import { findOrderNumber, findTicketId } from "./read/numbers";
import { findReason } from "./read/reason";

export type Meaning =
  /** `continues` marks an answer to the last question, which leaves the dialogue's language as it was. */
  | { kind: "request"; request: Request; continues?: true }
  | { kind: "small_talk"; talk: SmallTalk }
  | { kind: "unsure"; said: string; candidates: Request[] };

const SURE_ENOUGH = 0.4;
/** Leaving a question unanswered takes more certainty than starting afresh. */
const SURE_OF_NEW_SUBJECT = 0.6;
const WORTH_OFFERING = 0.12;
const MOST_CANDIDATES = 3;
/** A longer message under an open text box is its answer, whatever it speaks of. */
const MOST_WORDS_OF_NEW_SUBJECT = 9;
const MOST_CHARACTERS_KEPT = 2_000;

const TICKET_TOOLS = ["get_ticket", "add_ticket_note"];
/** Naming a thing or a number, as an answer does, looks like these to the classifier. */
const LOOK_UPS = ["get_order", "list_orders", "get_product", "search_products", "get_profile"];
const ACTIONS =
  "refund return exchange cancel change invoice person complaint ticket policy track status".split(" ");
const ASKS = /[?？]|\b(?:where|wheres|when|what|status|track|show|do you)\b|哪|什么|物流|查|吗/i;

/** Cuts between characters: half of an emoji cannot be stored. */
const shortened = (text: string) => [...text].slice(0, MOST_CHARACTERS_KEPT).join("");

/** The language that the customer writes in, if the message shows it. */
export function languageOf(text: string): Locale | undefined {
  const words = splitWords(findOrderNumber(text).rest).filter((word) => !isNumber(word) && word !== "ok");
  const chinese = words.filter(isCjk).length;
  if (words.length === 0) return undefined;
  // A Chinese word has about two characters.
  return chinese / 2 >= words.length - chinese || (chinese > 0 && isCjk(words[0] ?? "")) ? "zh" : "en";
}

function requestFor(tool: string, text: string): Request {
  const said = shortened(text);
  if (TICKET_TOOLS.includes(tool)) return { tool, said, ticketId: findTicketId(text) };
  // A house number or a postcode is no order number.
  const street = tool.endsWith("_address") ? findAddress(text)?.line1 : undefined;
  const beforeAddress = street ? text.normalize("NFKC").split(street)[0] : text;
  return { tool, said, order: findOrderNumber(beforeAddress ?? text).number, reason: findReason(said) };
}

/** The tools that guided mode can start, likeliest first. */
export function rankForGuidedMode(text: string, tools: readonly Tool[]) {
  return scoreTools(
    text,
    tools.filter(({ name, outside }) => outside || isIntent(name)),
  ).map(({ tool, score }) => ({ tool: tool.name, score }));
}

/** A typed answer to the last question. */
function readAnswer({ control, waiting }: Prompt, text: string): Request | undefined {
  if (!waiting) return undefined;
  const { request, asked } = waiting;
  const said = `${shortened(request.said)}\n${shortened(text)}`;
  const reason = findReason(text) ?? request.reason;
  if (asked === "order") return { ...request, said, reason, order: findOrderNumber(text).number };
  if (asked === "items") return { ...request, said: shortened(text), reason };
  if (control?.kind === "list") return findChoice(control.choices, text)?.next ?? request;
  const [field, ...others] =
    control?.kind === "form" ? control.fields.filter(({ required }) => required) : [];
  return field && others.length === 0 ? { ...request, fields: { [field.name]: text } } : { ...request, said };
}

function changesSubject(
  { waiting, control }: Prompt,
  best: { tool: string; score: number },
  text: string,
): boolean {
  if (best.score < (ASKS.test(text) ? SURE_ENOUGH : SURE_OF_NEW_SUBJECT)) return false;
  if (best.tool === waiting?.request.tool) {
    return waiting.asked !== "order" && findOrderNumber(text).number !== undefined && !findAddress(text);
  }
  if (LOOK_UPS.includes(best.tool) && !ASKS.test(text)) return false;
  // "It was broken" gives a reason, and "the blue one" an answer: neither names anything to do.
  if (!ASKS.test(text) && ![...conceptsIn(text)].some((concept) => ACTIONS.includes(concept))) return false;
  const isOpenText = control?.kind === "form" && control.fields.some(({ multiline }) => multiline);
  return !isOpenText || splitWords(text).length <= MOST_WORDS_OF_NEW_SUBJECT;
}

/** Decides what a message is: an answer, a new request, small talk, or too unclear to act on. */
export function understand({ text, tools, previousPrompt: prompt }: GuidedInput): Meaning {
  const chosen = prompt && readControl(prompt, text);
  if (chosen) return { kind: "request", request: chosen, continues: true };

  const [guess] = guessIntents(text);
  const sure = guess && guess.probability >= SURE_ENOUGH ? guess.intent : undefined;
  const hasNumber = findOrderNumber(text).number !== undefined;
  if (sure && isSmallTalk(sure) && !hasNumber) {
    const accepted = sure === "yes" && prompt?.suggested ? prompt.buttons[0] : undefined;
    return accepted
      ? { kind: "request", request: accepted.next, continues: true }
      : { kind: "small_talk", talk: sure };
  }

  const ranked = rankForGuidedMode(text, tools);
  const best = ranked[0] ?? { tool: "", score: 0 };
  const answer = prompt && !changesSubject(prompt, best, text) ? readAnswer(prompt, text) : undefined;
  if (answer) return { kind: "request", request: answer, continues: true };

  if (best.score >= SURE_ENOUGH) return { kind: "request", request: requestFor(best.tool, text) };
  // A plain wish for something that the shop has switched off deserves a plain answer.
  const isSwitchedOff = sure && !isSmallTalk(sure) && !tools.some(({ name }) => name === sure);
  if (isSwitchedOff) return { kind: "request", request: requestFor(sure, text) };
  const candidates = ranked.filter(({ score }) => score >= WORTH_OFFERING).slice(0, MOST_CANDIDATES);
  return {
    kind: "unsure",
    said: shortened(text),
    candidates: candidates.map(({ tool }) => requestFor(tool, text)),
  };
}
