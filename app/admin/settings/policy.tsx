import { getFormatter, getTranslations } from "next-intl/server";
import { CurrencyField } from "@/components/forms/currency-field";
import { DialogForm } from "@/components/forms/dialog-form";
import { CheckField, Submit, TextField } from "@/components/forms/fields";
import { toDecimal } from "@/lib/domain/money";
import { limitsSchema } from "@/lib/domain/settings";
import { COUNT_LIMITS, MONEY_LIMITS, WITHOUT_RETURN_CHOICES } from "@/lib/settings/sections";
import { save } from "./actions";
import { Columns, SectionForm, type ShopProps, sectionFields, Topic } from "./parts";

export async function Rules({ shop }: ShopProps) {
  const t = await getTranslations("settings.rules");
  const { rules } = shop.settings;
  return (
    <Topic id="rules">
      <SectionForm shop={shop} section="rules">
        <Columns>
          <TextField
            name="refundWindowDays"
            inputMode="numeric"
            label={t("window")}
            hint={t("windowHint")}
            defaultValue={rules.refundWindowDays}
          />
        </Columns>
        <fieldset>
          <legend className="font-medium text-[13px]">{t("withoutReturn")}</legend>
          <p className="mt-0.5 mb-3 text-muted-foreground text-xs">{t("withoutReturnHint")}</p>
          <div className="grid gap-2 sm:grid-cols-2 [&_label]:font-normal">
            {WITHOUT_RETURN_CHOICES.map((reason) => (
              <CheckField
                key={reason}
                name={reason}
                label={t(`reasons.${reason}`)}
                defaultChecked={rules.refundWithoutReturn.includes(reason)}
              />
            ))}
          </div>
        </fieldset>
        <CheckField
          name="refundToOtherMethods"
          label={t("otherMethods")}
          hint={t("otherMethodsHint")}
          defaultChecked={rules.refundToOtherMethods}
        />
      </SectionForm>
    </Topic>
  );
}

export async function Money({ shop }: ShopProps) {
  const t = await getTranslations("settings.money");
  const { money } = shop.settings.limits;
  const isOwn = (currency: string) => Number(currency === shop.currency);
  const ownFirst = Object.entries(money).sort(([one], [other]) => isOwn(other) - isOwn(one));
  return (
    <Topic id="money">
      {ownFirst.map(([currency, limits]) => (
        <SectionForm
          key={currency}
          shop={shop}
          section={`money.${currency}`}
          otherButtons={
            currency !== shop.currency && (
              <Submit intent="remove" variant="ghost">
                {t("remove", { currency })}
              </Submit>
            )
          }
        >
          <Columns>
            {MONEY_LIMITS.map((name) => (
              <TextField
                key={name}
                name={name}
                inputMode="decimal"
                label={t(`${name}.label`, { currency })}
                hint={t(`${name}.hint`)}
                defaultValue={toDecimal(limits[name], currency)}
              />
            ))}
          </Columns>
        </SectionForm>
      ))}
      <div>
        <DialogForm
          action={save}
          hidden={await sectionFields(shop, "newCurrency")}
          trigger={{ variant: "outline", children: t("add") }}
          title={t("add")}
          description={t("addText")}
          confirm={t("addConfirm")}
        >
          <CurrencyField label={t("currency")} except={Object.keys(money)} />
        </DialogForm>
      </div>
    </Topic>
  );
}

export async function Limits({ shop }: ShopProps) {
  const t = await getTranslations("settings.limits");
  const format = await getFormatter();
  const defaults = limitsSchema.parse({});
  return (
    <Topic id="limits">
      <SectionForm shop={shop} section="limits">
        <Columns>
          {COUNT_LIMITS.map((name) => (
            <TextField
              key={name}
              name={name}
              inputMode="numeric"
              label={t(name)}
              hint={t("default", { value: format.number(defaults[name]) })}
              defaultValue={shop.settings.limits[name]}
            />
          ))}
        </Columns>
      </SectionForm>
    </Topic>
  );
}

export async function Retention({ shop }: ShopProps) {
  const t = await getTranslations("settings.retention");
  return (
    <Topic id="retention">
      <SectionForm shop={shop} section="retentionDays">
        <TextField
          name="retentionDays"
          inputMode="numeric"
          label={t("days")}
          hint={t("daysHint")}
          defaultValue={shop.settings.retentionDays ?? ""}
        />
      </SectionForm>
    </Topic>
  );
}
