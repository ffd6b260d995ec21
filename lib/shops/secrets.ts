import { and, eq, type Placeholder, sql } from "drizzle-orm";
import type { z } from "zod";
import { shopSecrets } from "@/db/schema/shops";
import { reusedQuery } from "@/lib/platform/statement";
import type { Platform } from "@/lib/services";

type Vault = Pick<Platform, "db" | "keyring">;

/** Names one encrypted value that a shop may hold, such as its model's settings. */
export type SecretKind<Value> = { name: string; schema: z.ZodType<Value> };

const rowOf = (shopId: string | Placeholder, name: string | Placeholder) =>
  and(eq(shopSecrets.shopId, shopId), eq(shopSecrets.name, name));

const sealedValue = reusedQuery((db) =>
  db
    .select({ sealed: shopSecrets.sealed })
    .from(shopSecrets)
    .where(rowOf(sql.placeholder("shopId"), sql.placeholder("name"))),
);

export async function readSecret<Value>(
  vault: Vault,
  shopId: string,
  kind: SecretKind<Value>,
): Promise<Value | null> {
  const [row] = await sealedValue(vault.db, { shopId, name: kind.name });
  return row ? kind.schema.parse(JSON.parse(vault.keyring.open(`${shopId}/${kind.name}`, row.sealed))) : null;
}

/** Null removes it. Pass a transaction as `db` to commit it with its audit row. */
export async function writeSecret<Value>(
  { db, keyring }: Vault,
  shopId: string,
  { name }: SecretKind<Value>,
  value: Value | null,
): Promise<void> {
  if (value === null) {
    await db.delete(shopSecrets).where(rowOf(shopId, name));
    return;
  }
  const sealed = keyring.seal(`${shopId}/${name}`, JSON.stringify(value));
  await db
    .insert(shopSecrets)
    .values({ shopId, name, sealed })
    .onConflictDoUpdate({
      target: [shopSecrets.shopId, shopSecrets.name],
      set: { sealed, updatedAt: new Date() },
    });
}
