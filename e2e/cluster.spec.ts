import { execFile } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { expect, type Page, test } from "@playwright/test";
import { REDIS_URL } from "@/test/support/database";
import { type StandIn, startStandIn } from "@/test/support/stand-in-model";
import { tryAs } from "./support/app";
import { NGINX, startCluster } from "./support/cluster";

test.skip(!NGINX || !REDIS_URL, "It needs nginx and Redis.");

let model: StandIn;
let cluster: Awaited<ReturnType<typeof startCluster>>;

test.beforeAll(async () => {
  model = await startStandIn();
  cluster = await startCluster(model.environment);
});
test.afterEach(({ browser }) => Promise.all(browser.contexts().map((context) => context.close())));
test.afterAll(async () => {
  await cluster?.stop();
  await model?.close();
});

async function say(page: Page, text: string) {
  await page.getByRole("textbox", { name: "Message" }).fill(text);
  await page.keyboard.press("Enter");
}

async function cookieOf(page: Page) {
  return { Cookie: (await page.context().cookies()).map(({ name, value }) => `${name}=${value}`).join("; ") };
}

function holdNextAnswer(text: string, lateText: string): () => void {
  let release = () => {};
  const pause = new Promise<void>((resolve) => {
    release = resolve;
  });
  model.queue({ text, lateText, pause });
  return release;
}

function startTurn(origin: string, headers: object, conversationId: string, text: string) {
  const body = JSON.stringify({ conversationId, text });
  return fetch(`${origin}/api/chat`, {
    method: "POST",
    headers: { ...headers, "Content-Type": "application/json" },
    body,
  });
}

test("an approval crosses processes live, stops at the kill switch, and its email is sent by a job", async ({
  browser,
}) => {
  const [customer, agent] = [
    await tryAs(browser, cluster, "customer"),
    await tryAs(browser, cluster, "agent"),
  ];
  await agent.goto("/console/approvals");
  await say(customer, "I want a refund for order A1002");
  await customer.getByRole("button", { name: "Refund $249.00" }).click();
  const approve = agent.getByRole("button", { name: "Approve", exact: true });
  await expect(approve).toBeVisible();

  const killSwitch = (position: string) =>
    promisify(execFile)(process.execPath, ["dist/main.js", "kill-switch", position], { env: cluster.env });
  await killSwitch("on");
  for (const origin of cluster.directUrls) {
    const turn = await startTurn(
      origin,
      await cookieOf(customer),
      crypto.randomUUID(),
      "I want a refund for order A1001",
    );
    expect(await turn.text()).toContain("WRITES_PAUSED");
  }
  await killSwitch("off");

  await approve.click();
  await expect(customer.getByText("Refunded", { exact: true })).toBeVisible();
  await expect
    .poll(async () => (await cluster.sql`select from outbox where "to" = 'maya@example.com'`).length)
    .toBe(1);
});

test("one process resumes the other's stream", async ({ browser }) => {
  const headers = await cookieOf(await tryAs(browser, cluster, "customer"));
  const id = crypto.randomUUID();
  const release = holdNextAnswer("The first half", " and the second.");
  await (await startTurn(cluster.directUrls[0], headers, id, "Tell me more")).body.cancel();
  const resumed = await fetch(`${cluster.directUrls[1]}/api/chat/${id}/stream`, { headers });
  release();
  const deltas = [...(await resumed.text()).matchAll(/"delta":"([^"]*)"/g)].map(([, delta]) => delta);
  expect(deltas.join("")).toBe("The first half and the second.");
});

test("a rolling restart loses no request and no running turn", async ({ browser }) => {
  const page = await tryAs(browser, cluster, "customer");
  const headers = await cookieOf(page);
  const statuses = new Set();
  let rolling = true;
  const traffic = (async () => {
    for (let sent = 0; rolling && sent < 2_000; sent++) {
      // A POST, which nginx may not repeat once it has been sent. Nothing is running there, so it is a 404.
      const reply = await fetch(`${cluster.url}/api/chat/${crypto.randomUUID()}/stop`, {
        method: "POST",
        headers,
      });
      statuses.add(reply.status);
      await reply.text();
      await sleep(25);
    }
  })();

  for (const [index, server] of cluster.servers.entries()) {
    const id = crypto.randomUUID();
    const asked = model.requests.length;
    const release = holdNextAnswer("Begun before", " and ended after.");
    const turn = await startTurn(cluster.directUrls[index], headers, id, "Tell me more");
    await expect.poll(() => model.requests.length).toBeGreaterThan(asked);
    const stopped = server.kill("SIGTERM");
    await expect
      .poll(() => fetch(`${cluster.directUrls[index]}/api/health`).catch(() => "refused"))
      .toBe("refused");
    release();
    expect(await turn.text()).toContain("ended after.");
    await stopped;
    expect(
      await cluster.sql`select text from messages where conversation_id = ${id} and author = 'assistant'`,
    ).toEqual([{ text: "Begun before and ended after." }]);
    await server.launch();
    // nginx leaves a process that refused it alone for its fail_timeout.
    await sleep(2_100);
  }
  rolling = false;
  await traffic;
  expect([...statuses]).toEqual([404]);
});

test("with too many requests waiting, the next ones get 503 and Retry-After at once", async ({ browser }) => {
  const headers = await cookieOf(await tryAs(browser, cluster, "customer"));
  let replies: Promise<Response>[] = [];
  await cluster.sql.begin(async (sql) => {
    await sql`lock table customers`;
    replies = Array.from({ length: 540 }, () =>
      fetch(`${cluster.directUrls[0]}/api/conversations`, { headers }),
    );
    const first = await Promise.race(replies);
    expect([first.status, first.headers.get("retry-after")]).toEqual([503, "2"]);
    expect((await fetch(`${cluster.directUrls[0]}/api/health/live`)).status).toBe(200);
  });
  expect(new Set((await Promise.all(replies)).map(({ status }) => status))).toEqual(new Set([200, 503]));
});
