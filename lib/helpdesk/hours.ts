import type { Hours } from "@/lib/domain/settings";

const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;

function minutesOf(clockTime: string): number {
  return Number(clockTime.slice(0, 2)) * 60 + Number(clockTime.slice(3));
}

/** How far the zone's clocks are ahead of UTC at an instant. */
function offsetAt(timeZone: string, instant: number): number {
  const name = new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" }).format(instant);
  const [, sign, clockTime] = /GMT([+-])(\d\d:\d\d)/.exec(name) ?? [];
  return clockTime ? (sign === "-" ? -1 : 1) * minutesOf(clockTime) * MINUTE_MS : 0;
}

/** The second pass corrects the first when the clocks change in between. */
function instantOf(timeZone: string, wallClock: number): number {
  return wallClock - offsetAt(timeZone, wallClock - offsetAt(timeZone, wallClock));
}

/** Null while the team is at work. A period that closes before it opens runs past midnight. */
export function nextOpening({ timeZone, periods }: Hours, now: Date): Date | null {
  const time = now.getTime();
  const today = Math.floor((time + offsetAt(timeZone, time)) / DAY_MS) * DAY_MS;
  const openings: number[] = [];

  for (let midnight = today - DAY_MS; midnight <= today + 7 * DAY_MS; midnight += DAY_MS) {
    for (const { day, opens, closes } of periods) {
      if (day !== new Date(midnight).getUTCDay()) continue;
      const closingDay = closes < opens ? midnight + DAY_MS : midnight;
      const start = instantOf(timeZone, midnight + minutesOf(opens) * MINUTE_MS);
      const end = instantOf(timeZone, closingDay + minutesOf(closes) * MINUTE_MS);
      if (start <= time && time < end) return null;
      if (start > time) openings.push(start);
    }
  }
  return openings.length > 0 ? new Date(Math.min(...openings)) : null;
}
