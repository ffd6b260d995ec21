export const dynamic = "force-dynamic";

/** Leaves the database out: restarting this process would not bring it back. */
export function GET(): Response {
  return Response.json({ status: "alive" });
}
