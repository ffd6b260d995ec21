import type { Task } from "./task";

export const auditTasks: Task[] = [];
