import { and, count, eq, inArray, ne, sql } from "drizzle-orm";
import { articles, articleVectors } from "@/db/schema/knowledge";
import { type Actor, recordAudit } from "@/lib/audit/record";
import { type Db, lockUntilCommit } from "@/lib/platform/database";
import { articlesLock, markArticlesChanged } from "../articles";
import { type ArticleDraft, ImportProblem, MOST_ARTICLES, MOST_CHARACTERS } from "./problem";

export type ImportSummary = { added: number; updated: number; unchanged: number; removed: number };

const MOST_NAME_CHARACTERS = 300;
const ROWS_AT_ONCE = 500;

const oneLine = (text: string) =>
  text
    .normalize()
    .replace(/[\s\0]+/g, " ")
    .trim();

function tidy(drafts: readonly ArticleDraft[]): ArticleDraft[] {
  const keys = new Set<string>();
  return drafts.map((draft) => {
    const [key, title] = [oneLine(draft.key), oneLine(draft.title)];
    const body = draft.body.normalize().replaceAll("\0", "").trim();
    const values = { title: title.slice(0, 60), most: MOST_NAME_CHARACTERS };
    if (!title || !body || keys.has(key)) throw new ImportProblem("badArticle", values);
    if (Math.max(key.length, title.length) > MOST_NAME_CHARACTERS)
      throw new ImportProblem("titleTooLong", values);
    keys.add(key);
    return { key, title, body };
  });
}

async function checkRoom(tx: Db, shopId: string, source: string, drafts: readonly ArticleDraft[]) {
  const [others = { articles: 0, characters: 0 }] = await tx
    .select({
      articles: count(),
      characters: sql`coalesce(sum(length(${articles.body})), 0)`.mapWith(Number),
    })
    .from(articles)
    .where(and(eq(articles.shopId, shopId), ne(articles.source, source)));
  if (others.articles + drafts.length > MOST_ARTICLES)
    throw new ImportProblem("tooManyArticles", { most: MOST_ARTICLES });
  const characters = drafts.reduce((total, { body }) => total + body.length, others.characters);
  if (characters > MOST_CHARACTERS) throw new ImportProblem("tooMuchText", { most: MOST_CHARACTERS });
}

/**
 * Makes the articles of `source` exactly those given: one whose key is known keeps its address, and one that
 * is no longer there is removed. It is all or nothing, and throws an `ImportProblem` for bad input.
 */
export async function importArticles(
  db: Db,
  actor: Actor,
  given: { source: string; articles: readonly ArticleDraft[] },
): Promise<ImportSummary> {
  const shopId = actor.shop.id;
  const source = oneLine(given.source).slice(-MOST_NAME_CHARACTERS);
  const drafts = tidy(given.articles);

  return db.transaction(async (tx) => {
    await lockUntilCommit(tx, articlesLock(shopId));
    await checkRoom(tx, shopId, source, drafts);
    const rows = await tx
      .select()
      .from(articles)
      .where(and(eq(articles.shopId, shopId), eq(articles.source, source)));
    const present = new Map(rows.map((row) => [row.key, row]));
    const changed = drafts.filter(
      ({ key, title, body }) => present.get(key)?.title !== title || present.get(key)?.body !== body,
    );
    const updatedIds = changed.flatMap(({ key }) => present.get(key)?.id ?? []);
    const kept = new Set(drafts.map(({ key }) => key));
    const removedIds = rows.filter(({ key }) => !kept.has(key)).map(({ id }) => id);

    await tx.delete(articles).where(and(eq(articles.shopId, shopId), inArray(articles.id, removedIds)));
    await tx
      .delete(articleVectors)
      .where(and(eq(articleVectors.shopId, shopId), inArray(articleVectors.articleId, updatedIds)));
    for (let from = 0; from < changed.length; from += ROWS_AT_ONCE) {
      await tx
        .insert(articles)
        .values(changed.slice(from, from + ROWS_AT_ONCE).map((draft) => ({ ...draft, shopId, source })))
        .onConflictDoUpdate({
          target: [articles.shopId, articles.source, articles.key],
          set: { title: sql`excluded.title`, body: sql`excluded.body`, updatedAt: sql`now()` },
        });
    }
    if (changed.length + removedIds.length > 0) await markArticlesChanged(tx, shopId);
    await recordAudit(tx, actor, { event: "knowledge.import", outcome: "ok" });
    return {
      added: changed.length - updatedIds.length,
      updated: updatedIds.length,
      unchanged: drafts.length - changed.length,
      removed: removedIds.length,
    };
  });
}
