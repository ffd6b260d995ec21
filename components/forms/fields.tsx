"use client";

import type { ComponentProps } from "react";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { Textarea } from "@/components/ui/textarea";
import { useActionStatus } from "./action-form";

// The controls of an ActionForm. Each shows the error that the server gave for its name.

type Labelled = { name: string; label: string; hint?: string | undefined };

export function TextField({ label, hint, ...props }: Labelled & ComponentProps<"input">) {
  return (
    <Field label={label} hint={hint} error={useActionStatus().errors[props.name]}>
      <Input autoComplete="off" {...props} />
    </Field>
  );
}

export function TextAreaField({ label, hint, ...props }: Labelled & ComponentProps<"textarea">) {
  return (
    <Field label={label} hint={hint} error={useActionStatus().errors[props.name]}>
      <Textarea {...props} />
    </Field>
  );
}

type Options = { options: { value: string; label: string }[] };

export function SelectField({
  label,
  hint,
  options,
  ...props
}: Labelled & Options & ComponentProps<"select">) {
  return (
    <Field label={label} hint={hint} error={useActionStatus().errors[props.name]}>
      <Select {...props}>
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </Select>
    </Field>
  );
}

export function CheckField({ label, hint, ...props }: Labelled & ComponentProps<typeof Checkbox>) {
  return (
    <Field inline label={label} hint={hint}>
      <Checkbox {...props} />
    </Field>
  );
}

/** `intent` tells the action which of a form's buttons was pressed. */
export function Submit({ intent, ...props }: ComponentProps<typeof Button> & { intent?: string }) {
  const status = useActionStatus();
  return (
    <Button
      type="submit"
      name={intent && "intent"}
      value={intent}
      disabled={status.pending}
      pending={status.pending && status.intent === intent}
      {...props}
    />
  );
}
