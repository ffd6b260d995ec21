import { readFileSync } from "node:fs";

export type ServerAction = { id: string; name: string; file: string; path: string };
type Manifest = { node: Record<string, { exportedName: string; filename: string; workers: object }> };

/** Every server action in the production build, each with a page that serves it. */
export function listServerActions(): ServerAction[] {
  const { node }: Manifest = JSON.parse(readFileSync(".next/server/server-reference-manifest.json", "utf8"));
  return Object.entries(node).map(([id, { exportedName, filename, workers }]) => {
    const [page = ""] = Object.keys(workers).sort((one, other) => one.length - other.length);
    const path = page.replace(/^app|\/page$|\/\([^/]+\)/g, "").replace(/\[[^/]+\]/g, "x") || "/";
    return { id, name: exportedName, file: filename, path };
  });
}

export function findServerAction(name: string): ServerAction {
  const action = listServerActions().find((candidate) => candidate.name === name);
  if (!action) throw new Error(`The build has no server action named ${name}`);
  return action;
}

/** Calls an action as its page's button does. */
export function callServerAction(
  origin: string,
  action: ServerAction,
  args: unknown[],
  headers: Record<string, string> = {},
) {
  return fetch(origin + action.path, {
    method: "POST",
    headers: { "Next-Action": action.id, Accept: "text/x-component", Origin: origin, ...headers },
    body: JSON.stringify(args),
    redirect: "manual",
    signal: AbortSignal.timeout(60_000),
  });
}
