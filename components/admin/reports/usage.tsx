import { getFormatter, getTranslations } from "next-intl/server";
import { EmptyState, Section } from "@/components/shell/page";
import type { Report } from "@/lib/reports/report";
import { Definitions, FigureTable, NO_VALUE } from "../figures";

const TOOL_FIGURES = ["calls", "refused", "errors", "failedWrites", "retries", "p95Ms"] as const;
const TOKEN_FIGURES = ["calls", "input", "cached", "output"] as const;

export function ToolReport({ tools }: Report) {
  return (
    <UsageTable
      group="tools"
      figures={TOOL_FIGURES}
      rows={tools.map((row) => ({ ...row, name: row.tool }))}
    />
  );
}

export function TokenReport({ tokens }: Report) {
  return (
    <UsageTable
      group="tokens"
      figures={TOKEN_FIGURES}
      rows={tokens.map((row) => ({ ...row, name: row.model }))}
    />
  );
}

type Props<Figure extends string> = {
  group: "tools" | "tokens";
  figures: readonly Figure[];
  rows: ({ name: string | null } & Record<NoInfer<Figure>, number | null>)[];
};

async function UsageTable<Figure extends string>({ group, figures, rows }: Props<Figure>) {
  const t = await getTranslations(`reports.${group}`);
  const format = await getFormatter();
  const cell = (value: number | null) => (value === null ? NO_VALUE : format.number(value));
  return (
    <Section title={t("title")}>
      {rows.length === 0 ? (
        <EmptyState>{t("empty")}</EmptyState>
      ) : (
        <FigureTable
          mono
          label={t("title")}
          headings={[t("name"), ...figures.map((figure) => t(`${figure}.label` as string))]}
          rows={rows.map((row) => ({
            name: row.name ?? t("unknown"),
            cells: figures.map((figure) => cell(row[figure])),
          }))}
        />
      )}
      <Definitions group={`reports.${group}`} names={figures} />
    </Section>
  );
}
