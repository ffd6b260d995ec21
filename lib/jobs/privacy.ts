import type { Task } from "./task";

export const privacyTasks: Task[] = [];
