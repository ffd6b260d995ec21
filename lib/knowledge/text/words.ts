import { stemmer } from "stemmer";

const CJK = "\\p{Script=Han}\\p{Script=Hiragana}\\p{Script=Katakana}\\p{Script=Hangul}";
const CJK_CHARACTER = new RegExp(`[${CJK}]`, "u");
const WORD = new RegExp(`[${CJK}]|\\p{N}+|(?:(?![${CJK}])[\\p{L}\\p{M}])+`, "gu");

const SHORTHAND = new Map(
  Object.entries({
    u: "you",
    ya: "you",
    ur: "your",
    r: "are",
    y: "why",
    pls: "please",
    plz: "please",
    wanna: "want",
    thx: "thanks",
    ty: "thanks",
    abt: "about",
    acct: "account",
    addr: "address",
    pkg: "package",
    info: "information",
    wat: "what",
    wen: "when",
  }),
);

const FUNCTION_WORDS = new Set([
  ...`a about all also am an and any anything are as at be because been being but by can cant could did
  didnt do does doesnt dont for from had has have havent he hello her here hi his how i id if ill im in
  into is isnt it its ive just kindly know like may me might my no not of on one or our please possible
  really she should so some something tell than thanks that the their them then there these they thing
  this those to too up us very want was we were what whats when where wheres which who will with wont would
  you your yours instead rather still even ever going now`.split(/\s+/),
  ..."的了吗呢吧啊呀哦嘛么我你您他她它们是在有和与或就都也还又很这那哪个些什怎样如何请问想要能可以会把被给让一下不没啥咋得着",
]);

export const isCjk = (word: string) => CJK_CHARACTER.test(word);
export const isNumber = (word: string) => /^\p{N}/u.test(word);

/** Words that say little about a text's subject. */
export const isFunctionWord = (word: string) => FUNCTION_WORDS.has(word);

/** Lower-case words without accents. Chinese has no spaces, so each of its characters counts as a word. */
export function splitWords(text: string): string[] {
  const plain = text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f'’]/g, "")
    .normalize("NFC")
    .toLowerCase();
  return (plain.match(WORD) ?? []).map((word) => SHORTHAND.get(word) ?? word);
}

export function stem(word: string): string {
  return /^[a-z]{3,40}$/.test(word) ? stemmer(word) : word;
}
