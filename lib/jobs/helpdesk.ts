import type { Task } from "./task";

export const helpdeskTasks: Task[] = [];
