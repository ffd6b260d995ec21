const ROWS = 5;

/** A list as the model gets it: a few rows, the total, and how to reach the rest. */
export function shortList<Row>(all: Row[], view: (row: Row) => unknown, hint: string, rows = ROWS) {
  return { rows: all.slice(0, rows).map(view), total: all.length, ...(all.length > rows && { hint }) };
}

export const dayOf = (instant: string | null) => instant?.slice(0, 10) ?? null;
