import { clockOf, offsetOf } from "@/lib/domain/time-zone";
import type { DateOrder } from "./report";

const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const TIME =
  /(?:t|,? )(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?([ap]m)? ?(?:(z|utc|gmt)|(?:utc|gmt)?([+-])(\d\d):?(\d\d)?)?$/;

type Day = [year: number, month: number, day: number];
export type DateReading = { order: DateOrder | undefined; instantOf(wallClock: number): number };

/** A time without a zone is taken to be in the shop's. */
export function dateReading(timeZone: string, order: DateOrder | undefined): DateReading {
  return { order, instantOf: clockOf(timeZone).instantOf };
}

const fullYear = (digits: string) => Number(digits) + (digits.length === 2 ? 2000 : 0);

function readDay(text: string, order: DateOrder | undefined): Day | "ambiguous_date" | null {
  const yearFirst =
    /^(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?$/.exec(text) ?? /^(\d{4})(\d\d)(\d\d)$/.exec(text);
  if (yearFirst) return [Number(yearFirst[1]), Number(yearFirst[2]), Number(yearFirst[3])];

  const named =
    /^(?<day>\d\d?)(?:st|nd|rd|th|\.)?[ -](?<month>[a-z]{3})[a-z]*\.?,?[ -](?<year>\d{4}|\d\d)$/.exec(text) ??
    /^(?<month>[a-z]{3})[a-z]*\.? (?<day>\d\d?)(?:st|nd|rd|th)?,? (?<year>\d{4})$/.exec(text);
  if (named?.groups) {
    const { year = "", month = "", day } = named.groups;
    return [fullYear(year), MONTHS.indexOf(month) + 1, Number(day)];
  }

  const numeric = /^(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)$/.exec(text);
  if (!numeric) return null;
  const [first, second, year] = [Number(numeric[1]), Number(numeric[3]), fullYear(numeric[4] ?? "")];
  if (!order && first !== second && first <= 12 && second <= 12) return "ambiguous_date";
  const isDayFirst = order ? order === "day-first" : first > 12;
  return isDayFirst ? [year, second, first] : [year, first, second];
}

/** A day with no time is taken at noon, so that it is the same day for most readers. */
export function parseDate(cell: string, reading: DateReading): Date | "bad_date" | "ambiguous_date" {
  const text = cell.normalize("NFKC").toLowerCase().replace(/\s+/g, " ");
  const time = TIME.exec(text);
  const found = readDay(text.slice(0, time?.index), reading.order);
  if (!Array.isArray(found)) return found ?? "bad_date";

  const [year, month, day] = found;
  const [, hours = "12", minutes = "0", seconds = "0", half, utc, sign, zoneHours, zoneMinutes] = time ?? [];
  const hour = half ? (Number(hours) % 12) + (half === "pm" ? 12 : 0) : Number(hours);
  const clock = new Date(Date.UTC(year, month - 1, day, hour, Number(minutes), Number(seconds)));
  const exists =
    clock.getUTCMonth() === month - 1 && clock.getUTCDate() === day && clock.getUTCHours() === hour;
  if (!exists || year < 1970 || year > 2200) return "bad_date";

  const local = clock.getTime();
  if (utc || sign) return new Date(local - offsetOf(sign, zoneHours, zoneMinutes));
  return new Date(reading.instantOf(local));
}
