import { z } from "zod";
import { fail } from "@/lib/domain/result";
import type { Tool } from "@/lib/tools/define";
import { readLines } from "../lines";

/** Tools that have only a name and a description, as an outside MCP server's do. They are ranked and never run. */
export async function readOutsideTools(path: string): Promise<Tool[]> {
  const described = await readLines(path, z.object({ name: z.string(), description: z.string() }));
  return described.map((tool) => ({
    ...tool,
    version: 1,
    risk: "L1",
    scope: "help:read",
    group: "support",
    outside: { serverId: "evaluation", callsPerMinute: 1 },
    input: z.strictObject({}),
    output: z.never(),
    read: async () => fail("NOT_SUPPORTED"),
  }));
}
