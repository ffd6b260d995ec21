import pino from "pino";
import { redact } from "@/lib/domain/redact";
import type { Config } from "./config";

export type Log = pino.Logger;

/** Drivers put query parameters, and so people's words, into messages. Only the first line and frames stay. */
function describeError(error: unknown): unknown {
  if (!(error instanceof Error)) return { type: typeof error };
  return {
    type: error.name,
    message: redact(error.message.split("\n")[0] ?? "").slice(0, 300),
    frames: error.stack?.split("\n").filter((line) => line.startsWith("    at ")),
    cause: error.cause ? describeError(error.cause) : undefined,
  };
}

export function createLog(config: Pick<Config, "logLevel">): Log {
  return pino({ level: config.logLevel, serializers: { err: describeError } });
}
