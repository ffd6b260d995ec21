import type { Shop } from "@/lib/domain/settings";
import type { Message } from "@/lib/helpdesk/transcript";
import { rankToolsByText } from "@/lib/knowledge/route";
import type { Knowledge } from "@/lib/services";
import type { Tool } from "@/lib/tools/define";
import { callsIn } from "./outcomes";
import type { StoredPart } from "./wire";

const SHOW_ALL_UP_TO = 10;
const MOST_SHOWN = 8;

export async function toolSelector(
  _knowledge: Knowledge,
  _shop: Shop,
  tools: readonly Tool[],
  messages: readonly Message[],
  _signal: AbortSignal,
) {
  const general = tools.filter(({ group }) => group === "general");
  const rest = tools.filter(({ group }) => group !== "general");
  const ranked = rankToolsByText(messages.at(-1)?.text ?? "", rest);
  return (parts: readonly StoredPart[]): readonly Tool[] => {
    if (tools.length <= SHOW_ALL_UP_TO) return tools;
    const search = callsIn(parts).findLast(({ toolName }) => toolName === "find_tools")?.output;
    const names = search?.ok ? (search.data as { tools: Tool[] }).tools.map(({ name }) => name) : [];
    const found = names.flatMap((name) => rest.filter((tool) => tool.name === name));
    const shown = [...new Set([...general, ...found, ...ranked])].slice(0, MOST_SHOWN);
    return tools.filter((tool) => shown.includes(tool));
  };
}
