import { afterEach, describe, expect, test, vi } from "vitest";
import { setKillSwitch } from "@/lib/shops/kill-switch";
import { StoreError } from "@/lib/stores/contract";
import { openCounter } from "@/test/support/counter";
import { anOrder, aProduct } from "@/test/support/orders";
import { setUpRuntime } from "@/test/support/runtime";
import { recheck } from "./recover";

const runtime = setUpRuntime({ COUNTERSIGN_DEMO: "true" });
afterEach(() => {
  runtime.clock.offsetMs = 0;
});

const MINUTE = 60_000;
const A1001 = { order_id: "A1001" };
const lost = () => Promise.reject(new StoreError("timeout", { sent: true }));
const refusedConnection = () =>
  Promise.reject(new StoreError("unavailable", { sent: false, retryAfterMs: 1 }));
const kinds = async (counter) =>
  (await counter.alerts()).filter(({ closedAt }) => !closedAt).map(({ kind }) => kind);

describe("a write without an answer", () => {
  test("that did arrive is found by its key", async () => {
    const { customer, store, realStore, refunds } = await openCounter(runtime);
    store.write = vi.fn((...request) => realStore.write(...request).then(lost));
    expect((await customer.request()).state).toBe("succeeded");
    expect(store.write).toHaveBeenCalledTimes(1);
    expect(await refunds()).toEqual([4200]);
  });

  test("stays unknown and reserved, then goes again with the same key", async () => {
    const { customer, store, realStore, refunds, sweepAfter } = await openCounter(runtime);
    store.write = vi.fn(realStore.write).mockImplementationOnce(lost);
    const card = await customer.request();
    expect(card.state).toBe("unknown");
    expect((await customer.call("preview_refund", A1001)).code).toBe("REFUND_PENDING");

    await sweepAfter(MINUTE);
    expect((await customer.card(card.id)).state).toBe("succeeded");
    expect(store.write.mock.calls.map(([, { key, resend }]) => [key, resend])).toEqual([
      [card.id, false],
      [card.id, true],
    ]);
    expect(await refunds()).toEqual([4200]);
  });

  test.each([
    ["has no keys", 0],
    ["has forgotten the key", 30_000],
  ])("is never sent again to a store that %s, and a person settles it", async (_why, lifetime) => {
    const counter = await openCounter(runtime);
    const { customer, agent, store, sweepAfter } = counter;
    Object.assign(store, { keyLifetimeMs: () => lifetime, write: vi.fn(lost) });
    const { id } = await customer.request();
    await sweepAfter(MINUTE);
    await sweepAfter(MINUTE);
    expect(store.write).toHaveBeenCalledTimes(1);
    expect(await kinds(counter)).toEqual(["outcome_unknown"]);

    expect((await customer.cards.settle(id, false)).code).toBe("FORBIDDEN");
    expect((await agent.cards.settle(id, true)).data.state).toBe("succeeded");
    expect(await kinds(counter)).toEqual([]);
    expect((await customer.call("preview_refund", A1001)).ok).toBe(false);
  });

  test("is not resent under the kill switch, though it is still looked up", async () => {
    const { customer, store, realStore, shop, sweepAfter } = await openCounter(runtime);
    store.write = vi.fn(lost);
    const { id } = await customer.request();
    await setKillSwitch(runtime.db, { shopId: shop.id, tool: null }, true);
    await sweepAfter(MINUTE);
    expect(store.write).toHaveBeenCalledTimes(1);

    await realStore.write(...store.write.mock.calls[0]);
    await sweepAfter(MINUTE);
    expect((await customer.card(id)).state).toBe("succeeded");
  });

  test("is not sent to the store that the shop has moved to", async () => {
    const counter = await openCounter(runtime);
    counter.store.write = vi.fn(lost);
    await counter.customer.request();
    counter.store.id = "another store";
    await counter.sweepAfter(MINUTE);
    expect(counter.store.write).toHaveBeenCalledTimes(1);
    expect(await kinds(counter)).toEqual(["outcome_unknown"]);
  });
});

test("a write that never left is tried three times, fails, and frees its money", async () => {
  const { customer, store } = await openCounter(runtime);
  store.write = vi.fn(refusedConnection);
  expect(await customer.request()).toMatchObject({
    state: "failed",
    failure: { code: "TEMPORARY_UNAVAILABLE" },
  });
  expect(store.write).toHaveBeenCalledTimes(3);
  expect((await customer.preview()).state).toBe("awaiting_customer");
});

