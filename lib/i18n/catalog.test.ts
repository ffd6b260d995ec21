import { expect, it } from "vitest";
import { loadMessages } from "./catalog";
import { chooseLocale } from "./choose-locale";

function keysOf(messages: unknown, prefix = ""): string[] {
  if (typeof messages === "string") return [prefix];
  return Object.entries(messages as object).flatMap(([key, value]) => keysOf(value, `${prefix}.${key}`));
}

it("has every text in both languages", async () => {
  expect(keysOf(await loadMessages("zh")).sort()).toEqual(keysOf(await loadMessages("en")).sort());
});

it.each([
  [undefined, "zh-CN,zh;q=0.9,en;q=0.8", "zh"],
  [undefined, "de, zh-TW;q=0.8, en;q=0.5", "zh"],
  ["en", "zh-CN", "en"],
  ["../secrets", "fr", "en"],
  [undefined, null, "en"],
])("chooses from %s and %s the language %s", (chosen, accepted, expected) => {
  expect(chooseLocale(chosen, accepted)).toBe(expected);
});
