import { z } from "zod";
import { checkSendingBack } from "@/lib/domain/order-rules";
import { ok } from "@/lib/domain/result";
import { defineWrite } from "./define";
import { orderId, paymentMethodId, reason, swaps } from "./shared/fields";
import { settleWith } from "./shared/methods";
import { inStore, moneyOf, orderRef } from "./shared/quoting";
import { differenceOf, priceSwaps, toReplacements } from "./shared/swaps";

export const previewExchange = defineWrite({
  name: "preview_exchange",
  version: 1,
  risk: "L3",
  scope: "refunds:request",
  group: "refunds",
  needs: ["request_exchange", "products"],
  description:
    "Shows the customer a card to confirm exchanging items of a delivered order for another variant of the same product, or a new one of the same. The difference is settled when the items arrive. Include every item in one call. Not for an unshipped order (preview_item_change) or another product.",
  examples: [
    "Exchange it for a larger size",
    "I received it and want another colour",
    "Send me a replacement",
    "我要换货",
    "收到的尺码不合适，想换一个",
  ],
  input: z.strictObject({ order_id: orderId, items: swaps, reason, payment_method_id: paymentMethodId }),
  async plan(args, context) {
    const { order } = context;
    const reviews = checkSendingBack(order, context.shop.settings.rules, context.now);
    if (!reviews.ok) return reviews;
    const priced = await priceSwaps(context, args.items, { sameVariantAllowed: true });
    if (!priced.ok) return priced;
    const difference = differenceOf(priced.data);
    const settled = await settleWith(context, args.payment_method_id, difference);
    if (!settled.ok) return settled;

    const { methodId, movements } = settled.data;
    const lines = toReplacements(priced.data);
    return ok({
      quote: {
        action: "exchange",
        order: orderRef(order),
        lines: priced.data,
        money: moneyOf(order, "on_receipt", movements),
        reason: args.reason ?? undefined,
      },
      steps: [
        inStore({
          kind: "request_exchange",
          orderId: order.id,
          lines,
          methodId,
          difference,
          reason: args.reason ?? null,
        }),
      ],
      businessKey: order.id,
      reviews: reviews.data,
    });
  },
});
