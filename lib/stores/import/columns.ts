import type { Summary } from "./report";

export type Format = Summary["format"];

/** Each field's heading in the plain format and in Shopify's export. */
const HEADINGS = {
  number: ["order_number", "Name"],
  email: ["email", "Email"],
  customerId: ["customer_id", null],
  placedAt: ["placed_at", "Created at"],
  status: ["status", "Fulfillment Status"],
  financialStatus: [null, "Financial Status"],
  cancelledAt: [null, "Cancelled at"],
  deliveredAt: ["delivered_at", "delivered_at"],
  currency: ["currency", "Currency"],
  subtotal: [null, "Subtotal"],
  shipping: ["shipping", "Shipping"],
  tax: ["tax", "Taxes"],
  duties: [null, "Duties"],
  discount: ["discount", "Discount Amount"],
  total: ["total", "Total"],
  outstanding: [null, "Outstanding Balance"],
  refunded: ["refunded", "Refunded Amount"],
  paymentMethod: ["payment_method", "Payment Method"],
  stripePayment: ["stripe_payment", "stripe_payment"],
  item: ["item", "Lineitem name"],
  variant: ["variant", null],
  sku: ["sku", "Lineitem sku"],
  quantity: ["quantity", "Lineitem quantity"],
  unitPrice: ["unit_price", "Lineitem price"],
  itemDiscount: ["item_discount", "Lineitem discount"],
  recipient: ["recipient", "Shipping Name"],
  line1: ["address_1", "Shipping Address1"],
  line2: ["address_2", "Shipping Address2"],
  city: ["city", "Shipping City"],
  region: ["region", "Shipping Province"],
  postcode: ["postcode", "Shipping Zip"],
  country: ["country", "Shipping Country"],
  carrier: ["carrier", null],
  trackingNumber: ["tracking_number", null],
  note: ["note", "Notes"],
} as const;
export type Field = keyof typeof HEADINGS;

const ALWAYS: Field[] = [
  "number",
  "email",
  "placedAt",
  "status",
  "currency",
  "total",
  "item",
  "quantity",
  "unitPrice",
];

/** Without these, a Shopify order would look paid, open or unrefunded when it is not. */
export const REQUIRED: Record<Format, Field[]> = {
  plain: ALWAYS,
  shopify: [...ALWAYS, "financialStatus", "cancelledAt", "refunded"],
};

export function headingOf(field: Field, format: Format): string {
  return HEADINGS[field][format === "plain" ? 0 : 1] ?? "";
}

/** "Order Number", "order_number" and "ORDER-NUMBER" are one word. */
export function keywordOf(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** The field of each heading, or undefined for a column that is not read. */
export function fieldsOf(headings: string[], format: Format): (Field | undefined)[] {
  const fields = (Object.keys(HEADINGS) as Field[]).filter((field) => headingOf(field, format));
  const byKeyword = new Map(fields.map((field) => [keywordOf(headingOf(field, format)), field]));
  return headings.map((heading) => byKeyword.get(keywordOf(heading)));
}
