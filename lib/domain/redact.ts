const DIGIT = "[0-9０-９]";

// A card number starts with 2 to 6. Digits after "#" or inside a longer token are an order or tracking number.
const CARD = new RegExp(
  `(?<![\\w#０-９-])[2-6２-６](?:[ .\\u00a0\\u3000-]?${DIGIT}){12,18}(?![\\w０-９])`,
  "g",
);
const CHINESE_ID = /(?<![\w#])\d{6}(?:19|20)\d{2}(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])\d{3}[\dXx](?!\w)/g;
const US_SSN = /(?<![\w#-])(?!000|666|9)\d{3}[- ](?!00)\d{2}[- ](?!0000)\d{4}(?![\w-])/g;
const UK_NINO = /\b[A-CEGHJ-PR-TW-Z]{2} ?\d{2} ?\d{2} ?\d{2} ?[A-D]\b/g;
const KEYS = [
  /-----BEGIN [A-Z ]*PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)/g,
  /\b(?:sk|rk|whsec|shpat|shpss|shpca|ck|cs|ghp|gho|github_pat|xox[abpr])[-_][\w-]{16,}/g,
  /\b(?:AKIA[0-9A-Z]{16}|AIza[\w-]{35})\b/g,
  /\beyJ[\w-]{8,2000}\.[\w-]{8,4000}\.[\w-]{8,}/g,
  /(?<=\bBearer )[\w.~+/-]{16,}=*/g,
];
// "My password is wrong" must survive, so after "is" the value needs a digit or a symbol.
const NAMED_SECRET =
  /((?:\b(?:password|passcode|api key)|密码)\s{0,3}(?:[:=：]|(?:is|是|为)(?=\s{0,3}[!-~]{0,60}[\d@#$%^&*_]))\s{0,3})[!-~]{4,}/gi;
const SECURITY_CODE = /((?:\b(?:cvv2?|cvc|security code)|安全码)\s{0,3}(?:[:=：]|is|是)?\s{0,3})\d{3,4}\b/gi;

function passesLuhn(digits: string): boolean {
  const total = [...digits].reverse().reduce((running, digit, index) => {
    const value = Number(digit) * (index % 2 ? 2 : 1);
    return running + (value > 9 ? value - 9 : value);
  }, 0);
  return total % 10 === 0;
}

/** The match may have run on into an expiry date or a code, so each shorter run of groups is tried too. */
function redactCard(match: string): string {
  const groups = match.split(/(?=[^0-9０-９])/);
  for (let count = groups.length; count > 0; count--) {
    const digits = groups.slice(0, count).join("").normalize("NFKC").replace(/\D/g, "");
    if (digits.length >= 13 && passesLuhn(digits)) {
      return `[card ending ${digits.slice(-4)}]${groups.slice(count).join("")}`;
    }
  }
  return match;
}

/** Takes card numbers, national ids and secrets out of text before a model, the database or a log gets it. */
export function redact(text: string): string {
  return KEYS.reduce((rest, pattern) => rest.replace(pattern, "[secret]"), text)
    .replace(NAMED_SECRET, "$1[secret]")
    .replace(SECURITY_CODE, "$1[secret]")
    .replace(CHINESE_ID, "[national id]")
    .replace(CARD, redactCard)
    .replace(US_SSN, "[national id]")
    .replace(UK_NINO, "[national id]");
}
