import synonyms from "./synonyms.json" with { type: "json" };
import { splitWords, stem } from "./words";

export type Concept = keyof typeof synonyms;

/** The words from `start` up to, but not including, `end` express the concept. */
export type Mention = { concept: Concept; start: number; end: number };

type Node = { concepts: Concept[]; next: Map<string, Node> };

const root: Node = { concepts: [], next: new Map() };
for (const [concept, phrases] of Object.entries(synonyms) as [Concept, string][]) {
  for (const phrase of phrases.split(", ")) {
    let node = root;
    for (const word of splitWords(phrase).map(stem)) {
      const child = node.next.get(word) ?? { concepts: [], next: new Map() };
      node.next.set(word, child);
      node = child;
    }
    if (!node.concepts.includes(concept)) node.concepts.push(concept);
  }
}

export const SYNONYM_WORDS: readonly string[] = splitWords(Object.values(synonyms).join(" "));

/** The longest phrase wins, so "exchange rate" is about currency and not about exchanges. */
export function findConcepts(stems: readonly string[]): Mention[] {
  const mentions: Mention[] = [];
  for (let start = 0; start < stems.length; ) {
    let longest = { concepts: [] as Concept[], end: start + 1 };
    let node = root.next.get(stems[start] ?? "");
    for (let end = start + 1; node; end++) {
      if (node.concepts.length > 0) longest = { concepts: node.concepts, end };
      node = node.next.get(stems[end] ?? "");
    }
    for (const concept of longest.concepts) mentions.push({ concept, start, end: longest.end });
    start = longest.end;
  }
  return mentions;
}
