import postgres from "postgres";

/** `npm test` starts private servers where it can, and names them here. */
export const POSTGRES_URL = process.env.TEST_DATABASE_URL;
export const REDIS_URL = process.env.TEST_REDIS_URL;

async function administer(statement: string) {
  const sql = postgres(POSTGRES_URL as string, { max: 1, onnotice: () => {} });
  await sql.unsafe(statement).finally(() => sql.end());
}

/** An empty database on the test server. */
export async function createTestDatabase() {
  const name = `test_${crypto.randomUUID().replaceAll("-", "")}`;
  await administer(`create database ${name}`);
  const url = new URL(POSTGRES_URL as string);
  url.pathname = name;
  return { url: url.href, drop: () => administer(`drop database ${name} with (force)`) };
}
