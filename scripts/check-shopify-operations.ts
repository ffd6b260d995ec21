import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import {
  buildClientSchema,
  GraphQLError,
  NoDeprecatedCustomRule,
  parse,
  specifiedRules,
  type ValidationRule,
  validate,
} from "graphql";
import { OPERATIONS } from "@/lib/stores/shopify/operations";

/** Shopify requires the directive when it runs the mutation, and its schema does not say so. */
const refundsCarryAKey: ValidationRule = (context) => ({
  Field(field) {
    const hasKey = field.directives?.some(({ name }) => name.value === "idempotent");
    if (field.name.value === "refundCreate" && !hasKey) {
      context.reportError(new GraphQLError("refundCreate must carry @idempotent."));
    }
  },
});

const [path] = process.argv.slice(2);
if (!path) {
  console.error("Usage: tsx scripts/check-shopify-operations.ts SCHEMA.json[.gz]");
  process.exit(2);
}

const file = readFileSync(path);
const introspection = JSON.parse((path.endsWith(".gz") ? gunzipSync(file) : file).toString());
const schema = buildClientSchema(introspection.data);
const rules = [...specifiedRules, NoDeprecatedCustomRule, refundsCarryAKey];

const problems = Object.entries(OPERATIONS).flatMap(([name, operation]) =>
  validate(schema, parse(operation), rules).map(({ message }) => `${name}: ${message}`),
);
for (const problem of problems) console.error(problem);
console.log(`${Object.keys(OPERATIONS).length} Shopify operations checked, ${problems.length} problems`);
process.exitCode = problems.length > 0 ? 1 : 0;
