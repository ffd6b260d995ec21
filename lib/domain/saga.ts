import type { Step, WriteOutcome } from "./commands";
import type { FailureCode } from "./result";

/** An operation's recovery point. It is committed before each request and after each answer. */
export type Progress = {
  step: number;
  /** Set while earlier steps are being undone, to the failure that caused it. */
  undoing: FailureCode | null;
  /** When the current step's request may first have left. Null while it certainly has not. */
  sentAt: string | null;
  /** The other system has accepted the current step, so it is only ever looked up. */
  accepted: boolean;
  /** What the other system named the step when it accepted it. */
  reference?: string | null | undefined;
  /** Rounds spent on the current step, for backoff. */
  rounds: number;
};

export function atStep(step: number, undoing: FailureCode | null = null): Progress {
  return { step, undoing, sentAt: null, accepted: false, rounds: 0 };
}

/** The request that is due, and its idempotency key. */
export function currentRequest(
  operationId: string,
  steps: Step[],
  progress: Progress,
): { step: Step; key: string } {
  const step = steps[progress.step];
  if (!step) throw new Error(`Operation ${operationId} has no step ${progress.step}`);
  if (progress.undoing && step.undo) {
    return { step: { system: "store", command: step.undo }, key: `${operationId}:${progress.step}:undo` };
  }
  return { step, key: steps.length === 1 ? operationId : `${operationId}:${progress.step}` };
}

/** Whether a step that cannot be undone is already done. */
export function isPastPivot(steps: Step[], progress: Progress): boolean {
  return steps.slice(0, progress.step).some((step) => !step.undo);
}

/** The step whose outcome can still turn to failed after it succeeded: the payment, or else the last. */
export function decisiveStep(steps: Step[]): number {
  const payment = steps.findIndex(
    ({ command }) => command.kind === "refund" || command.kind === "settle_difference",
  );
  return payment === -1 ? steps.length - 1 : payment;
}

type SagaMove =
  | { to: "next"; progress: Progress }
  | { to: "wait" | "pending" | "succeeded" }
  | { to: "failed"; code: FailureCode };

export function nextMove(steps: Step[], progress: Progress, outcome: WriteOutcome): SagaMove {
  const isLast = !progress.undoing && progress.step === steps.length - 1;
  if (outcome.status === "pending") return { to: isLast ? "pending" : "wait" };

  if (outcome.status === "failed") {
    const leavesTraces = progress.undoing !== null || isPastPivot(steps, progress);
    return leavesTraces ? { to: "failed", code: "PARTLY_DONE" } : undoBefore(progress.step, outcome.code);
  }
  if (progress.undoing) return undoBefore(progress.step, progress.undoing);
  return isLast ? { to: "succeeded" } : { to: "next", progress: atStep(progress.step + 1) };
}

function undoBefore(step: number, code: FailureCode): SagaMove {
  return step === 0 ? { to: "failed", code } : { to: "next", progress: atStep(step - 1, code) };
}
