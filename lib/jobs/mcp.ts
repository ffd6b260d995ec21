import type { Task } from "./task";

export const mcpTasks: Task[] = [];
