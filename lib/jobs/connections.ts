import { watchConnections } from "@/lib/connections/watch";
import type { Runtime } from "@/lib/runtime";
import type { Task } from "./task";

export const connectionsTasks: Task[] = [
  {
    name: "connections.watch",
    when: "scheduled",
    cron: "*/5 * * * *",
    run: (services) => watchConnections(services as Runtime),
  },
];
