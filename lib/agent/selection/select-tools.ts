import type { Shop } from "@/lib/domain/settings";
import type { Knowledge } from "@/lib/services";
import type { Tool } from "@/lib/tools/define";
import { callsIn } from "../outcomes";
import type { StoredPart, StoredToolPart } from "../wire";
import { plainlyAskedFor, type Said, type Weights, weighIntents } from "./intent";
import { weighProgress } from "./progress";

const ALL_UP_TO = 10;
const GROUPS_UP_TO = 30;
const RETRIEVAL_UP_TO = 100;
const MOST_SHOWN = 8;
const MOST_DOMAINS = 3;

type Catalogue = {
  knowledge: Pick<Knowledge, "rankTools">;
  shop: Shop;
  /** Already narrowed to what the caller may use and the store can do. */
  tools: readonly Tool[];
  signal?: AbortSignal;
};

/** The tools to show at a step, given the answer so far. */
type Selector = (parts: readonly StoredPart[]) => readonly Tool[];

const mostWanted = (weights: Weights) =>
  [...weights].sort(([, one], [, other]) => other - one).map(([tool]) => tool);

/** Each outside server is a domain, and so is each group of our own tools. */
function inLikeliestDomains(intents: Weights): Tool[] {
  const domainOf = (tool: Tool) => tool.outside?.serverId ?? tool.group;
  const domains = [...new Set(mostWanted(intents).map(domainOf))].slice(0, MOST_DOMAINS);
  return [...intents.keys()].filter((tool) => domains.includes(domainOf(tool)));
}

/** Adds retrieval over descriptions and example questions, with embeddings where the shop has them. */
async function retrieve({ knowledge, shop, tools, signal }: Catalogue, intents: Weights, query: string) {
  const candidates = tools.length > RETRIEVAL_UP_TO ? inLikeliestDomains(intents) : [...intents.keys()];
  const ranked = await knowledge.rankTools(shop, query, candidates, signal);
  return new Map(ranked.map((tool, rank) => [tool, ((intents.get(tool) ?? 0) + 1 / (rank + 1)) / 2]));
}

/** What `find_tools` found and what a refusal pointed to, latest first. */
function namedInResults(calls: readonly StoredToolPart[]): string[] {
  return calls.toReversed().flatMap(({ toolName, output }) => {
    if (output?.ok === false)
      return output.code === "UNKNOWN_TOOL" ? [] : (output.message.match(/\w+_\w+/g) ?? []);
    if (toolName !== "find_tools" || !output) return [];
    return (output.data as { tools: { name: string }[] }).tools.map(({ name }) => name);
  });
}

/** Chooses by the catalogue's size: all of it, intent groups, retrieval, or domains and then retrieval. */
export async function toolSelector(catalogue: Catalogue, messages: readonly Said[]): Promise<Selector> {
  const { tools } = catalogue;
  const question = messages.at(-1);
  if (tools.length <= ALL_UP_TO || !question) return () => tools;

  const general = tools.filter(({ group }) => group === "general");
  const others = tools.filter(({ group }) => group !== "general");
  const intents = weighIntents(others, messages);
  const wanted = tools.length <= GROUPS_UP_TO ? intents : await retrieve(catalogue, intents, question.text);
  const asked = plainlyAskedFor(others, question);
  const earlierCalls = messages.flatMap(({ parts }) => callsIn(parts));

  return (parts) => {
    const calls = callsIn(parts);
    const found = namedInResults(calls).flatMap((name) => others.filter((tool) => tool.name === name));
    const likely = mostWanted(weighProgress(wanted, messages, [...earlierCalls, ...calls]));
    const chosen = new Set([...new Set([...general, ...found, ...asked, ...likely])].slice(0, MOST_SHOWN));
    // A fixed order, so that the same choice makes the same prompt and the provider's cache holds.
    return [...general, ...others].filter((tool) => chosen.has(tool));
  };
}
