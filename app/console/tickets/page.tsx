import { Ticket } from "lucide-react";
import Link from "next/link";
import { getTranslations } from "next-intl/server";
import { z } from "zod";
import { LiveRefresh } from "@/components/inbox/queues/live-refresh";
import { Messages } from "@/components/messages";
import { EmptyState, Page } from "@/components/shell/page";
import { Time } from "@/components/time";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { requireStaff } from "@/lib/auth/callers";
import { listStaff } from "@/lib/auth/staff";
import { listShopTickets } from "@/lib/helpdesk/ticket-queue";
import { ticketReference } from "@/lib/helpdesk/tickets";
import { getRuntime } from "@/lib/runtime";

const STATUSES = ["open", "closed"] as const;
const querySchema = z.object({
  status: z.enum(STATUSES).catch("open"),
  before: z.coerce.number().pipe(z.int32()).optional().catch(undefined),
});

export async function generateMetadata() {
  return { title: (await getTranslations("inbox.tickets"))("title") };
}

export default async function TicketsPage({ searchParams }: { searchParams: Promise<unknown> }) {
  const { shop } = await requireStaff("agent");
  const t = await getTranslations("inbox");
  const { db } = await getRuntime();
  const { status, before } = querySchema.parse(await searchParams);
  const [{ entries, next }, staff] = await Promise.all([
    listShopTickets(db, shop.id, status, before),
    listStaff(db, shop.id),
  ]);

  const filters = STATUSES.map((name) => (
    <Button key={name} asChild variant={name === status ? "secondary" : "ghost"} size="sm">
      <Link href={`/console/tickets?status=${name}`} aria-current={name === status ? "page" : undefined}>
        {t(`tickets.status.${name}`)}
      </Link>
    </Button>
  ));
  const toInbox = (
    <Button asChild variant="outline">
      <Link href="/console">{t("toInbox")}</Link>
    </Button>
  );

  return (
    <Messages namespaces={["inbox"]}>
      <Page title={t("tickets.title")} description={t("tickets.description")} actions={filters}>
        <LiveRefresh on="ticket" />
        {entries.length === 0 && (
          <EmptyState icon={Ticket} action={toInbox}>
            {t(`tickets.empty.${status}`)}
          </EmptyState>
        )}
        <ul className="divide-y overflow-hidden rounded-xl border empty:hidden">
          {entries.map(({ ticket, customer }) => (
            <li key={ticket.id}>
              <Link
                href={`/console/tickets/${ticket.number}`}
                prefetch={false}
                className="flex items-center gap-3 px-4 py-2.5 -outline-offset-2 hover:bg-muted"
              >
                <span className="min-w-0 flex-1">
                  <span className="block truncate font-medium">{ticket.subject}</span>
                  <span className="block truncate text-muted-foreground text-xs tabular-nums">
                    {[ticketReference(ticket.number), customer ?? t("visitor"), ticket.orderNumber]
                      .filter(Boolean)
                      .join(" · ")}
                  </span>
                </span>
                {ticket.hasFollowUp && <Badge tone="info">{t("tickets.followUp")}</Badge>}
                <Badge tone={ticket.assigneeId || status === "closed" ? "neutral" : "info"}>
                  {staff.find(({ id }) => id === ticket.assigneeId)?.name ?? t("thread.unassigned")}
                </Badge>
                <Time
                  value={ticket.updatedAt}
                  format="relative"
                  className="w-16 shrink-0 text-right text-muted-foreground text-xs max-sm:hidden"
                />
              </Link>
            </li>
          ))}
        </ul>
        {next && (
          <Button asChild variant="outline" className="self-center">
            <Link href={`/console/tickets?status=${status}&before=${next}`}>{t("tickets.older")}</Link>
          </Button>
        )}
      </Page>
    </Messages>
  );
}
