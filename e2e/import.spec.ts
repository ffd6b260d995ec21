import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { expectAccessible, setUpApp, tryAs } from "./support/app";

const app = setUpApp();
const EXPORT = readFileSync("lib/stores/import/shopify-export.csv", "utf8");

test("an admin corrects a file, previews it and imports it", async ({ browser }) => {
  const page = await tryAs(browser, app, "admin");
  await page.goto("/admin/import");
  const choose = (text: string) =>
    page
      .getByLabel("Choose a CSV file")
      .setInputFiles({ name: "orders.csv", mimeType: "text/csv", buffer: Buffer.from(text) });

  await choose(EXPORT.replace("179.25,WINTER", "<b>n/a</b>,WINTER"));
  await expect(page.getByText("1 problem in the file")).toBeVisible();
  await expect(page.getByRole("row", { name: "4 Total “<b>n/a</b>” is not an amount" })).toBeVisible();
  await expectAccessible(page);

  await choose(EXPORT.replaceAll("2026-12-10", "10/12/2026"));
  await page.getByLabel("Order of dates").selectOption("day-first");
  await expect(page.getByText("Shopify export with 5 orders and 6 lines")).toBeVisible();
  await expect(page.getByRole("row", { name: /#2001 Dec 1[01], 2026/ })).toBeVisible();
  await expect(page.getByRole("row", { name: /#2003 .* \$36\.00 \$24\.00/ })).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("button", { name: "Import 5 orders" }).click();
  await expect(page.getByText("5 new, 0 updated, 0 unchanged.")).toBeVisible();
  await choose(EXPORT);
  await expect(page.getByText("there is nothing to import")).toBeVisible();
});
