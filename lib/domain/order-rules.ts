import type { Review } from "./approval";
import type { Order, OrderReturn } from "./order";
import { type Failure, fail, ok, type Result } from "./result";
import type { Rules } from "./settings";

const DAY_MS = 86_400_000;

export function refuseUnlessStatus(order: Order, ...allowed: Order["status"][]): Failure | null {
  return allowed.includes(order.status)
    ? null
    : fail("INVALID_STATE", { order: order.number, status: order.status });
}

/** Null while the delivery date is unknown. */
export function windowClosesAt(order: Order, rules: Rules): Date | null {
  return order.deliveredAt ? new Date(Date.parse(order.deliveredAt) + rules.refundWindowDays * DAY_MS) : null;
}

/** Without a delivery date the rules cannot decide, so staff do. */
export function checkWindow(order: Order, rules: Rules, now: Date): Result<Review[]> {
  const closesAt = windowClosesAt(order, rules);
  if (!closesAt) return ok([{ rule: "delivery_date_unknown" }]);
  return now <= closesAt
    ? ok([])
    : fail("REFUND_WINDOW_EXPIRED", { order: order.number, days: rules.refundWindowDays });
}

export function openReturns(order: Order): OrderReturn[] {
  return order.returns.filter(({ status }) => status === "requested" || status === "received");
}

/** The rules that a return and an exchange share. */
export function checkSendingBack(order: Order, rules: Rules, now: Date): Result<Review[]> {
  if (order.status === "pending") return fail("NOT_SHIPPED", { order: order.number });
  const mayHaveArrived = order.status === "shipped" && order.deliveryTracked === false;
  const refusal = mayHaveArrived ? null : refuseUnlessStatus(order, "delivered");
  if (refusal) return refusal;
  return openReturns(order).length > 0
    ? fail("RETURN_OPEN", { order: order.number })
    : checkWindow(order, rules, now);
}
