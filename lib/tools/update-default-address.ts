import { z } from "zod";
import { fail, ok } from "@/lib/domain/result";
import { defineWrite } from "./define";
import { addressFields, toAddress } from "./shared/address";
import { inStore } from "./shared/quoting";

export const updateDefaultAddress = defineWrite({
  name: "update_default_address",
  version: 1,
  risk: "L2",
  card: true,
  undo: "The address can be changed again at any time.",
  scope: "orders:write",
  group: "account",
  needs: ["profile", "update_default_address"],
  description:
    "Shows the customer a card to confirm a new default address on their account, for future orders. Not for an order that is already placed (update_order_address).",
  examples: [
    "I have moved house",
    "Update the address on my account",
    "Change my default address",
    "修改默认地址",
    "我搬家了",
  ],
  input: z.strictObject(addressFields),
  async plan(fields, context) {
    const profile = await context.getProfile();
    if (!profile) return fail("NOT_FOUND");
    const address = toAddress(fields, profile.address);
    return ok({
      quote: { action: "default_address", address: { from: profile.address, to: address } },
      steps: [inStore({ kind: "update_default_address", storeCustomerId: profile.storeCustomerId, address })],
      businessKey: profile.storeCustomerId,
    });
  },
});
