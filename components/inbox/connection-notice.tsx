import { useTranslations } from "next-intl";
import type { LiveStatus } from "@/components/live/use-live";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";

export function ConnectionNotice({ status, className }: { status: LiveStatus; className?: string }) {
  const t = useTranslations("inbox.connection");
  if (status === "connected") return null;
  const action = (
    <Button
      variant="link"
      size="sm"
      className="-my-1.5 text-inherit underline"
      onClick={() => location.reload()}
    >
      {t(status === "signed_out" ? "signIn" : "reload")}
    </Button>
  );
  return (
    <Notice tone="warning" role="status" action={action} className={className}>
      {t(status)}
    </Notice>
  );
}
