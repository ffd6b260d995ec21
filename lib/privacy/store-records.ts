// biome-ignore-all lint/style/noRestrictedImports: these are our own tables, and hold data whichever store a shop uses now
import { and, eq, or } from "drizzle-orm";
import { storeCustomers, storeOrders } from "@/db/schema/store";
import type { Identity } from "@/lib/domain/caller";
import type { Db } from "@/lib/platform/database";
import { ownedBy } from "@/lib/stores/built-in/orders";
import { readProfile } from "@/lib/stores/built-in/profiles";

export { eraseStoreCustomer } from "@/lib/stores/built-in/erase";

/** What the built-in store holds about a person. */
export async function readStoreRecords(db: Db, shopId: string, identity: Identity) {
  const profile = await readProfile(db, shopId, identity);
  const orders = await db
    .select()
    .from(storeOrders)
    .where(and(eq(storeOrders.shopId, shopId), or(ownedBy(identity), profile ? ownedBy(profile) : undefined)))
    .orderBy(storeOrders.placedAt);
  return { profile, orders };
}

/** Imported orders bring people who have never chatted, and they may ask to be erased too. */
export async function storeKnows(db: Db, shopId: string, email: string): Promise<boolean> {
  for (const table of [storeCustomers, storeOrders]) {
    if ((await db.$count(table, and(eq(table.shopId, shopId), eq(table.email, email)))) > 0) return true;
  }
  return false;
}
