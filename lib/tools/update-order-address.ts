import { z } from "zod";
import { refuseUnlessStatus } from "@/lib/domain/order-rules";
import { ok } from "@/lib/domain/result";
import { defineWrite } from "./define";
import { addressFields, toAddress } from "./shared/address";
import { orderId } from "./shared/fields";
import { inStore, orderRef } from "./shared/quoting";

export const updateOrderAddress = defineWrite({
  name: "update_order_address",
  version: 1,
  risk: "L2",
  card: true,
  undo: "The address can be changed again until the order ships.",
  scope: "orders:write",
  group: "changes",
  needs: ["update_order_address"],
  description:
    "Shows the customer a card to confirm a new delivery address for an order that has not shipped. Not for the address saved on their account (update_default_address).",
  examples: [
    "Change the delivery address of my order",
    "I entered the wrong address",
    "Ship it somewhere else",
    "修改订单的收货地址",
    "地址填错了",
  ],
  input: z.strictObject({ order_id: orderId, ...addressFields }),
  async plan(fields, { order }) {
    const address = toAddress(fields, order.address);
    return (
      refuseUnlessStatus(order, "pending") ??
      ok({
        quote: {
          action: "order_address",
          order: orderRef(order),
          address: { from: order.address, to: address },
        },
        steps: [inStore({ kind: "update_order_address", orderId: order.id, address })],
        businessKey: order.id,
      })
    );
  },
});
