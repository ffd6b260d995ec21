/** Why a request came to nothing. The page words it from the code. */
export type Problem = { code: string; seconds?: number; characters?: number; megabytes?: number };

export const UNREACHABLE: Problem = { code: "UNREACHABLE" };

/** A reply that is not our JSON, such as a proxy's error page, is never shown. */
export async function problemOf(response: Response): Promise<Problem> {
  const body = await response.json().catch(() => null);
  return typeof body?.code === "string" ? body : UNREACHABLE;
}
