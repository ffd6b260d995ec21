export type Steady<Row> = Row & { isGone?: boolean };

/**
 * What to show, given what is shown and what the server now lists. While the reader is pointing at the list
 * nothing moves: rows update where they are and new ones go last. The open row keeps its place in any case.
 */
export function steadyRows<Row extends { id: string }>(
  shown: Steady<Row>[],
  fresh: Row[],
  { isHeld, selected }: { isHeld: boolean; selected?: string },
): Steady<Row>[] {
  const latest = new Map(fresh.map((row) => [row.id, row]));
  if (isHeld) {
    const kept = shown.map((row) => latest.get(row.id) ?? { ...row, isGone: true });
    return [...kept, ...fresh.filter((row) => !shown.some(({ id }) => id === row.id))];
  }
  const index = shown.findIndex(({ id }) => id === selected && !latest.has(id));
  const open = shown[index];
  return open ? fresh.toSpliced(index, 0, { ...open, isGone: true }) : fresh;
}
