import { useTranslations } from "next-intl";
import { Select } from "@/components/ui/select";
import type { Member } from "./team";

type Props = { members: Member[]; value: string | null; onChange(id: string | null): void };

export function AssigneeSelect({ members, value, onChange }: Props) {
  const t = useTranslations("inbox.thread");
  return (
    <Select
      aria-label={t("assignee")}
      className="h-8 w-36 [&>select]:md:text-[13px]"
      value={value ?? ""}
      onChange={({ target }) => onChange(target.value || null)}
    >
      <option value="">{t("unassigned")}</option>
      {members.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </Select>
  );
}
