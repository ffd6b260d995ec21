import type { Operation } from "@/db/schema/operations";
import { refuseIfTooLarge } from "@/lib/domain/approval";
import { sum } from "@/lib/domain/money";
import type { Plan } from "@/lib/domain/plan";
import { payoutOf } from "@/lib/domain/quote";
import { withReservations } from "@/lib/domain/reservations";
import { type Failure, fail, ok, type Result } from "@/lib/domain/result";
import type { Draft } from "@/lib/operations/draft";
import { listCommitments } from "@/lib/operations/queries";
import type { Services } from "@/lib/services";
import { isEssential, needsCard, type WriteTool } from "@/lib/tools/define";
import { type CheckedCall, runHandler } from "./handler";

/** Asks a write tool for its plan, on the order as it will be once our other operations land. */
export async function draftWrite(services: Services, call: CheckedCall<WriteTool>): Promise<Result<Draft>> {
  const { context, tool, args } = call;
  const { shop } = context;
  const readFrom = services.now();

  return runHandler(services, call, async (ports) => {
    const commitments = ports.order ? await listCommitments(services.db, shop.id, ports.order.id) : [];
    // A refund is reserved whether or not the store lists it yet. Any other write must have landed before the read.
    if (commitments.some((other) => !isRefund(other) && !isInFlight(other) && other.updatedAt > readFrom)) {
      return fail("CONFLICT");
    }
    const order = ports.order && withReservations(ports.order, commitments);
    const planned = await tool.plan(args, { ...ports, order });
    if (!planned.ok) return planned;

    const plan = planned.data;
    const writesToStore = plan.steps.some(({ system }) => system === "store");
    const refusal = writesToStore ? refuseBeside(plan, commitments, call) : null;
    if (refusal) return refusal;
    if (tool.risk !== "L3" && plan.quote.money) throw new Error(`${tool.name} moves money, so it must be L3`);

    return ok({
      shop,
      tool: {
        name: tool.name,
        version: tool.version,
        risk: tool.risk,
        card: needsCard(tool),
        essential: isEssential(tool),
      },
      args,
      plan,
      storeId: writesToStore ? (await services.storeFor(shop)).id : null,
      basis: commitments.map(({ id }) => id),
    });
  });
}

const isRefund = ({ quote }: Pick<Plan, "quote">) => quote.action === "refund";
const isInFlight = ({ state }: Operation) => state === "executing" || state === "unknown";

function refuseBeside(plan: Plan, commitments: Operation[], { context }: CheckedCall): Failure | null {
  // Refunds can run side by side because each reserves its share. Anything else needs the order to itself.
  if (commitments.some((other) => isInFlight(other) && !(isRefund(other) && isRefund(plan))))
    return fail("IN_PROGRESS");
  const payout = { amount: payoutOf(plan.quote), currency: plan.quote.money?.currency ?? null };
  return refuseIfTooLarge(
    payout,
    sum(commitments.map((other) => other.payout)),
    context.shop.settings.limits,
  );
}
