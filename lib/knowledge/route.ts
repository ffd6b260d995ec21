import type { Tool } from "@/lib/tools/define";

const wordsOf = (text: string) => new Set(text.toLowerCase().match(/[a-z]{3,}|\p{Script=Han}/gu));

/** The same tools, best match first. It needs no model. */
export function rankToolsByText(text: string, tools: readonly Tool[]): Tool[] {
  const asked = [...wordsOf(text)];
  const shared = (other: string) => asked.filter((word) => wordsOf(other).has(word)).length;
  const score = (tool: Tool) =>
    3 * shared(tool.name) + Math.max(...[tool.description, ...(tool.examples ?? [])].map(shared));
  return tools.toSorted((one, other) => score(other) - score(one));
}
