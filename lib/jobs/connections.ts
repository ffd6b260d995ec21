import { watchConnections } from "@/lib/connections/watch";
import type { Task } from "./task";

export const connectionsTasks: Task[] = [
  { name: "connections.watch", when: "scheduled", cron: "*/5 * * * *", run: watchConnections },
];
