import { expect, test } from "vitest";
import { steadyRows } from "./steady-rows";

const rows = (ids: string, text = "old") => [...ids].map((id) => ({ id, text }));

test("under the pointer rows update where they are, and new ones go last", () => {
  expect(steadyRows(rows("abc"), rows("dca", "new"), { isHeld: true })).toEqual([
    { id: "a", text: "new" },
    { id: "b", text: "old", isGone: true },
    { id: "c", text: "new" },
    { id: "d", text: "new" },
  ]);
});

test("otherwise the server's order holds, and of the rows that left only the open one stays", () => {
  const shown = steadyRows(rows("abce"), rows("dca"), { isHeld: false, selected: "b" });
  expect(shown.map(({ id }) => id)).toEqual([..."dbca"]);
});
