import Link from "next/link";
import { getTranslations } from "next-intl/server";
import { Time } from "@/components/time";
import { Avatar } from "@/components/ui/avatar";
import { Badge } from "@/components/ui/badge";
import { Table, TableBody, TableCell, TableHead, TableHeader, TableRow } from "@/components/ui/table";
import type { Customer } from "@/lib/domain/caller";

const COLUMNS = ["name", "email", "storeId", "since"] as const;

export async function CustomerList({
  customers,
}: {
  customers: (Customer & { createdAt: Date; isSample: boolean })[];
}) {
  const t = await getTranslations("privacy");
  return (
    <Table label={t("title")} className="whitespace-nowrap [&_td]:py-2">
      <TableHeader>
        <TableRow>
          {COLUMNS.map((column) => (
            <TableHead key={column}>{t(`fields.${column}`)}</TableHead>
          ))}
        </TableRow>
      </TableHeader>
      <TableBody>
        {customers.map(({ id, name, email, storeCustomerId, createdAt, isSample }) => (
          <TableRow key={id} className="relative">
            <TableCell>
              <span className="flex items-center gap-2">
                <Avatar name={name} />
                <Link
                  href={`/admin/customers/${id}`}
                  prefetch={false}
                  className="max-w-64 truncate font-medium after:absolute after:inset-0"
                >
                  {name || t("unnamed")}
                </Link>
                {isSample && <Badge>{t("sample")}</Badge>}
              </span>
            </TableCell>
            <TableCell className="max-w-64 truncate">{email}</TableCell>
            <TableCell className="max-w-48 truncate font-mono text-muted-foreground text-xs">
              {storeCustomerId}
            </TableCell>
            <TableCell className="text-muted-foreground">
              <Time value={createdAt} format="date" />
            </TableCell>
          </TableRow>
        ))}
      </TableBody>
    </Table>
  );
}
