import currencyCodes from "currency-codes";
import { getLocale } from "next-intl/server";
import { SelectField } from "./fields";

type Props = { label: string; hint?: string; except?: string[] };

export async function CurrencyField({ except = [], ...props }: Props) {
  const names = new Intl.DisplayNames(await getLocale(), { type: "currency" });
  const codes = currencyCodes.codes().filter((code) => !except.includes(code));
  return (
    <SelectField
      name="currency"
      options={codes.map((code) => ({ value: code, label: `${code} · ${names.of(code)}` }))}
      defaultValue={except.includes("USD") ? "EUR" : "USD"}
      {...props}
    />
  );
}
