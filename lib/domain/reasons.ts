export const REFUND_REASONS = [
  "damaged",
  "defective",
  "wrong_item",
  "not_received",
  "not_as_described",
  "wrong_size",
  "no_longer_needed",
  "ordered_by_mistake",
  "other",
] as const;
export type RefundReason = (typeof REFUND_REASONS)[number];
