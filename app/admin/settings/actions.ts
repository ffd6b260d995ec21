"use server";

import { getTranslations } from "next-intl/server";
import { submitAsAdmin } from "@/lib/forms/as-admin";
import { FormRefusal } from "@/lib/forms/problems";
import type { FormAction } from "@/lib/forms/submit";
import { saveSection } from "@/lib/settings/change";
import { saveModel, tryModel } from "@/lib/settings/model";
import { rotateIdentitySecret } from "@/lib/settings/secrets";

export const save: FormAction = async (_, form) => submitAsAdmin(form, saveSection);

export const makeIdentitySecret: FormAction = async (_, form) =>
  submitAsAdmin(form, async (runtime, admin) => ({
    secret: await rotateIdentitySecret(runtime, admin),
    notice: (await getTranslations("settings.identity"))("shownOnce"),
  }));

export const submitModel: FormAction = async (_, form) =>
  submitAsAdmin(form, async (runtime, admin, typed) => {
    if (typed.intent !== "test") {
      await saveModel(runtime, admin, typed.intent === "remove" ? null : typed);
      return {};
    }
    const result = await tryModel(runtime, admin.shop.id, typed);
    const t = await getTranslations("settings.model");
    if (result.ok) return { notice: t("works") };
    throw new FormRefusal({
      code: "modelTest",
      values: { problem: t(`problems.${result.problem}`), detail: result.detail },
    });
  });
