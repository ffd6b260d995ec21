import { CsvError, parse } from "csv-parse/sync";
import { htmlToMarkdown } from "./documents";
import { type ArticleDraft, ImportProblem, MOST_ARTICLES } from "./problem";

const COLUMNS = {
  key: ["id", "编号"],
  title: ["title", "question", "questions", "subject", "标题", "问题"],
  body: ["body", "bodyhtml", "answer", "answers", "content", "text", "正文", "内容", "答案", "回答"],
};
/** Spreadsheets save with any of these, depending on the country. */
const DELIMITERS = [",", ";", "\t", "|"];
const MOST_LINES_ABOVE_HEADER = 20;

/** The header is the first line that names a title and a body, and it shows the delimiter. */
function findHeader(text: string) {
  for (const [at, line] of text.split("\n", MOST_LINES_ABOVE_HEADER).entries()) {
    for (const delimiter of DELIMITERS) {
      const names = line.split(delimiter).map((name) => name.toLowerCase().replace(/[^\p{L}]/gu, ""));
      const [key = -1, title = -1, body = -1] = Object.values(COLUMNS).map((known) =>
        names.findIndex((name) => known.includes(name)),
      );
      if (title >= 0 && body >= 0) return { line: at + 1, delimiter, width: names.length, key, title, body };
    }
  }
  throw new ImportProblem("csvColumns");
}

function readRows(text: string, header: ReturnType<typeof findHeader>) {
  const rows: { cells: string[]; line: number }[] = [];
  try {
    parse(text, {
      delimiter: header.delimiter,
      from_line: header.line,
      relax_column_count: true,
      relax_quotes: true,
      ltrim: true,
      on_record(cells: string[], { lines }) {
        if (cells.some((cell) => cell.trim()))
          rows.push({ cells: cells.map((cell) => cell.trim()), line: lines });
        if (rows.length > MOST_ARTICLES + 1)
          throw new ImportProblem("tooManyArticles", { most: MOST_ARTICLES });
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new ImportProblem("csvQuotes", { line: (rows.at(-1)?.line ?? header.line) + 1 });
  }
  return rows;
}

/** One article a row. Without an `id` column, the title tells the rows apart. */
export function readCsv(text: string): ArticleDraft[] {
  const header = findHeader(text);
  const [names, ...rows] = readRows(text, header);
  const seen = new Map<string, number>();
  return rows
    .filter(({ cells }) => cells.join() !== names?.cells.join())
    .map(({ cells, line }) => {
      const [id, title, body] = [cells[header.key], cells[header.title], cells[header.body]];
      if (cells.slice(header.width).some(Boolean)) throw new ImportProblem("csvExtraCells", { line });
      if (!title || !body) throw new ImportProblem("csvEmptyCell", { line });
      const key = id || title;
      const repeats = seen.get(key) ?? 0;
      if (id && repeats > 0) throw new ImportProblem("csvRepeatedId", { line });
      seen.set(key, repeats + 1);
      // Helpdesks export their articles' bodies as HTML.
      const isHtml = /<\/(?:p|div|li|h\d)>|<br\s?\/?>/i.test(body);
      return {
        key: repeats ? `${key} (${repeats + 1})` : key,
        title,
        body: isHtml ? htmlToMarkdown(body) : body,
      };
    });
}
