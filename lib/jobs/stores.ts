import type { Task } from "./task";

export const storesTasks: Task[] = [];
