import { DEMO_PEOPLE, DEMO_SHOPS } from "@/db/demo/cast";
import type { StaffRole } from "@/lib/domain/caller";
import type { Platform } from "@/lib/services";
import { findShopBySlug } from "@/lib/shops/shops";
import { SESSION_SECONDS } from "./credentials";
import { identifyCustomer, userOfCustomer } from "./identify";
import { type OpenSession, openSession } from "./sessions";
import { listStaff } from "./staff";

export type DemoRole = StaffRole | "customer";

/** Null outside demo mode, whatever the database holds. */
export async function openDemoSession(platform: Platform, role: DemoRole): Promise<OpenSession | null> {
  const { config, db } = platform;
  const shop = config.demo ? await findShopBySlug(db, DEMO_SHOPS.juniper.slug) : null;
  if (!shop) return null;
  if (role === "customer") {
    const userId = await db.transaction(async (tx) => {
      const customer = await identifyCustomer(tx, shop.id, DEMO_PEOPLE.customer);
      return userOfCustomer(tx, customer.id);
    });
    return openSession(platform, userId, SESSION_SECONDS.emailCode);
  }
  const staff = (await listStaff(db, shop.id)).find(({ email }) => email === DEMO_PEOPLE[role].email);
  return staff ? openSession(platform, staff.id, SESSION_SECONDS.staff) : null;
}
