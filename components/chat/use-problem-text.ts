import { useTranslations } from "next-intl";
import type { Problem } from "./state/problem";

export function useProblemText(): (problem: Problem) => string {
  const t = useTranslations("chat.problem");
  return ({ code, characters = 0, megabytes = 0 }) =>
    t(t.has(code) ? code : "UNREACHABLE", { characters, megabytes });
}
