import type { Services } from "@/lib/services";
import type { DemoShops } from "./cast";

export async function seedOrders(_services: Services, _shops: DemoShops): Promise<void> {}
