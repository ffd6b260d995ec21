import { resolve } from "node:path";
import type { NextConfig } from "next";

const config: NextConfig = {
  agentRules: false,
  turbopack: { root: resolve("../..") },
  typescript: { ignoreBuildErrors: true },
  serverExternalPackages: ["postgres"],
};

export default config;
