import { pgTable, primaryKey, real, text, unique, uuid } from "drizzle-orm/pg-core";
import { createdAt, id } from "../columns";
import { shopId } from "./shops";

export const articles = pgTable(
  "articles",
  {
    id: id(),
    shopId: shopId(),
    /** The name of the file, or of whatever else it was imported from. */
    source: text().notNull(),
    /** Tells the article from the others of its source, so that a re-import keeps its address. */
    key: text().notNull(),
    title: text().notNull(),
    /** Markdown. */
    body: text().notNull(),
    updatedAt: createdAt(),
  },
  (table) => [unique().on(table.shopId, table.source, table.key)],
);

/** Changes with any of a shop's articles, which tells every process that its search index is out of date. */
export const articleVersions = pgTable("article_versions", {
  shopId: shopId().primaryKey(),
  version: uuid().notNull(),
});

/** The embeddings of an article's passages. Losing them costs only the requests that make them again. */
export const articleVectors = pgTable(
  "article_vectors",
  {
    shopId: shopId(),
    articleId: uuid()
      .notNull()
      .references(() => articles.id, { onDelete: "cascade" }),
    /** Of the model's name and the passage's text. */
    digest: text().notNull(),
    vector: real().array().notNull(),
  },
  (table) => [primaryKey({ columns: [table.articleId, table.digest] })],
);
