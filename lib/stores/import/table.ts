import { createReadStream } from "node:fs";
import { pipeline, Readable } from "node:stream";
import { stripVTControlCharacters } from "node:util";
import { CsvError, parse } from "csv-parse";
import { type CsvHeader, findCsvHeader, LENIENT_CSV } from "@/lib/platform/csv-header";
import { type Field, type Format, fieldsOf, headingOf, REQUIRED } from "./columns";
import type { Problems } from "./problems";

const HEADER_WITHIN_BYTES = 65_536;
const FEWEST_KNOWN_COLUMNS = 3;
const CSV = { ...LENIENT_CSV, rtrim: true, max_record_size: 1_000_000 };

export type Header = CsvHeader & { format: Format; fields: (Field | undefined)[] };
export type Row = { row: number; cells: Partial<Record<Field, string>> };

async function* readText(path: string, onBytes: (count: number) => void = () => {}, end?: number) {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  for await (const chunk of createReadStream(path, { end })) {
    onBytes(chunk.length);
    yield decoder.decode(chunk, { stream: true });
  }
  if (end === undefined) yield decoder.decode();
}

const countKnown = (headings: string[], format: Format) =>
  new Set(fieldsOf(headings, format).filter(Boolean)).size;

const formatOf = (headings: string[]): Format =>
  countKnown(headings, "shopify") > countKnown(headings, "plain") ? "shopify" : "plain";

/** The line, separator and format under which the most columns are known. Titles above it are passed over. */
export async function findHeader(path: string, problems: Problems): Promise<Header | null> {
  let start = "";
  for await (const text of readText(path, undefined, HEADER_WITHIN_BYTES)) start += text;

  const found = findCsvHeader(start, (headings) => {
    const known = countKnown(headings, formatOf(headings));
    return known >= FEWEST_KNOWN_COLUMNS ? known : 0;
  });
  if (!found) {
    problems.add("no_header");
    return null;
  }
  const format = formatOf(found.headings);
  const header = { ...found, format, fields: fieldsOf(found.headings, format) };
  checkColumns(header, problems);
  return problems.count === 0 ? header : null;
}

function checkColumns({ format, row, fields, headings }: Header, problems: Problems): void {
  for (const field of REQUIRED[format].filter((one) => !fields.includes(one))) {
    problems.add("missing_column", { row, column: headingOf(field, format) });
  }
  for (const [index, field] of fields.entries()) {
    if (field && fields.indexOf(field) < index)
      problems.add("repeated_column", { row, column: headings[index] });
  }
}

async function* skip(texts: AsyncIterable<string>, characters: number) {
  let left = characters;
  for await (const text of texts) {
    yield text.slice(left);
    left = Math.max(0, left - text.length);
  }
}

async function* readRecords(text: AsyncIterable<string>, { delimiter, row }: Header, problems: Problems) {
  try {
    // The pipeline's errors come out of the parser, so its callback has nothing to do.
    const source = Readable.from(text, { objectMode: false });
    yield* pipeline(source, parse({ ...CSV, delimiter }), () => {}) as AsyncIterable<string[]>;
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    problems.add("broken_quotes", { row: row + Number(error.records) });
  }
}

/** Postgres cannot store a NUL, and no other control character belongs in an order. */
function clean(cell: string): string {
  return stripVTControlCharacters(cell)
    .replaceAll("\u00a0", " ")
    .replace(/\r\n?/g, "\n")
    .replace(/[^\P{Cc}\n\t]/gu, "")
    .normalize("NFC")
    .trim();
}

/** Streams the rows below the header, without the empty ones. */
export async function* readRows(
  path: string,
  header: Header,
  problems: Problems,
  onBytes: (count: number) => void,
): AsyncGenerator<Row> {
  const { fields } = header;
  const records = readRecords(skip(readText(path, onBytes), header.offset), header, problems);
  const needed = fields.findLastIndex(Boolean) + 1;
  let row = header.row - 1;
  for await (const record of records) {
    row++;
    if (row === header.row || record.every((cell) => cell.trim() === "")) continue;
    if (record.length > fields.length || record.length < needed) {
      problems.add(record.length < needed ? "too_few_cells" : "too_many_cells", { row, value: record[0] });
      if (problems.overflowed) return;
      continue;
    }
    const cells: Row["cells"] = {};
    for (const [index, field] of fields.entries()) {
      const cell = field && record[index] && clean(record[index]);
      if (field && cell) cells[field] = cell;
    }
    yield { row, cells };
  }
}
