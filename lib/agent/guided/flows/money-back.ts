import { conceptsIn } from "@/lib/knowledge/routing/intents";
import { getProfile } from "@/lib/tools/get-profile";
import type { OrderView } from "@/lib/tools/shared/order-view";
import { type Dialogue, type Flow, plain, Question } from "../dialogue";
import { itemsQuestion, needOrder } from "../pickers";
import type { Request } from "../prompt";
import { findItems } from "../read/items";

export const linesLeft = ({ lines }: OrderView) => lines.filter(({ quantityLeft }) => quantityLeft > 0);
export const isUnshipped = ({ status }: OrderView) => status === "pending";

/** These only narrow a picker. Whether a request is allowed is for the guard to say. */
export function mayBeSentBack({ status, refundable, windowClosesAt, returns }: OrderView): boolean {
  const isInWindow = !windowClosesAt || Date.parse(windowClosesAt) > Date.now();
  const isComingBack = returns.some((entry) => entry.status === "requested" || entry.status === "received");
  return (status === "delivered" || status === "shipped") && refundable > 0 && isInWindow && !isComingBack;
}

async function giftCardIfAsked(dialogue: Dialogue, { said }: Request): Promise<string | undefined> {
  if (!conceptsIn(said).has("gift_card") || !dialogue.offers(getProfile.name)) return undefined;
  const { profile } = await dialogue.look(getProfile);
  return profile.paymentMethods.find(({ kind }) => kind === "gift_card")?.id;
}

/** A refund covers the whole order unless the customer says otherwise. For a return, they are asked. */
export const refundOrReturn: Flow = async (dialogue, request) => {
  const order = await needOrder(dialogue, request, mayBeSentBack);
  const lines = linesLeft(order);
  if (!request.items && mayBeSentBack(order)) {
    const found = findItems(lines, request.said);
    const mustChoose = request.chooseItems || (request.tool === "preview_return" && lines.length > 1);
    const isOpen = found === "unclear" || (found === "unsaid" && mustChoose);
    const hasChoice = lines.length > 1 || lines.some(({ quantityLeft }) => quantityLeft > 1);
    if (isOpen && hasChoice) throw new Question(itemsQuestion(dialogue, request, order));
    if (Array.isArray(found)) request.items = found;
  }
  if (request.methodId === undefined) request.methodId = await giftCardIfAsked(dialogue, request);
  return dialogue.propose(request.tool, {
    order_id: order.number,
    items: request.items?.map(({ lineId, quantity }) => ({ item_id: lineId, quantity })),
    reason: request.reason,
    payment_method_id: request.methodId ?? undefined,
  });
};

export const cancel: Flow = async (dialogue, request) => {
  const order = await needOrder(dialogue, request, isUnshipped);
  const reply = await dialogue.propose(request.tool, { order_id: order.number, reason: request.reason });
  const found = findItems(order.lines, request.said);
  const meantOnlySome = Array.isArray(found) && found.length < order.lines.length;
  if (!meantOnlySome) return reply;
  const warning = dialogue.t("cancelsWholeOrder", { order: plain(order.number) });
  return { text: `${warning} ${reply.text}`, buttons: dialogue.buttons(["handoff_to_human"], request) };
};
