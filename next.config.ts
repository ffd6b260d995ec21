import type { NextConfig } from "next";
import createNextIntlPlugin from "next-intl/plugin";

const config: NextConfig = {
  agentRules: false,
  poweredByHeader: false,
  // `npm run typecheck` does this; a shop's first start need not wait for it.
  typescript: { ignoreBuildErrors: true },
  serverExternalPackages: [
    "@electric-sql/pglite",
    "pg-boss",
    "postgres",
    "ioredis",
    "pino",
    "proper-lockfile",
  ],
};

export default createNextIntlPlugin("./lib/i18n/request.ts")(config);
