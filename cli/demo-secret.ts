import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DEFAULT_DATA_DIR } from "@/lib/platform/config";

/** The demo keeps a generated secret beside its data, where the other commands find it too. */
export function loadDemoSecret({ create }: { create: boolean }): void {
  if (process.env.COUNTERSIGN_SECRET) return;
  const dataDir = process.env.DATA_DIR || DEFAULT_DATA_DIR;
  const file = join(dataDir, "demo-secret");
  if (create && !existsSync(file)) {
    mkdirSync(dataDir, { recursive: true });
    writeFileSync(file, randomBytes(32).toString("hex"), { mode: 0o600, flag: "wx" });
  }
  if (existsSync(file)) process.env.COUNTERSIGN_SECRET = readFileSync(file, "utf8");
}
