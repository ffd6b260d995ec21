/** Raised by the `not_erased` triggers, which check under the customer's row lock and cost no round trip. */
const CUSTOMER_ERASED = "CS001";

/** Whether an insert failed because its customer was erased after the request was let in. */
export function isErasedCustomer(error: unknown): boolean {
  return (error as { cause?: { code?: string } }).cause?.code === CUSTOMER_ERASED;
}
