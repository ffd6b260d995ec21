import { useFormatter, useTranslations } from "next-intl";
import type { Unhealthy } from "@/lib/connections/health";

export function ProblemText({ problem, missingScopes = [] }: Unhealthy) {
  const t = useTranslations("connections.problems");
  return t(problem, { scopes: useFormatter().list(missingScopes) });
}
