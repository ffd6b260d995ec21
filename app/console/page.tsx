import { getTranslations } from "next-intl/server";
import { Inbox } from "@/components/inbox/inbox";
import { Messages } from "@/components/messages";
import { requireStaff } from "@/lib/auth/callers";
import { listStaff } from "@/lib/auth/staff";
import { getRuntime } from "@/lib/runtime";

export async function generateMetadata() {
  return { title: (await getTranslations("inbox"))("title") };
}

export default async function InboxPage() {
  const { shop, caller } = await requireStaff("agent");
  const { db, config } = await getRuntime();
  const members = (await listStaff(db, shop.id)).map(({ id, name }) => ({ id, name }));
  const origins = [config.appUrl, ...shop.settings.origins];
  return (
    <Messages namespaces={["inbox", "cards"]}>
      <Inbox team={{ me: caller.id, isAdmin: caller.role === "admin", members, origins }} />
    </Messages>
  );
}
