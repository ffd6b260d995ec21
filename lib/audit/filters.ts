import { z } from "zod";
import { daySchema } from "@/lib/reports/days";

/** Every outcome but `ok`, which most rows have and the outcome indexes leave out. */
export const OUTCOMES = [
  "refused",
  "error",
  "awaiting_customer",
  "awaiting_staff",
  "executing",
  "succeeded",
  "pending",
  "unknown",
  "failed",
  "declined",
  "rejected",
  "withdrawn",
  "expired",
  "superseded",
] as const;

export const searchTextSchema = z
  .string()
  .trim()
  .max(200)
  .regex(/^\P{Cc}*$/u);

/** A form sends its empty fields too. */
const given = <Schema extends z.ZodType>(schema: Schema) =>
  z.preprocess((value) => value || undefined, schema.optional());

export const auditFilterSchema = z.object({
  /** An order number, or the id of a customer or an operation. */
  q: given(searchTextSchema),
  conversation: given(z.guid()),
  /** An event, such as `operation.approve`, or a tool's name, which has no dot. */
  what: given(searchTextSchema),
  outcome: given(z.enum(OUTCOMES)),
  staff: given(searchTextSchema),
  from: given(daySchema),
  to: given(daySchema),
});
export type AuditFilter = z.infer<typeof auditFilterSchema>;

const rowId = z.coerce.number().int().positive();

export const auditViewSchema = auditFilterSchema.extend({
  /** The page starts at the row after this one, towards older or towards newer rows. */
  older: given(rowId),
  newer: given(rowId),
  /** The row whose timeline is open. */
  row: given(rowId),
});
export type AuditView = z.infer<typeof auditViewSchema>;

export function toQuery(view: AuditView): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(view)) if (value) query.set(name, String(value));
  return query.size > 0 ? `?${query}` : "";
}
