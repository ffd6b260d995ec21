import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

/** Runs `npm ci` in a checkout whose packages are missing or are not the locked ones. */
export function installIfMissing(root, { dev }) {
  const { packages } = readJson(join(root, "package-lock.json"));
  const needed = Object.entries(packages).filter(
    ([path, locked]) => path && !locked.optional && !locked.devOptional && (dev || !locked.dev),
  );
  const isInstalled = ([path, { version }]) => {
    const manifest = join(root, path, "package.json");
    return existsSync(manifest) && readJson(manifest).version === version;
  };
  if (needed.every(isInstalled)) return;

  console.error("Installing packages…");
  // Standard output is kept clean for `countersign mcp`.
  const command = `npm ci ${dev ? "--include=dev" : ""} --ignore-scripts --no-audit --no-fund --loglevel=error`;
  const { status } = spawnSync(command, { cwd: root, shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}
