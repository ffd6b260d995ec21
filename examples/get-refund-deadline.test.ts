import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openCounter } from "@/test/support/counter";
import { anOrder } from "@/test/support/orders";
import { setUpRuntime } from "@/test/support/runtime";
import { getRefundDeadline } from "./get-refund-deadline";

const runtime = setUpRuntime();

test("the example tool answers, and gets ownership and the audit from the guard", async () => {
  const orders = [
    anOrder({ deliveredAt: "2026-01-01T00:00:00.000Z" }),
    anOrder({ number: "A2001", owner: { storeCustomerId: "c-2", email: null } }),
  ];
  const { as, customer, services, audit } = await openCounter(runtime, { orders });
  const { call } = as(customer.caller, { through: { ...services, tools: [getRefundDeadline] } });

  expect((await call("get_refund_deadline", { order_id: "#a1001" })).data).toEqual({
    deadline: "2026-01-31T00:00:00.000Z",
  });
  expect((await call("get_refund_deadline", { order_id: "A2001" })).code).toBe("NOT_FOUND");
  expect((await audit()).map(({ outcome }) => outcome)).toEqual(["ok", "refused"]);
});

test("the manual shows this very file", () => {
  expect(readFileSync("docs/adding-a-tool.md", "utf8")).toContain(
    readFileSync("examples/get-refund-deadline.ts", "utf8"),
  );
});
