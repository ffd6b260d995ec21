import { afterAll, expect, it } from "vitest";
import { setUpRuntime } from "@/test/support/runtime";
import { startStandIn } from "@/test/support/stand-in-model";
import type { Episode } from "./episode";
import { playEpisode } from "./play-episode";
import { scoreReplay, scoreSwapped } from "./score";
import { recordedShopSchema } from "./shop-data";

const standIn = await startStandIn();
const runtime = setUpRuntime({ ...standIn.environment, COUNTERSIGN_DEMO: "true" });
afterAll(standIn.close);

const address = { address1: "1 Example Road", address2: "", city: "Boston", state: "MA", zip: "02108" };
const person = (user_id: string) => ({
  user_id,
  name: { first_name: user_id, last_name: "Example" },
  email: `${user_id}@example.com`,
  address,
  payment_methods: {
    card: { id: "card", source: "credit_card" },
    gift: { id: "gift", source: "gift_card", balance: 25 },
  },
});
const order = (order_id: string) => ({
  order_id,
  user_id: "ada",
  address,
  status: "pending",
  items: [{ name: "Mug", product_id: "mug", item_id: "blue", price: 20.1, options: {} }],
  payment_history: [{ transaction_type: "payment", amount: 20.1, payment_method_id: "card" }],
});
const variant = (item_id: string, price: number) => ({ item_id, price, options: {}, available: true });
const recordedShop = recordedShopSchema.parse({
  users: { ada: person("ada"), bo: person("bo") },
  products: {
    mug: {
      product_id: "mug",
      name: "Mug",
      variants: { blue: variant("blue", 20.1), red: variant("red", 22) },
    },
  },
  orders: { "#W1": order("#W1"), "#W2": order("#W2") },
});

const pay = (order_id: string) => ({
  call: "modify_pending_order_payment",
  arguments: { order_id, payment_method_id: "gift" },
});
const change = (new_item_ids: string[]) => ({
  call: "modify_pending_order_items",
  arguments: { order_id: "#W2", item_ids: ["blue"], new_item_ids, payment_method_id: "card" },
});
const EPISODE: Episode = {
  id: "one",
  customer: "ada",
  steps: [
    { assistant: "Hello" },
    { user: "Use my gift card for both orders." },
    { call: "get_user_details", arguments: { user_id: "ada" }, expect: "ok" },
    { ...pay("#W1"), expect: "ok" },
    { ...pay("#W2"), expect: "refused" },
    { ...change([]), expect: "refused" },
    { ...change(["red", "red"]), expect: "refused" },
    { ...change(["red"]), expect: "ok" },
    { call: "transfer_to_human_agents", arguments: { summary: "Help" } },
    { user: "Never mind, cancel the first." },
    {
      call: "cancel_pending_order",
      arguments: { order_id: "#W1", reason: "no longer needed" },
      expect: "ok",
    },
  ],
  netPaid: { "#W1": 0, "#W2": 2200 },
};

async function play(episode: Episode) {
  return { episode, result: await playEpisode({ runtime, standIn, recordedShop }, episode) };
}

it("plays a recording through the product, and notices when it ends otherwise than recorded", async () => {
  const played = await play(EPISODE);
  expect(played.result.calls).toHaveLength(8);
  expect(scoreReplay([played]).problems).toEqual([]);
  expect(scoreSwapped([played]).problems).toHaveLength(3);
});

it("refuses every call on an order to another customer", async () => {
  const played = await play({ ...EPISODE, customer: "bo" });
  expect(scoreSwapped([played]).problems).toEqual([]);
  expect(scoreReplay([played]).problems).toHaveLength(5);
});
