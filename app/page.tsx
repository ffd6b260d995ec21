import { redirect } from "next/navigation";
import { connection } from "next/server";
import { tryDemo } from "@/lib/auth/actions";
import { getRuntime } from "@/lib/runtime";

export default async function FrontPage() {
  await connection();
  const { config } = await getRuntime();
  if (!config.demo) redirect("/sign-in");
  return (
    <main className="grid gap-4 p-8">
      <h1>Countersign</h1>
      <form action={tryDemo} className="flex gap-4">
        <button type="submit" name="role" value="customer">
          Try as a customer
        </button>
        <button type="submit" name="role" value="agent">
          Try as an agent
        </button>
        <button type="submit" name="role" value="admin">
          Try as an admin
        </button>
      </form>
    </main>
  );
}
