/** More columns than this fit no terminal, so only the confusions themselves are listed. */
const MOST_COLUMNS = 30;

/** A row for each set of right tools, and a numbered column for each tool that was chosen. */
export function confusionMatrix(results: readonly { right: string[]; chosen: string }[]): string {
  const columns = [...new Set(results.map(({ chosen }) => chosen))].sort();
  if (columns.length > MOST_COLUMNS) {
    const wrong = results.filter(({ right, chosen }) => !right.includes(chosen));
    return ["Confusions", ...wrong.map(({ right, chosen }) => `  ${right.join(" | ")} -> ${chosen}`)].join(
      "\n",
    );
  }

  const cell = (text: string | number) => String(text).padStart(4);
  const rows = [...new Set(results.map(({ right }) => right.join(" | ")))].sort().map((row) => {
    const ofRow = results.filter(({ right }) => right.join(" | ") === row);
    const counts = columns.map((column) => ofRow.filter(({ chosen }) => chosen === column).length || ".");
    return `${counts.map(cell).join("")}  ${row}`;
  });
  return [
    "Confusion matrix (columns: chosen; rows: expected)",
    columns.map((_, at) => cell(at + 1)).join(""),
    ...rows,
    "",
    ...columns.map((column, at) => `${cell(at + 1)}  ${column}`),
  ].join("\n");
}
