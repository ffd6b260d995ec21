import type { Services } from "@/lib/services";
import type { DemoShops } from "./cast";

export async function seedHistory(_services: Services, _shops: DemoShops): Promise<void> {}
