import { z } from "zod";
import { ok } from "@/lib/domain/result";
import { defineWrite } from "./define";
import { freeText } from "./shared/fields";

export const HANDOFF_REASONS = [
  "customer_request",
  "complaint",
  "cannot_help",
  "not_permitted",
  "repeated_failures",
] as const;

export const handoffToHuman = defineWrite({
  name: "handoff_to_human",
  version: 1,
  risk: "L2",
  card: false,
  essential: true,
  undo: "Staff hand the conversation back.",
  scope: "help:write",
  group: "general",
  description:
    "Puts the conversation in the team's queue, after which you stop answering. Use it when the customer asks for a person, is upset, or needs something that no tool can do. Not for a request that another tool handles. Never promise a person without calling it.",
  examples: ["Talk to a person", "I want a human agent", "This is unacceptable", "转人工", "我要找人工客服"],
  input: z.strictObject({
    summary: freeText(2_000).describe("For the colleague: what the customer wants and what was tried"),
    reason: z.enum(HANDOFF_REASONS).nullish(),
  }),
  plan: async ({ summary, reason }, { conversationId }) =>
    ok({
      quote: { action: "handoff" },
      steps: [
        { system: "desk", command: { kind: "handoff", reason: reason ?? "customer_request", summary } },
      ],
      businessKey: conversationId,
    }),
});
