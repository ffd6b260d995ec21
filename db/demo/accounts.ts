import { identifyCustomer } from "@/lib/auth/identify";
import { createStaff } from "@/lib/auth/staff";
import type { Services } from "@/lib/services";
import { DEMO_PEOPLE, type DemoShops } from "./cast";

/** Nobody gets a password: the front page's buttons are the only way in, and only in demo mode. */
export async function seedAccounts({ db }: Services, { juniper }: DemoShops): Promise<void> {
  await identifyCustomer(db, juniper.id, DEMO_PEOPLE.customer);
  for (const role of ["agent", "admin"] as const) {
    await createStaff(db, { ...DEMO_PEOPLE[role], shopId: juniper.id, role, demo: true });
  }
}
