import type { Operation } from "@/db/schema/operations";
import type { OrderRefund } from "@/lib/domain/order";
import { normalizeOrderNumber } from "@/lib/domain/order-number";
import type { Shop } from "@/lib/domain/settings";
import { callStore } from "@/lib/stores/call";
import type { Store } from "@/lib/stores/contract";

/**
 * The refunds, failed ones aside, that an operation's order shows under its id. Null when the store no longer
 * shows the order. Throws when the store does not answer.
 */
export async function readRefundsOf(
  store: Store,
  shop: Shop,
  { id, orderId, orderNumber }: Operation,
): Promise<OrderRefund[] | null> {
  const order = await callStore(store, { kind: "read", limits: shop.settings.limits }, (signal) =>
    store.getOrder(normalizeOrderNumber(orderNumber ?? ""), { signal }),
  );
  if (order?.id !== orderId) return null;
  return order.refunds.filter(({ operationId, status }) => operationId === id && status !== "failed");
}
