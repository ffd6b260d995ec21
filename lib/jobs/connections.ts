import type { Task } from "./task";

export const connectionsTasks: Task[] = [];
