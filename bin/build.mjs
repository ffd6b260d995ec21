import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { bundleCommands, isStale } from "./prepare.mjs";

// Builds whatever is out of date in the folder that this file lies in.
const home = dirname(import.meta.dirname);
if (isStale(home, "dist/main.js")) await bundleCommands(home);
if (isStale(home, ".next/BUILD_ID")) {
  console.error("Building the app. This takes a minute or two, once.");
  const next = createRequire(import.meta.url).resolve("next/dist/bin/next");
  const env = { ...process.env, NODE_ENV: "production", NEXT_TELEMETRY_DISABLED: "1" };
  process.exit(
    spawnSync(process.execPath, [next, "build"], { cwd: home, env, stdio: ["ignore", 2, 2] }).status ?? 1,
  );
}
