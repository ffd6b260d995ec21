import { describe, expect, it } from "vitest";
import { parseAmount } from "./amounts";
import { dateReading, parseDate } from "./dates";
import type { DateOrder } from "./report";

describe("an amount", () => {
  it.each([
    ["12", "USD", 1200],
    ["12,5", "EUR", 1250],
    ["1,234.50", "USD", 123450],
    ["1.234,50", "EUR", 123450],
    ["1\u00a0234,5", "EUR", 123450],
    ["1'234.50", "CHF", 123450],
    ["1,234,567", "USD", 123456700],
    ["1,23,456.00", "INR", 12345600],
    ["$12.00", "USD", 1200],
    ["12,00 €", "EUR", 1200],
    ["12.00 usd", "USD", 1200],
    ["１２．５", "USD", 1250],
    ["6.4E+1", "USD", 6400],
    ["29.879999999", "USD", 2988],
    ["4,200", "JPY", 4200],
    ["4.200", "JPY", 4200],
    ["4200.00", "JPY", 4200],
    ["7.250", "KWD", 7250],
    ["7,250", "KWD", "ambiguous_amount"],
    ["1,234", "USD", "ambiguous_amount"],
    ["1.234", "EUR", "ambiguous_amount"],
    ["12.00 EUR", "USD", "bad_amount"],
    ["-5.00", "USD", "bad_amount"],
    ["1.2.3", "USD", "bad_amount"],
    ["12 50", "USD", "bad_amount"],
    ["NaN", "USD", "bad_amount"],
    ["$", "USD", "bad_amount"],
    ["9e99", "USD", "bad_amount"],
  ])("%s in %s is %s", (cell, currency, expected) => {
    expect(parseAmount(cell, currency, ",")).toBe(expected);
  });

  it("has a decimal comma in a file with semicolons, where the currency has three decimals", () => {
    expect(parseAmount("7,250", "KWD", ";")).toBe(7250);
  });
});

describe("a date, for a shop in New York", () => {
  it.each<[string, string, DateOrder?]>([
    ["2026-12-10 10:15:00 +0900", "2026-12-10T01:15"],
    ["2026-12-10T10:15:00.123Z", "2026-12-10T10:15"],
    ["2026-12-10T10:15:00-03:30", "2026-12-10T13:45"],
    ["2026-12-10 10:15", "2026-12-10T15:15"],
    ["2026-07-10 10:15", "2026-07-10T14:15"],
    ["2026/12/10", "2026-12-10T17:00"],
    ["2026年12月10日 10:15", "2026-12-10T15:15"],
    ["10-Dec-26", "2026-12-10T17:00"],
    ["December 10, 2026 12:05 AM", "2026-12-10T05:05"],
    ["12/13/2026 1:05 PM", "2026-12-13T18:05"],
    ["13.12.2026", "2026-12-13T17:00"],
    ["01/02/2026", "ambiguous_date"],
    ["01/02/2026", "2026-02-01T17:00", "day-first"],
    ["01/02/2026", "2026-01-02T17:00", "month-first"],
    ["13/02/2026", "bad_date", "month-first"],
    ["2026-02-30", "bad_date"],
    ["2026-12-10 25:00", "bad_date"],
    ["46366", "bad_date"],
  ])("%s is %s", (cell, expected, order) => {
    const date = parseDate(cell, dateReading("America/New_York", order));
    expect(typeof date === "string" ? date : date.toISOString().slice(0, 16)).toBe(expected);
  });
});
