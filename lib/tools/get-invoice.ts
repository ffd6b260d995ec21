import { z } from "zod";
import { ok } from "@/lib/domain/result";
import { defineRead } from "./define";
import { orderId } from "./shared/fields";

export const getInvoice = defineRead({
  name: "get_invoice",
  version: 1,
  risk: "L1",
  scope: "orders:read",
  group: "account",
  description:
    "Gets the invoice that was issued for an order, as a download. Use it when the customer wants their invoice, bill or receipt. Not for issuing one or changing its title (apply_invoice).",
  examples: ["Send me my invoice", "I need the receipt", "Download my bill", "查看发票", "下载发票"],
  input: z.strictObject({ order_id: orderId }),
  output: z.object({
    orderNumber: z.string(),
    invoice: z
      .object({
        number: z.string(),
        title: z.string(),
        taxNumber: z.string().nullable(),
        issuedAt: z.string(),
        url: z.string(),
      })
      .nullable(),
  }),
  read: async (_args, { order, findInvoice }) =>
    ok({ orderNumber: order.number, invoice: await findInvoice(order) }),
  // The link grants access to the document, so only the page gets it.
  forModel: ({ invoice }) =>
    invoice
      ? { number: invoice.number, title: invoice.title, hint: "The customer sees a download button." }
      : { invoice: null, hint: "None was issued yet. Ask whom to make it out to, then use apply_invoice." },
});
