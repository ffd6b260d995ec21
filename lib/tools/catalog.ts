import type { Tool } from "./define";

export const TOOLS: readonly Tool[] = [];
