import { type SQL, type SQLWrapper, sql } from "drizzle-orm";

/** Chinese has no spaces, so each character is made a word, and a search looks for them side by side. */
export function spacedOut(words: SQLWrapper): SQL {
  return sql`regexp_replace(${words}, '([\\u3000-\\u9fff\\uff00-\\uffef])', ' \\1 ', 'g')`;
}

export const searchable = (words: SQLWrapper) => sql`to_tsvector('english', ${spacedOut(words)})`;
