import { cookies, headers } from "next/headers";
import type { StaffRole } from "@/lib/domain/caller";
import type { Platform } from "@/lib/services";
import { cookieOf, readCookie, type Side } from "./credentials";
import { closeSession, type OpenSession } from "./sessions";

export const STAFF_HOME: Record<StaffRole, string> = { agent: "/console", admin: "/admin" };

/** For server actions. Null signs out. Either way the session that this browser held before ends. */
export async function setBrowserSession(platform: Platform, side: Side, next: OpenSession | null) {
  await closeSession(platform, readCookie(await headers(), platform.config, side));
  (await cookies()).set({
    ...cookieOf(platform.config, side),
    value: next?.credential ?? "",
    expires: next?.expiresAt ?? new Date(0),
  });
}
