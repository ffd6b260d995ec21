import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import inter from "@fontsource-variable/inter/unicode.json";
import notoSansSc from "@fontsource-variable/noto-sans-sc/unicode.json";
import subsetFont from "subset-font";
import { appHome } from "@/lib/platform/home";

// The pages' two fonts come in a hundred files, each for some characters. A PDF embeds just those it uses.

function spanOf(range: string): number[] {
  const ends = range.replace("U+", "").split("-");
  return ends.map((hex) => Number.parseInt(hex, 16));
}

/** As in CSS, where two files claim a character the later one has it. */
function filesOf(family: string, ranges: Record<string, string>) {
  return Object.entries(ranges)
    .reverse()
    .map(([subset, list]) => ({
      name: `@fontsource-variable/${family}/files/${family}-${subset.replace(/[[\]]/g, "")}-wght-normal.woff2`,
      spans: list.split(",").map(spanOf),
    }));
}

const FILES = [...filesOf("inter", inter), ...filesOf("noto-sans-sc", notoSansSc)];

/** A character that neither font has is drawn as the first file's empty box. */
function fileFor(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  const file = FILES.find(({ spans }) => spans.some(([from = 0, to = from]) => from <= code && code <= to));
  return file?.name ?? fileFor(" ");
}

type Run = { font: string; text: string };

/** Splits text wherever the next character is in another file. */
export function runsOf(text: string): Run[] {
  const runs: Run[] = [];
  for (const character of text) {
    const font = fileFor(character);
    const last = runs.at(-1);
    if (last?.font === font) last.text += character;
    else runs.push({ font, text: character });
  }
  return runs;
}

/** A regular-weight font for each file that the text needs, by the name that `runsOf` gives it. */
export async function fontsFor(text: string): Promise<Map<string, Buffer>> {
  const installed = createRequire(join(/* turbopackIgnore: true */ appHome(), "package.json"));
  const fonts = new Map<string, Buffer>();
  for (const font of new Set(runsOf(text).map((run) => run.font))) {
    const path = installed.resolve(/* turbopackIgnore: true */ font);
    const whole = await readFile(/* turbopackIgnore: true */ path);
    fonts.set(font, await subsetFont(whole, text, { targetFormat: "sfnt", variationAxes: { wght: 400 } }));
  }
  return fonts;
}
