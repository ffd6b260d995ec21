import { parseAmount } from "./amounts";
import { type Field, headingOf, keywordOf } from "./columns";
import { type DateReading, parseDate } from "./dates";
import type { Place, Problems } from "./problems";
import type { ProblemCode } from "./report";
import type { Header, Row } from "./table";

const LONGEST = { text: 255, note: 5_000 };

export type Reading = { header: Header; problems: Problems; dates: DateReading };

function columnOf({ headings, fields, format }: Header, field: Field): string {
  return headings[fields.indexOf(field)] ?? headingOf(field, format);
}

/**
 * Reads fields from one row, or from the rows of one order, where any row may hold a value that the others
 * repeat or leave empty. A value that cannot be read is recorded as a problem and comes back as null.
 */
export function cellsOf({ header, problems, dates }: Reading, rows: Row[]) {
  const holderOf = (field: Field) => rows.find(({ cells }) => cells[field] !== undefined);

  function placeOf(field: Field, holder = holderOf(field) ?? rows[0]): Place {
    return { row: holder?.row, column: columnOf(header, field), value: holder?.cells[field] };
  }

  function refuse(field: Field, code: ProblemCode): null {
    problems.add(code, placeOf(field));
    return null;
  }

  function text(field: Field): string | null {
    const value = holderOf(field)?.cells[field];
    if (value === undefined) return null;
    const other = rows.find(({ cells }) => cells[field] !== undefined && cells[field] !== value);
    if (other) problems.add("differs", placeOf(field, other));
    return value.length > (field === "note" ? LONGEST.note : LONGEST.text)
      ? refuse(field, "too_long")
      : value;
  }

  function parsed<Value extends number | Date>(field: Field, parse: (cell: string) => Value | ProblemCode) {
    const cell = text(field);
    const value = cell === null ? null : parse(cell);
    return typeof value === "string" ? refuse(field, value) : value;
  }

  return {
    text,
    refuse,
    placeOf,
    require(...fields: Field[]): void {
      for (const field of fields) if (!holderOf(field)) refuse(field, "required");
    },
    amount: (field: Field, currency: string) =>
      parsed<number>(field, (cell) => parseAmount(cell, currency, header.delimiter)),
    date: (field: Field) => parsed<Date>(field, (cell) => parseDate(cell, dates)),
    quantity: (field: Field) =>
      parsed<number>(field, (cell) => {
        const digits = /^([1-9]\d{0,5})(?:[.,]00?)?$/.exec(cell.normalize("NFKC"))?.[1];
        return digits ? Number(digits) : "bad_quantity";
      }),
    /** Null also for an empty cell. */
    converted<Value>(field: Field, code: ProblemCode, convert: (cell: string) => Value | undefined) {
      const cell = text(field);
      return cell === null ? null : (convert(cell) ?? refuse(field, code));
    },
    choice<Value>(field: Field, choices: Record<string, Value>): Value | null {
      const cell = text(field);
      if (cell === null) return null;
      const keyword = keywordOf(cell);
      return Object.hasOwn(choices, keyword) ? (choices[keyword] ?? null) : refuse(field, "bad_status");
    },
  };
}
export type Cells = ReturnType<typeof cellsOf>;
