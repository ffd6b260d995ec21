import { getFormatter, getTranslations } from "next-intl/server";
import { EmptyState, Section } from "@/components/shell/page";
import type { Report } from "@/lib/reports/report";
import { Definitions, Figures, NO_VALUE } from "../figures";
import { DailyChart } from "./daily-chart";

export async function ConversationReport({ period, conversations: { total, daily } }: Report) {
  const t = await getTranslations("reports.conversations");
  const format = await getFormatter();
  if (total.started === 0) {
    return (
      <Section title={t("title")}>
        <EmptyState>{t("empty")}</EmptyState>
      </Section>
    );
  }

  const share = (name: "confirmed" | "assumed" | "handedOff", alone?: number) => ({
    name,
    value: format.number(total[name] / total.started, { style: "percent" }),
    detail:
      alone === undefined ? t("count", { count: total[name] }) : t("alone", { count: total[name], alone }),
  });
  const rating = format.number(total.ratingTotal / total.rated, {
    minimumFractionDigits: 1,
    maximumFractionDigits: 1,
  });
  const figures = [
    { name: "started", value: format.number(total.started) },
    share("confirmed", total.confirmedAlone),
    share("assumed", total.assumedAlone),
    share("handedOff"),
    {
      name: "rating",
      value: total.rated > 0 ? `${rating} / 5` : NO_VALUE,
      detail: t("ratings", { count: total.rated }),
    },
  ];
  const series = [
    { label: t("series.confirmed"), colour: "bg-primary", values: daily.map((day) => day.confirmedAlone) },
    {
      label: t("series.assumed"),
      colour: "bg-[#8ea8f7] dark:bg-[#b4c6ff]",
      values: daily.map((day) => day.assumedAlone),
    },
    { label: t("series.handedOff"), colour: "bg-amber-600", values: daily.map((day) => day.handedOff) },
    {
      label: t("series.open"),
      colour: "bg-zinc-500",
      values: daily.map((day) => day.started - day.confirmedAlone - day.assumedAlone - day.handedOff),
    },
  ];

  return (
    <Section title={t("title")}>
      <Figures group="reports.conversations" figures={figures} />
      <DailyChart
        title={t("chart")}
        days={period.days}
        series={series}
        formatValue={(value) => format.number(value)}
      />
      <Definitions group="reports.conversations" names={figures.map(({ name }) => name)} />
    </Section>
  );
}
