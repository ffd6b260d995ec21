import { parseArgs } from "node:util";
import { z } from "zod";
import { indexArticles } from "@/lib/knowledge/article-index";
import { readLines, writeLines } from "../lines";

const id = z.union([z.string(), z.number()]);
const articleSchema = z.object({ id, title: z.string(), body: z.string() });
/** `article: null` says that no article answers the question. */
const questionSchema = z.object({ text: z.string(), article: id.nullish() });

function report(name: string, outcomes: boolean[]): void {
  if (outcomes.length === 0) return;
  const hits = outcomes.filter(Boolean).length;
  console.log(`${name}: ${hits} of ${outcomes.length} (${((100 * hits) / outcomes.length).toFixed(1)}%)`);
}

/** Searches the given articles with the product's text index. No embeddings take part. */
export async function runSearch(args: string[]): Promise<void> {
  const file = { type: "string" } as const;
  const { values } = parseArgs({ args, options: { articles: file, questions: file, out: file } });
  if (!values.articles || !values.questions)
    throw new Error("Name both files: --articles FILE --questions FILE.");
  const articles = await readLines(values.articles, articleSchema);
  const questions = await readLines(values.questions, questionSchema);

  const index = await indexArticles(articles.map((article, at) => ({ ...article, id: String(at) })));
  const results = questions.map(({ text, article }) => ({
    article,
    ranked: index.search(text).flatMap(({ articleId }) => articles[Number(articleId)]?.id ?? []),
  }));
  await writeLines(
    values.out,
    results.map(({ ranked }) => ({ ranked })),
  );

  console.log(`${articles.length} articles, ${questions.length} questions`);
  const places = results.flatMap(({ article, ranked }) =>
    article == null ? [] : ranked.map(String).indexOf(String(article)),
  );
  report(
    "Right article first",
    places.map((place) => place === 0),
  );
  report(
    "Right article in the top 3",
    places.map((place) => place >= 0 && place < 3),
  );
  report(
    "No hit where no article answers",
    results.filter(({ article }) => article === null).map(({ ranked }) => ranked.length === 0),
  );
}
