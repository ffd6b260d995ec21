import { isDeepStrictEqual } from "node:util";
import { eq } from "drizzle-orm";
import { shops } from "@/db/schema/shops";
import { type Actor, type AuditEntry, recordAudit } from "@/lib/audit/record";
import { type Shop, settingsSchema } from "@/lib/domain/settings";
import { FormRefusal, type Typed } from "@/lib/forms/problems";
import { type Db, lockUntilCommit } from "@/lib/platform/database";
import type { Platform } from "@/lib/services";
import { getShop } from "@/lib/shops/shops";
import { type Section, sectionNamed } from "./sections";

/** Edits the shop as it is now and not as the page showed it, so that two admins' changes both hold. */
export async function editShop(tx: Db, shopId: string, edit: (draft: Shop) => void) {
  await lockUntilCommit(tx, `settings ${shopId}`);
  const before = await getShop(tx, shopId);
  const after = structuredClone(before);
  edit(after);
  await tx
    .update(shops)
    .set({ name: after.name, settings: settingsSchema.parse(after.settings) })
    .where(eq(shops.id, shopId));
  return { before, after };
}

type Change = { path: string[]; value: unknown };

const isGroup = (value: unknown): value is Typed =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function changesBetween(before: unknown, after: unknown, path: string[] = []): Change[] {
  if (isDeepStrictEqual(before, after)) return [];
  if (!isGroup(after)) return [{ path, value: after }];
  const earlier = isGroup(before) ? before : {};
  return Object.keys({ ...earlier, ...after }).flatMap((key) =>
    changesBetween(earlier[key], after[key], [...path, key]),
  );
}

/** The audit holds no free text, so only an amount, a number or a switch is recorded with its new value. */
function entryFor({ path, value }: Change): AuditEntry {
  const entry = { event: "settings.change", subject: path.join("."), outcome: "ok" };
  if (typeof value === "number" && path[1] === "money") return { ...entry, amount: value, currency: path[2] };
  return typeof value === "number" || typeof value === "boolean" ? { ...entry, code: String(value) } : entry;
}

/** Sent back with a form, to notice that someone else has changed the same section since it was shown. */
export function versionOf({ keyring }: Pick<Platform, "keyring">, shop: Shop, section: Section): string {
  return keyring.digest("settings version", section.current(shop));
}

/** Takes `section`, `version` and that section's fields. Each changed value gets an audit row. */
export async function saveSection(platform: Platform, admin: Actor, typed: Typed): Promise<void> {
  const section = sectionNamed(typed.section);
  await platform.db.transaction(async (tx) => {
    const { before, after } = await editShop(tx, admin.shop.id, (draft) => {
      if (typed.version !== versionOf(platform, draft, section))
        throw new FormRefusal({ code: "changedMeanwhile" });
      section.apply(draft, typed);
    });
    const editable = ({ name, settings }: Shop) => ({ name, ...settings });
    for (const change of changesBetween(editable(before), editable(after))) {
      await recordAudit(tx, admin, entryFor(change));
    }
  });
}
