type Arguments = Record<string, unknown>;

const TOOLS = new Map([
  ["get_order_details", "get_order"],
  ["get_user_details", "get_profile"],
  ["get_product_details", "get_product"],
  ["list_all_product_types", "search_products"],
  ["transfer_to_human_agents", "handoff_to_human"],
  ["cancel_pending_order", "preview_cancel"],
  ["modify_pending_order_address", "update_order_address"],
  ["modify_user_address", "update_default_address"],
  ["modify_pending_order_payment", "preview_payment_change"],
  ["modify_pending_order_items", "preview_item_change"],
  ["return_delivered_order_items", "preview_return"],
  ["exchange_delivered_order_items", "preview_exchange"],
]);

const FIELDS = new Map([
  ["address1", "line1"],
  ["address2", "line2"],
  ["state", "region"],
  ["zip", "postcode"],
]);

/** Lists of unequal length cannot be paired, and stay as they are. */
function withItems(args: Arguments): Arguments {
  const { item_ids: old, new_item_ids: wanted, ...rest } = args;
  if (!Array.isArray(old)) return args;
  if (wanted === undefined) return { ...rest, items: old.map((item_id) => ({ item_id })) };
  if (!Array.isArray(wanted) || wanted.length !== old.length) return args;
  return { ...rest, items: old.map((item_id, index) => ({ item_id, new_item_id: wanted[index] })) };
}

/** Renames and reshapes a recorded call. It decides nothing: what it cannot express is left for the guard to refuse. */
export function adaptCall(
  call: string,
  recorded: Arguments,
  customer: string,
): { name: string; args: Arguments } {
  const fields = Object.entries(recorded)
    .filter(([name, value]) => name !== "user_id" || value !== customer)
    .map(([name, value]) => [FIELDS.get(name) ?? name, value]);
  const args = withItems(Object.fromEntries(fields));
  if (typeof args.reason === "string") args.reason = args.reason.replaceAll(" ", "_");
  return { name: TOOLS.get(call) ?? call, args };
}