test("the sweep takes over from a process that stalls after paying, and the late one changes nothing", async () => {
  const { customer, store, realStore, refunds, sweepAfter, audit } = await openCounter(runtime);
  let wake: () => void;
  const stalled = new Promise<void>((paid) => {
    store.write = async (...request) => {
      const outcome = await realStore.write(...request);
      paid();
      await new Promise<void>((resolve) => {
        wake = resolve;
      });
      return outcome;
    };
  });
  const click = customer.request();
  await stalled;
  await sweepAfter(MINUTE);
  wake();
  expect((await click).state).toBe("succeeded");
  expect(await refunds()).toEqual([4200]);
  expect((await audit()).filter(({ outcome }) => outcome === "succeeded")).toMatchObject([
    { callerRole: "system" },
  ]);
});

describe("an accepted refund", () => {
  const answer = (status) => async () =>
    status === "failed" ? { status, code: "PAYMENT_FAILED" } : { status, reference: "re_1" };

  test("is on its way and reserved while the store still shows nothing refunded", async () => {
    const { customer, store, sweepAfter } = await openCounter(runtime);
    store.write = vi.fn(answer("pending"));
    const { id, state } = await customer.request();
    expect(state).toBe("pending");
    expect((await customer.call("preview_refund", A1001)).message).toContain(
      "$42.00 for order A1001 is already on its way",
    );

    await sweepAfter(MINUTE);
    expect((await customer.card(id)).state).toBe("pending");
    store.lookUp = answer("succeeded");
    await sweepAfter(MINUTE);
    expect((await customer.card(id)).state).toBe("succeeded");
    expect(store.write).toHaveBeenCalledTimes(1);
  });

  test.each(["pending", "succeeded"])(
    "that was %s turns to failed with an alert, and is not sent again",
    async (status) => {
      const counter = await openCounter(runtime);
      const { customer, store, services, shop } = counter;
      store.write = vi.fn(answer(status));
      const { id } = await customer.request();
      store.lookUp = answer("failed");
      await recheck(services, shop.id, id);
      await counter.sweepAfter(MINUTE);
      expect(await customer.card(id)).toMatchObject({ state: "failed", failure: { code: "PAYMENT_FAILED" } });
      expect(await kinds(counter)).toEqual(["payment_failed"]);
      expect(store.write).toHaveBeenCalledTimes(1);
    },
  );
});

describe("a saga", () => {
  const [blue, green] = aProduct().variants;
  const options = {
    orders: [anOrder({ status: "pending" })],
    products: [aProduct({ variants: [blue, { ...green, stock: 1 }] })],
  };
  const toGreen = { items: [{ item_id: "line-1", new_item_id: "mug-green" }] };
  const greenIsAvailable = async ({ realStore }) =>
    (await realStore.getProduct("mug", {})).variants[1].available;
  const failing = ({ store, realStore }, kind, fault) => {
    store.write = (command, write) => (command.kind === kind ? fault() : realStore.write(command, write));
  };

  test("releases the stock when the difference cannot be charged", async () => {
    const counter = await openCounter(runtime, options);
    failing(counter, "settle_difference", async () => {
      expect(await greenIsAvailable(counter)).toBe(false);
      return { status: "failed", code: "PAYMENT_FAILED" };
    });
    expect(await counter.customer.request("preview_item_change", toGreen)).toMatchObject({
      failure: { code: "PAYMENT_FAILED" },
    });
    expect(await greenIsAvailable(counter)).toBe(true);
    expect((await counter.order()).itemsChanged).toBe(false);
  });

  test("retries the rest once money has moved, and keeps the order to itself meanwhile", async () => {
    const counter = await openCounter(runtime, options);
    const cancel = await counter.customer.preview("preview_cancel");
    failing(counter, "replace_items", refusedConnection);
    const { id, state } = await counter.customer.request("preview_item_change", toGreen);
    expect(state).toBe("executing");
    expect((await counter.customer.press(cancel)).code).toBe("IN_PROGRESS");

    counter.store.write = counter.realStore.write;
    await counter.sweepAfter(MINUTE);
    expect((await counter.customer.card(id)).state).toBe("succeeded");
    expect((await counter.ledger("payment")).map(({ amount }) => amount)).toEqual([4200, 400]);
  });

  test("that cancels but cannot refund says so, and alerts", async () => {
    const counter = await openCounter(runtime, options);
    failing(counter, "refund", async () => ({ status: "failed", code: "STORE_REFUSED" }));
    expect(await counter.customer.request("preview_cancel")).toMatchObject({
      state: "failed",
      failure: { code: "PARTLY_DONE" },
    });
    expect(await kinds(counter)).toEqual(["partly_done"]);
  });
});
