import { readFile, writeFile } from "node:fs/promises";
import { gunzipSync } from "node:zlib";
import { z } from "zod";

/** Reads one JSON value a line, from a plain or a `.gz` file. A bad line is named by its number. */
export async function readLines<Line>(path: string, schema: z.ZodType<Line>): Promise<Line[]> {
  const bytes = await readFile(path);
  const lines = (path.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString().split("\n");
  return lines.flatMap((line, index) => {
    try {
      return line.trim() ? [schema.parse(JSON.parse(line))] : [];
    } catch (error) {
      const problem = error instanceof z.ZodError ? z.prettifyError(error) : "It is not JSON.";
      throw new Error(`${path}, line ${index + 1}: ${problem}`);
    }
  });
}

export async function writeLines(path: string | undefined, lines: unknown[]): Promise<void> {
  if (path) await writeFile(path, lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
}
