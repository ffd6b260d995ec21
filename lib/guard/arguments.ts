import type { z } from "zod";
import { fail, ok, type Result } from "@/lib/domain/result";
import type { Tool } from "@/lib/tools/define";

const MOST_CHARACTERS = 32_000;
const MOST_PROBLEMS = 5;

// How JSON spells a NUL or half a surrogate pair. Postgres can store neither.
const UNSTORABLE = /(?<!\\)(?:\\\\)*\\u(?:0000|d[89a-f])/;

function describe(issue: z.core.$ZodIssue): string {
  return `${issue.path.join(".") || "arguments"}: ${issue.message.slice(0, 200)}.`;
}

export function parseArguments(tool: Tool, raw: unknown): Result<Record<string, unknown>> {
  if (typeof raw !== "object" || raw === null || Array.isArray(raw)) {
    return fail("BAD_ARGS", { hint: "The arguments must be one JSON object." });
  }
  const json = JSON.stringify(raw);
  if (json.length > MOST_CHARACTERS) return fail("BAD_ARGS", { hint: "The arguments are too long." });
  if (UNSTORABLE.test(json)) return fail("BAD_ARGS", { hint: "The arguments contain invalid characters." });
  if (Object.hasOwn(raw, "__proto__"))
    return fail("BAD_ARGS", { hint: 'arguments: Unrecognized key: "__proto__".' });

  const parsed = tool.input.safeParse(raw);
  if (parsed.success) return ok(parsed.data as Record<string, unknown>);
  const { issues } = parsed.error;
  const given = raw as Record<PropertyKey, unknown>;
  const missing = issues.flatMap(({ path: [field] }) =>
    field !== undefined && given[field] == null ? [String(field)] : [],
  );
  return fail("BAD_ARGS", { missing, hint: issues.slice(0, MOST_PROBLEMS).map(describe).join(" ") });
}
