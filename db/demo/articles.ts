import type { Services } from "@/lib/services";
import type { DemoShops } from "./cast";

export async function seedArticles(_services: Services, _shops: DemoShops): Promise<void> {}
