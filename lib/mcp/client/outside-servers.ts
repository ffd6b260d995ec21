import type { OutsideServers, Platform } from "@/lib/services";

export function createOutsideServers(_platform: Platform): OutsideServers {
  return {
    tools: async () => [],
    keyLifetimeMs: () => 0,
    write: async () => ({ status: "failed", code: "NOT_SUPPORTED" }),
    lookUp: async () => null,
  };
}
