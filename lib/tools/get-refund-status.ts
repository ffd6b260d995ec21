import { z } from "zod";
import { formatMoney } from "@/lib/domain/money";
import { OPERATION_STATES } from "@/lib/domain/operation-state";
import { orderRefundSchema, orderReturnSchema } from "@/lib/domain/order";
import { netRefund, quoteSchema } from "@/lib/domain/quote";
import { ok } from "@/lib/domain/result";
import { isPartlyByHand, owedByHand } from "@/lib/domain/settlement";
import { defineRead } from "./define";
import { orderId } from "./shared/fields";
import { dayOf, shortList } from "./shared/short-list";

const HINT = "Ask about one order.";

export const getRefundStatus = defineRead({
  name: "get_refund_status",
  version: 1,
  risk: "L1",
  scope: "orders:read",
  group: "refunds",
  description:
    "Shows how the customer's refunds, returns and cancellations are going. Use it when they ask where their money is. Not for starting a refund (preview_refund).",
  examples: [
    "Where is my refund?",
    "Has my refund been approved?",
    "Did you get my return?",
    "退款到哪了",
    "退款什么时候到账",
  ],
  input: z.strictObject({
    order_id: orderId.nullish().describe("An order number; leave out for all recent orders"),
  }),
  output: z.object({
    /** What was asked for here. */
    requests: z.array(
      z.object({
        id: z.string(),
        state: z.enum(OPERATION_STATES),
        quote: quoteSchema,
        createdAt: z.string(),
      }),
    ),
    /** What the store holds besides, such as a refund that staff made there. */
    otherRefunds: z.array(orderRefundSchema.extend({ orderNumber: z.string(), currency: z.string() })),
    returns: z.array(orderReturnSchema.extend({ orderNumber: z.string() })),
  }),
  async read(_args, context) {
    const { order } = context;
    const orders = order ? [order] : await context.listOrders();
    const requests = (await context.listRequests()).filter(
      ({ quote, state }) => state !== "superseded" && (!order || quote.order?.id === order.id),
    );
    const isOurs = (operationId: string | null) => requests.some(({ id }) => id === operationId);
    return ok({
      requests,
      otherRefunds: orders.flatMap(({ refunds, number, currency }) =>
        refunds
          .filter(({ operationId }) => !isOurs(operationId))
          .map((refund) => ({ ...refund, orderNumber: number, currency })),
      ),
      returns: orders.flatMap(({ returns, number }) =>
        returns.map((entry) => ({ ...entry, orderNumber: number })),
      ),
    });
  },
  forModel: ({ requests, otherRefunds, returns }) => ({
    requests: shortList(
      requests,
      ({ quote, state, createdAt }) => ({
        order_id: quote.order?.number,
        action: quote.action,
        state,
        asked: dayOf(createdAt),
        refund: quote.money && formatMoney(netRefund(quote), quote.money.currency),
        ...(quote.money?.when === "on_receipt" && { note: "No money moves until the items are received." }),
        ...(quote.money?.settlement === "manual" && {
          payment: isPartlyByHand(quote)
            ? `${formatMoney(owedByHand(quote).amount, quote.money.currency)} of it is recorded for staff to pay. Do not say that part was paid.`
            : "Recorded for staff to pay. Do not say it was paid.",
        }),
      }),
      HINT,
    ),
    other_refunds: shortList(
      otherRefunds,
      ({ orderNumber, status, amount, currency, createdAt }) => ({
        order_id: orderNumber,
        status,
        amount: formatMoney(amount, currency),
        date: dayOf(createdAt),
      }),
      HINT,
    ),
    returns: shortList(
      returns,
      ({ orderNumber, kind, status }) => ({ order_id: orderNumber, kind, status }),
      HINT,
    ),
  }),
});
