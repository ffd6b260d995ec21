import { expect, test } from "@playwright/test";
import { type ShopifyServer, startShopifyServer } from "@/test/support/shopify-server";
import { startWooCommerceServer, type WooCommerceServer } from "@/test/support/woocommerce-server";
import { expectAccessible, setUpApp, tryAs } from "./support/app";

// On the embedded database, for its warning.
const app = setUpApp(() => ({ DATABASE_URL: "" }));

let shopify: ShopifyServer;
let woo: WooCommerceServer;
test.beforeAll(async () => {
  [shopify, woo] = await Promise.all([startShopifyServer(), startWooCommerceServer()]);
});
test.afterAll(() => Promise.all([shopify.stop(), woo.stop()]));

test("an admin connects a store, sees it break, moves to another and goes back", async ({ browser }) => {
  const page = await tryAs(browser, app, "admin");
  await page.goto("/admin/connections");
  const row = (name: string) =>
    page.getByRole("listitem").filter({ has: page.getByRole("heading", { name }) });
  const dialog = page.getByRole("dialog");
  const save = () => dialog.getByRole("button", { name: "Check and save" }).click();
  const warning = page.getByText("Real money is connected to the embedded database");
  await expect(row("Built-in store")).toContainText("In use");
  await expect(warning).toBeHidden();

  // A click that comes before the page's script does nothing.
  await expect(async () => {
    if (await dialog.isHidden()) await page.getByRole("button", { name: "Connect Stripe" }).click();
    await expect(dialog).toBeVisible({ timeout: 1_000 });
  }).toPass();
  await expect(dialog.getByLabel("Webhook address")).toHaveValue(/\/api\/webhooks\/stripe\/\w+/);
  await dialog.getByRole("button", { name: "Cancel" }).click();

  const { clientId, clientSecret } = shopify.connection.credentials;
  await page.getByRole("button", { name: "Connect Shopify" }).click();
  await dialog.getByLabel("Store domain").fill(shopify.url);
  await dialog.getByLabel("Client ID", { exact: true }).fill(clientId);
  await save();
  await expect(dialog.getByLabel("Client secret")).toHaveAccessibleDescription("Fill this in.");

  shopify.behaviour.scopes = ["write_orders", "read_products", "read_customers"];
  await dialog.getByLabel("Client secret").fill(clientSecret);
  await save();
  await expect(dialog.getByRole("alert")).toContainText("lack these permissions: write_returns");
  await expectAccessible(page);

  shopify.behaviour.scopes.push("write_returns");
  await save();
  await expect(row("Shopify")).toContainText("Working");
  await expect(row("Shopify")).toContainText("last 60 days");
  await expect(warning).toBeVisible();
  expect(await (await page.request.get("/admin/connections")).text()).not.toContain(clientSecret);

  await page.getByRole("button", { name: "Connect WooCommerce" }).click();
  await dialog.getByLabel("Site address").fill(woo.url);
  await dialog.getByLabel("Consumer key").fill(woo.connection.consumerKey);
  await dialog.getByLabel("Consumer secret").fill(woo.connection.consumerSecret);
  await save();
  await expect(row("WooCommerce")).toContainText("Working");
  await expect(row("Shopify")).not.toContainText("In use");

  woo.behaviour.permissions = "revoked";
  await page.getByRole("button", { name: "Check again" }).click();
  await expect(row("WooCommerce")).toContainText("The credentials were refused");
  await expectAccessible(page);
  expect(await (await page.request.get("/admin/alerts")).text()).toContain("A connection is broken");

  await page.getByRole("button", { name: "Use this store" }).click();
  await dialog.getByRole("button", { name: "Disconnect" }).click();
  await expect(row("Built-in store")).toContainText("In use");
  await expect(warning).toBeHidden();

  const agent = await tryAs(browser, app, "agent");
  await agent.goto("/admin/connections");
  await expect(agent).toHaveURL(/\/console/);
});
