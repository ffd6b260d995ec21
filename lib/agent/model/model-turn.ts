import { setTimeout as sleep } from "node:timers/promises";
import { hasScope } from "@/lib/guard/allowlist";
import { toolSelector } from "../selection/select-tools";
import type { Turn } from "../turn";
import { answerToModel, historyToModel, withReasoningField } from "./history";
import { instructionsFor } from "./instructions";
import type { Model } from "./model";
import { type CallOutcome, ModelCall, type ModelRequest } from "./model-call";
import { retryDelayMs } from "./provider-retry";
import type { Usage } from "./usage";

export type ModelEnding = "finished" | "out_of_steps" | "provider_down" | "budget_spent";

/** `used` grows with each call, so that the caller can record it however the turn ends. */
type Budget = { tokensLeft: number; used: Usage };

/** Asks the model, step by step, until it has answered or must stop. */
export async function modelTurn(turn: Turn, model: Model, budget: Budget): Promise<ModelEnding> {
  const { services, context, history, answer, runner } = turn;
  const { shop, caller } = context;
  const instructions = instructionsFor(shop, caller, services.now());
  const earlier = historyToModel(history, model);
  const tools = turn.tools.filter((tool) => hasScope(context, tool));
  const catalogue = { knowledge: services.knowledge, shop, tools, signal: answer.signal };
  const select = await toolSelector(catalogue, history.messages);

  for (let step = 0; step < shop.settings.limits.stepsPerTurn; step++) {
    if (answer.halt) return "finished";
    if (budget.used.inputTokens + budget.used.outputTokens >= budget.tokensLeft) return "budget_spent";
    runner.nextStep();
    const partsBefore = answer.parts.length;
    const { finishReason, calledTools, error } = await callWithRetries(turn, budget.used, {
      model,
      instructions,
      messages: withReasoningField([...earlier, ...answerToModel(answer.parts, model)], model),
      tools: select(answer.parts).filter(({ name }) => !runner.withdrawn.has(name)),
      timeoutMs: shop.settings.limits.modelCallMs,
    });
    if (answer.halt || runner.handedOff || runner.handoffDue) return "finished";

    const spoke = answer.parts.slice(partsBefore).some((part) => part.type === "text" && part.text.trim());
    if (finishReason === null || finishReason === "error" || !(spoke || calledTools)) {
      services.log.warn({ err: error, finishReason, traceId: context.traceId }, "The model did not answer");
      return "provider_down";
    }
    if (!calledTools) return "finished";
  }
  return "out_of_steps";
}

/** The one layer that retries the model. All of its tries share one deadline. */
async function callWithRetries(
  { answer, runner }: Turn,
  used: Usage,
  request: ModelRequest,
): Promise<CallOutcome> {
  const deadline = performance.now() + request.timeoutMs;
  for (let tries = 1; ; tries++) {
    const call = new ModelCall({ ...request, timeoutMs: deadline - performance.now() }, answer, runner);
    const outcome = await call.run();
    for (const [field, amount] of Object.entries(call.usage)) used[field as keyof Usage] += amount;

    const wait = outcome.produced ? null : retryDelayMs(outcome.error, tries, deadline - performance.now());
    if (wait === null) return outcome;
    await sleep(wait, undefined, { signal: answer.signal }).catch(() => {});
    if (answer.halt) return outcome;
  }
}
