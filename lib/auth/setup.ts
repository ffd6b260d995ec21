import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { members, user } from "@/db/schema/auth";
import { recordAudit } from "@/lib/audit/record";
import { currencyField, emailField, requiredLine } from "@/lib/forms/fields";
import { FormRefusal, parseFields, type Typed } from "@/lib/forms/problems";
import { type Db, lockUntilCommit } from "@/lib/platform/database";
import type { Platform } from "@/lib/services";
import { createShop, findShopBySlug } from "@/lib/shops/shops";
import { hashPassword, newPasswordField, setPassword } from "./passwords";
import { createStaff, staffActor } from "./staff";

const PURPOSE = "set-up secret";

/** Derived from COUNTERSIGN_SECRET, so every process agrees on it and the database never holds it. */
export function setupSecret({ keyring }: Pick<Platform, "keyring">): string {
  return keyring.digest(PURPOSE, null);
}

/** What the demo left behind claims nothing. */
export async function isClaimed(db: Db): Promise<boolean> {
  const admins = await db
    .select({ id: user.id })
    .from(members)
    .innerJoin(user, eq(user.id, members.userId))
    .where(and(eq(members.role, "admin"), eq(user.demo, false)))
    .limit(1);
  return admins.length > 0;
}

/** Prints past the log, whose level may be `silent`, at each start until there is an admin. */
export async function announceSetup(platform: Platform): Promise<void> {
  if (platform.config.demo || (await isClaimed(platform.db))) return;
  console.log(
    `\nCountersign has no shop yet. Create one at ${platform.config.appUrl}/setup\n` +
      `Set-up secret: ${setupSecret(platform)}\n`,
  );
}

const setupSchema = z.object({
  secret: requiredLine(200),
  shopName: requiredLine(80),
  slug: requiredLine(40)
    .toLowerCase()
    .regex(/^[a-z0-9]+(-[a-z0-9]+)*$/, "slug"),
  currency: currencyField,
  name: requiredLine(80),
  email: emailField,
  password: newPasswordField,
});

/** Creates a shop with its admin, the first or a further one. Returns the admin's id. */
export async function setUpShop(platform: Platform, typed: Typed): Promise<string> {
  const { secret, shopName, slug, currency, name, email, password } = parseFields(setupSchema, typed);
  if (platform.config.demo || !platform.keyring.matches(PURPOSE, null, secret)) {
    throw new FormRefusal({ field: "secret", code: "wrongSecret" });
  }
  const hash = await hashPassword(platform, password);
  return platform.db.transaction(async (tx) => {
    await lockUntilCommit(tx, "set-up");
    if (await findShopBySlug(tx, slug)) throw new FormRefusal({ field: "slug", code: "slugTaken" });
    const shop = await createShop(tx, { slug, name: shopName, currency });
    const admin = { shopId: shop.id, role: "admin" } as const;
    const id = await createStaff(tx, { ...admin, name, email, demo: false });
    if (!id) throw new FormRefusal({ field: "email", code: "emailTaken" });
    await setPassword(tx, id, hash);
    await recordAudit(tx, staffActor({ ...admin, id }), {
      event: "shop.create",
      subject: shop.id,
      outcome: "ok",
    });
    return id;
  });
}
