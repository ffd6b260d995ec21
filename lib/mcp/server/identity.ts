import manifest from "@/package.json";

// Shared with the stdio command, which must load nothing else of the server.

export const SERVER_INFO = { name: "countersign", title: "Countersign", version: manifest.version };
export const CAPABILITIES = { tools: {}, resources: {}, prompts: {} };
