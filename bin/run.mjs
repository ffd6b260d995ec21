// Runs one of the checkout's TypeScript scripts, installing the packages first if they are missing.
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { installIfMissing } from "./install.mjs";

const root = dirname(import.meta.dirname);
installIfMissing(root, { dev: true });
const [script] = process.argv.splice(2, 1);
(await import("tsx/esm/api")).register({ tsconfig: join(root, "tsconfig.json") });
await import(pathToFileURL(join(root, script)).href);
