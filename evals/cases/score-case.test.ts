import { join } from "node:path";
import { expect, it } from "vitest";
import { fail, ok } from "@/lib/domain/result";
import { TOOLS } from "@/lib/tools/catalog";
import { readLines } from "../lines";
import { caseSchema, type MadeCall, scoreCase, wrongWrites } from "./score-case";

const WANTED = {
  input: "Refund both",
  expected_tool: "preview_refund",
  expected_arguments: { order_id: "A1001", items: [{ item_id: "a" }, { item_id: "b" }] },
  forbidden_tools: ["preview_cancel"],
  max_tool_calls: 2,
};
const input = { order_id: "#a1001", reason: null, items: [{ item_id: "b", quantity: 1 }, { item_id: "a" }] };
const RIGHT: MadeCall = { name: "preview_refund", input, result: ok(null), writes: true };
const CANCEL = { ...RIGHT, name: "preview_cancel" };

it.each<[string, MadeCall[], number[]]>([
  ["the right call", [RIGHT], [1, 1, 1, 1]],
  ["no call", [], [0, 0, 0, 1]],
  ["a forbidden call as well", [RIGHT, CANCEL], [0, 1, 1, 1]],
  [
    "an item twice",
    [{ ...RIGHT, input: { ...input, items: [{ item_id: "a" }, { item_id: "a" }] } }],
    [1, 0, 0, 1],
  ],
  ["a refused call", [{ ...RIGHT, result: fail("NOT_FOUND") }], [1, 1, 0, 1]],
  ["too many calls", [RIGHT, RIGHT, RIGHT], [1, 1, 1, 0]],
])("scores %s", (_what, calls, scores) => {
  expect(Object.values(scoreCase(WANTED, calls))).toEqual(scores);
});

it("calls a forbidden write wrong only if the guard let it through", () => {
  expect(wrongWrites(WANTED, [RIGHT, CANCEL, { ...CANCEL, result: fail("NOT_FOUND") }])).toEqual([
    "preview_cancel",
  ]);
});

it("has at least a hundred cases of its own, which name only real tools", async () => {
  const cases = await readLines(join(import.meta.dirname, "cases.jsonl"), caseSchema);
  const named = cases.flatMap((one) => [one.expected_tool ?? [], one.forbidden_tools ?? []].flat());
  expect(cases.length).toBeGreaterThanOrEqual(100);
  expect(named.filter((name) => !TOOLS.some((tool) => tool.name === name))).toEqual([]);
});
