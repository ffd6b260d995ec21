import { Download, FileText } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { readInvoice } from "@/app/chat/actions";
import { Button } from "@/components/ui/button";
import { toast } from "@/components/ui/toast";
import { useChatContext } from "../context";
import { Panel, Picture, Row } from "./parts";

type Props = { orderNumber: string; detail: string | null };

export function InvoiceDownload({ orderNumber, detail }: Props) {
  const t = useTranslations("chat");
  const { session } = useChatContext();
  const [pending, setPending] = useState(false);

  /** Always the order's present invoice. A download cannot carry the widget's sign-in, so its link is signed. */
  async function signedLink(): Promise<string | undefined> {
    const found = await readInvoice(session.get().bearer, orderNumber);
    if (!found.ok || !found.data.invoice) return undefined;
    const response = await session.request(new URL(found.data.invoice.url).pathname, { method: "POST" });
    if (!response.ok) return undefined;
    const { pathname, search } = new URL((await response.json()).url, location.href);
    return pathname + search;
  }

  async function download() {
    setPending(true);
    const link = await signedLink().catch(() => undefined);
    setPending(false);
    if (link) location.assign(link);
    else toast(t("problem.UNREACHABLE"), { tone: "danger" });
  }

  const button = (
    <Button variant="outline" size="sm" pending={pending} onClick={download}>
      {!pending && <Download />}
      {t("result.download")}
    </Button>
  );
  return (
    <Panel>
      <Row
        picture={<Picture icon={FileText} />}
        title={t("result.invoice", { order: orderNumber })}
        detail={detail}
        end={button}
      />
    </Panel>
  );
}
