import { applyRetention } from "@/lib/privacy/retention";
import type { Services } from "@/lib/services";
import { listShops } from "@/lib/shops/shops";
import type { Task } from "./task";

async function applyEveryRetention(services: Services): Promise<void> {
  for (const shop of await listShops(services.db)) await applyRetention(services, shop);
}

export const privacyTasks: Task[] = [
  { name: "privacy.retention", when: "scheduled", cron: "40 * * * *", run: applyEveryRetention },
];
