import { checkServersInUse } from "@/lib/mcp/client/check";
import type { Task } from "./task";

export const mcpTasks: Task[] = [
  { name: "outside.check", when: "scheduled", cron: "*/5 * * * *", run: checkServersInUse },
];
