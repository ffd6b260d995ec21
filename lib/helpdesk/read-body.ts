export { readBody } from "@/lib/platform/read-body";
