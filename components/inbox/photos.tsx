import { useTranslations } from "next-intl";

export function Photos({ ids }: { ids: string[] }) {
  const t = useTranslations("inbox");
  return (
    <div className="flex flex-wrap gap-2 empty:hidden">
      {ids.map((id) => (
        <a key={id} href={`/api/attachments/${id}`} target="_blank" rel="noreferrer" className="rounded-lg">
          {/* biome-ignore lint/performance/noImgElement: the image optimizer would fetch it without the sign-in */}
          <img
            src={`/api/attachments/${id}`}
            alt={t("photo")}
            loading="lazy"
            className="size-28 rounded-lg border object-cover"
          />
        </a>
      ))}
    </div>
  );
}
