import { SignJWT } from "jose";
import { DEMO_PEOPLE, DEMO_SHOPS } from "@/db/demo/cast";
import type { StaffRole } from "@/lib/domain/caller";
import type { Platform } from "@/lib/services";
import { readSecret } from "@/lib/shops/secrets";
import { findShopBySlug } from "@/lib/shops/shops";
import { SESSION_SECONDS } from "./credentials";
import { signInCustomer } from "./customer-sign-in";
import { type OpenSession, openSession } from "./sessions";
import { IDENTITY_SECRET } from "./shop-token";
import { listStaff } from "./staff";

/** Null outside demo mode, whatever the database holds. */
async function demoShop({ config, db }: Platform) {
  return config.demo ? findShopBySlug(db, DEMO_SHOPS.juniper.slug) : null;
}

export function isDemoAccount(email: string): boolean {
  return email === DEMO_PEOPLE.agent.email || email === DEMO_PEOPLE.admin.email;
}

export async function openDemoSession(
  platform: Platform,
  role: StaffRole | "customer",
): Promise<OpenSession | null> {
  const shop = await demoShop(platform);
  if (!shop) return null;
  if (role === "customer") {
    return signInCustomer(platform, { shop, proof: "emailCode", person: DEMO_PEOPLE.customer });
  }
  const staff = (await listStaff(platform.db, shop.id)).find(
    ({ email }) => email === DEMO_PEOPLE[role].email,
  );
  return staff ? openSession(platform, staff.id, SESSION_SECONDS.staff) : null;
}

/** What a shop's backend does for its signed-in shopper, done for the demo's storefront. */
export async function demoIdentityToken(platform: Platform): Promise<string | null> {
  const shop = await demoShop(platform);
  const secret = shop && (await readSecret(platform, shop.id, IDENTITY_SECRET));
  if (!secret) return null;
  const { storeCustomerId, email, name } = DEMO_PEOPLE.customer;
  return new SignJWT({ sub: storeCustomerId, email, email_verified: true, name })
    .setProtectedHeader({ alg: "HS256" })
    .setExpirationTime("1h")
    .sign(Buffer.from(secret));
}
