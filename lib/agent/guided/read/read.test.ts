import { describe, expect, it } from "vitest";
import { aLine } from "@/test/support/orders";
import { languageOf } from "../understand";
import { findAddress } from "./address";
import { findItems } from "./items";
import { findOrderNumber } from "./numbers";
import { findReason } from "./reason";

describe("findOrderNumber", () => {
  it.each([
    ["refund #a1001 please", "A1001"],
    ["order A 1001", "A1001"],
    ["退款Ａ１００１谢谢", "A1001"],
    ["where is #1001?", "1001"],
    ["order no. 77", "77"],
    ["refund $1200 for EN-20031-B", "EN-20031-B"],
    ["订单号是20240518003", "20240518003"],
    ["ORDER ID 55120", "55120"],
    ["WHERE IS MY 55120", "55120"],
    ["can I 100% get a refund", undefined],
    ["I paid 1200 dollars for the 2500 ml pot", undefined],
    ["I ordered it in March 2026", undefined],
    ["my email is ada1990@example.com", undefined],
  ])("%s", (text, number) => expect(findOrderNumber(text).number).toBe(number));
});

describe("findItems", () => {
  const lines = [
    aLine({ id: "blue", quantity: 3 }),
    aLine({ id: "green", variant: "Green" }),
    aLine({ id: "lamp", title: "Desk lamp", variant: null, quantity: 1 }),
  ].map((line) => ({ ...line, quantityLeft: line.quantity }));

  it.each([
    ["return the blue mugs", [{ lineId: "blue", quantity: 3 }]],
    ["the green mug is chipped", [{ lineId: "green", quantity: 1 }]],
    [
      "the lamp and 2 blue mugs",
      [
        { lineId: "lamp", quantity: 1 },
        { lineId: "blue", quantity: 2 },
      ],
    ],
    ["the lamp came 3 days ago", [{ lineId: "lamp", quantity: 1 }]],
    ["2 blue mugs don't work at all", [{ lineId: "blue", quantity: 2 }]],
    ["the blue mug doesn't work at all", [{ lineId: "blue", quantity: 1 }]],
    ["refund 2 blue mugs, that's all", [{ lineId: "blue", quantity: 2 }]],
    ["the blue mug leaks all over the table", [{ lineId: "blue", quantity: 1 }]],
    ["return all of the blue mug order", [{ lineId: "blue", quantity: 3 }]],
    [
      "one green mug and all the blue mugs",
      [
        { lineId: "green", quantity: 1 },
        { lineId: "blue", quantity: 3 },
      ],
    ],
    ["it doesn't work at all", "unsaid"],
    ["one of them is all scratched", "unclear"],
    ["refund all 6 items", "all"],
    ["refund them all", "all"],
    ["refund the mug", "unclear"],
    ["everything except the lamp", "unclear"],
    ["refund part of it", "unclear"],
    ["the whole order", "all"],
    ["I want a refund for order A1001", "unsaid"],
  ])("%s", (text, items) => expect(findItems(lines, text)).toEqual(items));

  it.each([
    ["one doesn't work at all", 1],
    ["2 of them are all scratched", 2],
    ["退两个，全部都是划痕", 2],
  ])("keeps the quantity of an order's only item in %s", (text, quantity) => {
    expect(findItems(lines.slice(0, 1), text)).toEqual([{ lineId: "blue", quantity }]);
  });
});

it.each([
  ["it's too small", "wrong_size"],
  ["it stoped working", "defective"],
  ["发错货了", "wrong_item"],
  ["it's not damaged, I just don't want it", "no_longer_needed"],
  ["I want a refund", undefined],
])("finds the reason in %s", (text, reason) => expect(findReason(text)).toBe(reason));

it("finds an address at the end of a message", () => {
  expect(findAddress("send A1003 to 12 Elm Road, Apt 4, San Jose, CA 95112 instead, please")).toEqual({
    line1: "12 Elm Road",
    line2: "Apt 4",
    city: "San Jose",
    region: "CA",
    postcode: "95112",
  });
  expect(findAddress("地址改成浙江省杭州市西湖区龙井路 8 号，310013")).toEqual({
    region: "浙江省",
    city: "杭州市",
    line1: "西湖区龙井路 8 号",
    postcode: "310013",
  });
  expect(findAddress("change the address of order 1003 please, thanks")).toBeUndefined();
  expect(findAddress(`1 ${"a".repeat(250)}!`)).toBeUndefined();
});

it("tells the language by the words, not by an order number or a product's name", () => {
  const messages = ["refund my 龙井 order", "退款 Stoneware mug", "A1001"];
  expect(messages.map(languageOf)).toEqual(["en", "zh", undefined]);
});
