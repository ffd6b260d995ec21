import { connection } from "next/server";
import { getTranslations } from "next-intl/server";
import { AuthCard } from "@/components/auth/auth-card";
import { ActionForm } from "@/components/forms/action-form";
import { Submit, TextField } from "@/components/forms/fields";
import { getRuntime } from "@/lib/runtime";
import { askForReset } from "../actions";

export async function generateMetadata() {
  return { title: (await getTranslations("auth.reset"))("title") };
}

export default async function AskForResetPage() {
  await connection();
  const { config } = await getRuntime();
  const t = await getTranslations("auth");
  const card = { title: t("reset.title"), link: { href: "/sign-in", text: t("backToSignIn") } };
  if (!config.smtpUrl) return <AuthCard {...card} text={t("reset.noMail")} />;
  return (
    <AuthCard {...card} text={t("reset.text")}>
      <ActionForm action={askForReset} buttons={<Submit className="w-full">{t("reset.send")}</Submit>}>
        <TextField name="email" type="email" autoComplete="username" label={t("email")} />
      </ActionForm>
    </AuthCard>
  );
}
