import { fail } from "@/lib/domain/result";
import type { Intent, SmallTalk } from "@/lib/knowledge/routing/intents";
import {
  Dialogue,
  type Flow,
  type GuidedInput,
  hasActionName,
  plain,
  Question,
  Refusal,
  type Reply,
} from "./dialogue";
import { answerFromArticles, answerQuestion, findProduct } from "./flows/browse";
import { changeDefaultAddress, changeOrderAddress, changePayment } from "./flows/changes";
import { cancel, refundOrReturn } from "./flows/money-back";
import { invoice, showOrder, showOrders, showProfile, showRefunds } from "./flows/orders";
import { callOutsideTool } from "./flows/outside";
import { addNote, handOff, openTicket, showTickets } from "./flows/support";
import { swap } from "./flows/swap";
import { replyToFailure } from "./next-step";
import type { Request } from "./prompt";
import { languageOf, type Meaning, understand } from "./understand";

export type { GuidedInput };

const FLOWS: Record<string, Flow> = {
  get_order: showOrder,
  list_orders: showOrders,
  get_refund_status: showRefunds,
  get_profile: showProfile,
  get_invoice: invoice,
  apply_invoice: invoice,
  preview_refund: refundOrReturn,
  preview_return: refundOrReturn,
  preview_cancel: cancel,
  preview_exchange: swap,
  preview_item_change: swap,
  preview_payment_change: changePayment,
  update_order_address: changeOrderAddress,
  update_default_address: changeDefaultAddress,
  search_policy: answerQuestion,
  search_products: findProduct,
  get_product: findProduct,
  create_ticket: openTicket,
  get_ticket: showTickets,
  add_ticket_note: addNote,
  handoff_to_human: handOff,
} satisfies Record<Exclude<Intent, SmallTalk>, Flow>;

function chat(dialogue: Dialogue, talk: SmallTalk): Reply {
  const { t, input } = dialogue;
  const { control, buttons, waiting } = input.previousPrompt ?? {};
  if (waiting && talk !== "no") return { text: t("talk.stillOpen"), control, buttons, waiting };
  const text = t(`talk.${talk}`, { shop: plain(input.shop.name) });
  return { text, buttons: talk === "greeting" ? dialogue.menu() : [] };
}

async function pursue(dialogue: Dialogue, request: Request, flow: Flow): Promise<Reply> {
  try {
    return await flow(dialogue, request);
  } catch (error) {
    if (error instanceof Question) return error.reply;
    if (error instanceof Refusal) return replyToFailure(dialogue, request, error.failure);
    throw error;
  }
}

/** The shop's articles may know a subject that the classifier does not. Its guesses become buttons. */
function askWhatWasMeant(candidates: Request[]): Flow {
  return async (dialogue, { said }) => {
    const guesses = candidates.flatMap(({ tool, ...known }) =>
      hasActionName(tool) && !["search_policy", "handoff_to_human"].includes(tool)
        ? dialogue.buttons([tool], known)
        : [],
    );
    const buttons = [...guesses, ...dialogue.buttons(["handoff_to_human"], { said })];
    const answer = /\p{L}/u.test(said) ? await answerFromArticles(dialogue, said) : undefined;
    if (answer) return { text: `${dialogue.t("mayHelp")}\n\n${answer.text}`, buttons };
    return { text: dialogue.t("unsure"), buttons: guesses.length > 0 ? buttons : dialogue.menu() };
  };
}

async function respond(dialogue: Dialogue, meaning: Meaning): Promise<Reply> {
  if (meaning.kind === "small_talk") return chat(dialogue, meaning.talk);
  if (meaning.kind === "unsure") {
    return pursue(
      dialogue,
      { tool: "search_policy", said: meaning.said },
      askWhatWasMeant(meaning.candidates),
    );
  }
  const request = { ...meaning.request };
  if (!dialogue.offers(request.tool)) return replyToFailure(dialogue, request, fail("UNKNOWN_TOOL"));
  return pursue(dialogue, request, FLOWS[request.tool] ?? callOutsideTool);
}

/** Answers one message without a model. It reaches data only through `call`, and so through the guard. */
export async function guidedTurn(input: GuidedInput): Promise<void> {
  const meaning = understand(input);
  const continues = meaning.kind === "request" && meaning.continues === true;
  const written = continues ? undefined : languageOf(input.text);
  const dialogue = new Dialogue(input, written ?? input.previousPrompt?.locale ?? input.locale, continues);

  const { text, buttons = [], ...offer } = await respond(dialogue, meaning);
  if (text) await input.say(text);
  await input.ask({ ...offer, buttons, locale: dialogue.locale, lastOrder: dialogue.lastOrder });
}
