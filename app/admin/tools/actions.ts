"use server";

import { submitAsAdmin } from "@/lib/forms/as-admin";
import type { FormAction } from "@/lib/forms/submit";
import { setSwitch } from "@/lib/settings/tools";

export const flip: FormAction = async (_, form) => submitAsAdmin(form, setSwitch);
