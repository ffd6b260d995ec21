"use server";

import { revalidatePath } from "next/cache";
import { z } from "zod";
import { requireStaff } from "@/lib/auth/callers";
import { SLOTS, type Slot } from "@/lib/connections/connection";
import {
  type FieldProblems,
  type FormName,
  formNameSchema,
  readConnectionForm,
} from "@/lib/connections/form";
import type { Health } from "@/lib/connections/health";
import { watchConnection } from "@/lib/connections/watch";
import { getRuntime } from "@/lib/runtime";

export type ConnectResult = Health | { ok: false; fields: FieldProblems };

const slotSchema = z.enum(SLOTS);

export async function connectAction(form: FormName, typed: FormData): Promise<ConnectResult> {
  const context = await requireStaff("admin");
  const read = readConnectionForm(formNameSchema.parse(form), Object.fromEntries(typed));
  if ("fields" in read) return { ok: false, fields: read.fields };
  const health = await (await getRuntime()).connections.connect(context, read.connection);
  if (health.ok) revalidatePath("/admin", "layout");
  return health;
}

export async function disconnectAction(slot: Slot): Promise<void> {
  const context = await requireStaff("admin");
  await (await getRuntime()).connections.disconnect(context, slotSchema.parse(slot));
  revalidatePath("/admin", "layout");
}

export async function checkAction(slot: Slot): Promise<void> {
  const { shop } = await requireStaff("admin");
  await watchConnection(await getRuntime(), shop.id, slotSchema.parse(slot));
  revalidatePath("/admin", "layout");
}
