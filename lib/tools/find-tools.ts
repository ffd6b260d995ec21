import { z } from "zod";
import { ok } from "@/lib/domain/result";
import { defineRead } from "./define";

export const findTools = defineRead({
  name: "find_tools",
  version: 1,
  risk: "L1",
  scope: "help:read",
  group: "general",
  onlyIn: "chat",
  description:
    "Finds more tools and makes them available at the next step. Use it when none of the listed tools fits the request, before saying that something cannot be done. Not for help articles (search_policy).",
  input: z.strictObject({
    query: z.string().trim().min(1).max(500).describe("What needs doing, or a tool's name"),
  }),
  output: z.object({ tools: z.array(z.object({ name: z.string(), description: z.string() })) }),
  read: async ({ query }, context) => ok({ tools: await context.findTools(query) }),
});
