import type { WriteOutcome } from "@/lib/domain/commands";
import type { WriteOptions } from "../contract";
import type { WooCommerce } from "./client";
import type { OrderWithRefunds } from "./read-orders";

/** One command, with the order as it was read a moment ago. */
export type OrderWrite<Command> = OrderWithRefunds & {
  woo: WooCommerce;
  command: Command;
  options: WriteOptions;
};

export type OrderWriter<Command> = {
  /** What the order shows of an earlier request. Null when it shows nothing certain. */
  find(write: OrderWrite<Command>): WriteOutcome | null;
  send(write: OrderWrite<Command>): Promise<WriteOutcome>;
};
