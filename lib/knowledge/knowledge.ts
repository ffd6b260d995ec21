import type { Knowledge, Platform } from "@/lib/services";

export function createKnowledge(_platform: Platform): Knowledge {
  return { searchArticles: async () => [], rankTools: async (_shop, _query, tools) => [...tools] };
}
