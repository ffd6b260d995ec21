"use client";

import { useTranslations } from "next-intl";
import { type ComponentProps, type FormEvent, useState } from "react";
import { addAction } from "@/app/admin/mcp/actions";
import { Button } from "@/components/ui/button";
import { Dialog, DialogClose, DialogContent, DialogFooter, DialogTrigger } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { Select } from "@/components/ui/select";
import { useAction } from "./use-action";

const SECRET = { type: "password", autoComplete: "new-password" };

export function AddDialog({ programs, callbackUrl }: { programs: string[]; callbackUrl: string }) {
  const t = useTranslations("outside");
  const common = useTranslations("common");
  const { run, control, error } = useAction();
  const [kind, setKind] = useState("bearer");
  const [invalid, setInvalid] = useState<string[]>([]);
  const kinds = ["bearer", "oauth", "open", ...(programs.length > 0 ? ["stdio"] : [])];

  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const typed = new FormData(event.currentTarget);
    setInvalid([]);
    run<{ next: string } | { invalid: string[] }>(
      () => addAction(typed),
      (result) => ("next" in result ? window.location.assign(result.next) : setInvalid(result.invalid)),
    );
  }

  const field = (name: string, props: ComponentProps<typeof Input> = {}, hint?: string) => (
    <Field
      label={t(`add.fields.${name}`)}
      hint={hint}
      error={invalid.includes(name) && t(`add.invalid.${name}`)}
    >
      <Input name={name} autoCapitalize="off" spellCheck={false} {...props} />
    </Field>
  );

  return (
    <Dialog>
      <DialogTrigger asChild>
        <Button disabled={control.disabled}>{t("add.open")}</Button>
      </DialogTrigger>
      <DialogContent title={t("add.open")} description={t("add.description")}>
        <form onSubmit={submit} noValidate autoComplete="off" className="grid grid-cols-1 gap-4">
          {field("name", { placeholder: "carrier", maxLength: 20 }, t("add.nameHint"))}
          <Field label={t("add.fields.kind")}>
            <Select name="kind" value={kind} onChange={(event) => setKind(event.target.value)}>
              {kinds.map((value) => (
                <option key={value} value={value}>
                  {t(`kinds.${value}`)}
                </option>
              ))}
            </Select>
          </Field>
          {kind === "stdio" ? (
            <Field label={t("add.fields.program")}>
              <Select name="program">
                {programs.map((program) => (
                  <option key={program}>{program}</option>
                ))}
              </Select>
            </Field>
          ) : (
            field("url", { placeholder: "https://mcp.example.com/mcp", inputMode: "url" })
          )}
          {kind === "bearer" && field("token", SECRET, t("token.description"))}
          {kind === "oauth" && field("clientId", {}, t("add.clientHint", { callbackUrl }))}
          {kind === "oauth" && field("clientSecret", SECRET)}
          {error && <Notice tone="danger">{error}</Notice>}
          <DialogFooter>
            <DialogClose asChild>
              <Button variant="outline">{common("cancel")}</Button>
            </DialogClose>
            <Button type="submit" {...control}>
              {t("add.submit")}
            </Button>
          </DialogFooter>
        </form>
      </DialogContent>
    </Dialog>
  );
}
