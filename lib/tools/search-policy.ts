import { z } from "zod";
import { ok } from "@/lib/domain/result";
import { defineRead } from "./define";

export const searchPolicy = defineRead({
  name: "search_policy",
  version: 1,
  risk: "L1",
  scope: "help:read",
  group: "support",
  description:
    "Searches the shop's help articles and policies: refunds, returns, shipping, payment, warranty. Use it for any general question, and cite the article. Not for a particular order.",
  examples: [
    "What is your refund policy?",
    "Do you ship abroad?",
    "How long does delivery take?",
    "退款政策是什么",
    "运费怎么算",
  ],
  input: z.strictObject({
    query: z.string().trim().min(1).max(500).describe("The customer's question, in their language"),
  }),
  output: z.object({
    articles: z.array(z.object({ id: z.string(), title: z.string(), excerpt: z.string(), url: z.string() })),
  }),
  read: async ({ query }, context) => ok({ articles: await context.searchArticles(query) }),
  forModel: ({ articles }) =>
    articles.length === 0
      ? { articles: [], hint: "No article covers this. Say so, and do not make up a policy." }
      : { articles: articles.slice(0, 3).map(({ title, excerpt, url }) => ({ title, excerpt, url })) },
});
