import { Plus } from "lucide-react";
import { useTranslations } from "next-intl";
import { type FormEvent, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog, DialogContent, DialogFooter, DialogTrigger } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { Textarea } from "@/components/ui/textarea";
import { toast } from "@/components/ui/toast";
import { usePanelTool } from "./use-panel-tool";

type Props = { conversationId: string; onCreated(operationId: string): void };

export function TicketDialog({ conversationId, onCreated }: Props) {
  const t = useTranslations("inbox.tickets");
  const [open, setOpen] = useState(false);
  const { call, pending, problem } = usePanelTool(conversationId, ({ operation_id, reference }) => {
    setOpen(false);
    toast(t("created", { reference: reference ?? "" }));
    onCreated(operation_id);
  });

  function create(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    void call("create_ticket", Object.fromEntries(new FormData(event.currentTarget)));
  }

  return (
    <Dialog open={open} onOpenChange={setOpen}>
      <DialogTrigger asChild>
        <Button variant="ghost" size="icon-sm" className="-mr-2" aria-label={t("new")} title={t("new")}>
          <Plus />
        </Button>
      </DialogTrigger>
      <DialogContent title={t("new")} description={t("newHint")}>
        <form onSubmit={create} className="grid gap-4">
          <Field label={t("subject")}>
            <Input name="subject" required maxLength={200} />
          </Field>
          <Field label={t("details")}>
            <Textarea name="description" required maxLength={8_000} />
          </Field>
          {problem && <Notice tone="danger">{problem}</Notice>}
          <DialogFooter>
            <Button type="submit" pending={pending}>
              {t("create")}
            </Button>
          </DialogFooter>
        </form>
      </DialogContent>
    </Dialog>
  );
}
