import type { Allowance } from "@/lib/platform/coordination";
import type { Platform } from "@/lib/services";
import { FormRefusal } from "./problems";

/** Spends the allowances in turn, so that a refusal by one leaves the later ones whole. */
export async function limitAttempts({ coordination }: Platform, ...allowances: Allowance[]): Promise<void> {
  for (const allowance of allowances) {
    const seconds = await coordination.spend(allowance);
    if (seconds > 0) throw new FormRefusal({ code: "tooMany", values: { minutes: Math.ceil(seconds / 60) } });
  }
}
