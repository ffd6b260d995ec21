import type { OrderView } from "@/lib/tools/shared/order-view";

export type Starter = { kind: "track" | "return" | "address" | "invoice"; order: string; item: string };

const STARTERS = 3;

/** What this customer is most likely here for, each about a different one of their orders. */
export function startersFor(
  orders: readonly OrderView[],
  offered: ReadonlySet<string>,
  now: Date,
): Starter[] {
  const canGoBack = ({ status, refundable, returns, windowClosesAt }: OrderView) =>
    status === "delivered" &&
    refundable > 0 &&
    returns.length === 0 &&
    windowClosesAt !== null &&
    new Date(windowClosesAt) > now;
  const candidates: [Starter["kind"], string, (order: OrderView) => boolean][] = [
    ["track", "get_order", ({ status }) => status === "shipped"],
    ["return", "preview_return", canGoBack],
    ["address", "update_order_address", ({ status }) => status === "pending"],
    ["track", "get_order", ({ status }) => status === "pending"],
    ["invoice", "apply_invoice", ({ status }) => status !== "cancelled"],
  ];

  const starters: Starter[] = [];
  for (const [kind, tool, fits] of candidates) {
    const isNew = (order: OrderView) =>
      !starters.some((taken) => taken.order === order.number || taken.kind === kind);
    const order = offered.has(tool)
      ? orders.find((candidate) => fits(candidate) && isNew(candidate))
      : undefined;
    if (order) starters.push({ kind, order: order.number, item: order.lines[0]?.title ?? "" });
  }
  return starters.slice(0, STARTERS);
}
