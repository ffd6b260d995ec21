#!/usr/bin/env node
// Plain JavaScript, because on a fresh clone it runs before anything is installed.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { prepare } from "./prepare.mjs";

const home = await prepare();
process.env.COUNTERSIGN_HOME = home;
await import(pathToFileURL(join(home, "dist", "main.js")).href);
