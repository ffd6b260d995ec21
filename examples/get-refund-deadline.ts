import { z } from "zod";
import { windowClosesAt } from "@/lib/domain/order-rules";
import { ok } from "@/lib/domain/result";
import { defineRead } from "@/lib/tools/define";
import { orderId } from "@/lib/tools/shared/fields";

export const getRefundDeadline = defineRead({
  name: "get_refund_deadline",
  version: 1,
  risk: "L1",
  scope: "orders:read",
  group: "refunds",
  description: "Says until when an order can be refunded. Not for the general policy (search_policy).",
  examples: ["How long do I have to send it back?"],
  input: z.strictObject({ order_id: orderId }),
  output: z.object({ deadline: z.string().nullable() }),
  read: async (_args, { order, shop }) =>
    ok({ deadline: windowClosesAt(order, shop.settings.rules)?.toISOString() ?? null }),
});
