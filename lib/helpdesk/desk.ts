import type { Desk, Platform } from "@/lib/services";

export function createDesk(_platform: Platform): Desk {
  return {
    keyLifetimeMs: () => 0,
    write: async () => ({ status: "failed", code: "NOT_SUPPORTED" }),
    lookUp: async () => null,
    listTickets: async () => [],
    findTicket: async () => null,
    findInvoice: async () => null,
  };
}
