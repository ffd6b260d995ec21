import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { callServerAction, findServerAction } from "@/test/support/server-actions";
import { alternate, expectText, type Findings, perSecond, post } from "./measure";
import { openRig, type Servers, type Shopper } from "./rig";

const CYCLES_A_ROUND = 96;
const PLAN = { warmUp: 2, rounds: 5 };

export async function approvalVsLangGraph(servers: Servers): Promise<Findings> {
  if (!existsSync("bench/langgraph/node_modules"))
    execSync("npm ci --ignore-scripts", { cwd: "bench/langgraph" });
  const rig = await openRig(servers);
  const cycles = 2 * CYCLES_A_ROUND * (PLAN.warmUp + PLAN.rounds);
  const orders = await rig.addOrders(await rig.addShoppers(64), cycles);
  const app = await rig.startApp();
  const graph = await rig.launch(() => ["--import", "tsx", "bench/langgraph/server.ts"], "/");
  const confirm = findServerAction("confirmCard");

  /** What the page does: the turn, then the card with its token, then the click. */
  async function ours(shopper: Shopper, text: string): Promise<void> {
    const id = /"operation_id":"([\w-]+)"/.exec(
      await expectText(app.say(shopper, text), "need_user_confirm"),
    )?.[1];
    const { token } = JSON.parse(
      await expectText(fetch(`${app.url}/api/cards/${id}`, { headers: shopper.headers }), "token"),
    );
    await expectText(callServerAction(app.url, confirm, [shopper.bearer, id, token]), '"state":"succeeded"');
  }
  async function theirs(_shopper: Shopper, text: string): Promise<void> {
    const thread = crypto.randomUUID();
    await expectText(post(graph.url, { thread, text }), "payouts");
    await expectText(post(graph.url, { thread }), "Here is what I found.");
  }
  const rate = (cycle: typeof ours) => () => {
    servers.model.reset();
    return perSecond(CYCLES_A_ROUND, () => {
      const { shopper, number } = orders.pop() as (typeof orders)[number];
      return cycle(shopper, `I want a refund for order ${number}`);
    });
  };

  const [countersign, langGraph] = await alternate(PLAN, rate(ours), rate(theirs));
  const paid = await rig.sql`select from store_ledger where kind = 'refund'`;
  if (paid.length !== cycles) throw new Error(`${cycles} cycles paid ${paid.length} refunds`);
  return {
    approvalVsLangGraph: countersign / langGraph,
    cyclesPerSecond: countersign,
    langGraphCyclesPerSecond: langGraph,
  };
}
