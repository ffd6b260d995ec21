import type { StaffContext } from "@/lib/auth/callers";
import { fail, type Result } from "@/lib/domain/result";
import { dispatch, type ToolCall } from "@/lib/guard/dispatch";
import type { Services } from "@/lib/services";
import { findCustomer } from "@/lib/shops/customers";
import { findConversation } from "../transcript";

/** Staff call the same tools as the assistant, for the conversation's customer and within the same limits. */
export async function callForCustomer<Data>(
  services: Services,
  staff: StaffContext,
  conversationId: string,
  call: ToolCall,
): Promise<Result<Data>> {
  const shopId = staff.shop.id;
  const conversation = await findConversation(services.db, { shopId, id: conversationId });
  const onBehalfOf = conversation && (await findCustomer(services.db, shopId, conversation.customerId));
  if (!onBehalfOf) return fail("NOT_FOUND");
  const context = { ...staff, channel: "console" as const, conversationId, onBehalfOf };
  return (await dispatch(services, context, call)) as Result<Data>;
}
