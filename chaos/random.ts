import { createHash } from "node:crypto";

export type Random = ReturnType<typeof seeded>;

/** The same seed and name give the same draws. Timing still differs between runs, as it does in life. */
export function seeded(seed: number, name: string) {
  let draws = 0;
  const fraction = () =>
    createHash("sha256").update(`${seed}/${name}/${draws++}`).digest().readUInt32BE() / 2 ** 32;
  const between = (low: number, high: number) => low + Math.floor(fraction() * (high - low + 1));
  return {
    between,
    chance: (probability: number) => fraction() < probability,
    pick: <Item>(items: readonly Item[]) => items[between(0, items.length - 1)] as Item,
  };
}
