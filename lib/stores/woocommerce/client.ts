import { z } from "zod";
import { StoreError } from "../contract";
import { storeErrorFromFetch, storeErrorFromResponse } from "../http-errors";
import { parseReply, unclearReply } from "../reshape";

export type WooCommerceSettings = { siteUrl: string; consumerKey: string; consumerSecret: string };

type Query = Record<string, string | number>;
type Read<Reply> = { query?: Query; reply: z.ZodType<Reply>; signal: AbortSignal };
type Write<Reply> = { body: unknown; reply: z.ZodType<Reply>; signal: AbortSignal };

/** Amounts otherwise come rounded to the shop's display setting, which may have fewer digits than the currency. */
const DECIMALS = 4;
const PAGE_SIZE = 50;

/** WordPress's errors for a request that it turned away before doing anything. */
const REFUSALS = [
  "rest_invalid_param",
  "rest_missing_callback_param",
  "woocommerce_rest_invalid_order_refund",
  "woocommerce_rest_invalid_order_id",
  "woocommerce_rest_shop_order_invalid_id",
];

const errorReply = z.object({ code: z.string() });

export type WooCommerce = ReturnType<typeof createWooCommerceClient>;

export function createWooCommerceClient(settings: WooCommerceSettings, send: typeof fetch) {
  const authorization = `Basic ${Buffer.from(`${settings.consumerKey}:${settings.consumerSecret}`).toString("base64")}`;

  async function request(path: string, query: Query, init: RequestInit) {
    const url = new URL(`${settings.siteUrl}/wp-json/wc/v3/${path}`);
    for (const [name, value] of Object.entries({ dp: DECIMALS, ...query }))
      url.searchParams.set(name, `${value}`);
    try {
      const headers = {
        authorization,
        accept: "application/json",
        "content-type": "application/json",
        "cache-control": "no-cache",
      };
      const response = await send(url, { ...init, headers });
      // A page of HTML, from PHP or a proxy, is no reply at all.
      const body: unknown = await response.json().catch(() => undefined);
      return { response, body, errorCode: response.ok ? undefined : errorReply.safeParse(body).data?.code };
    } catch (error) {
      throw storeErrorFromFetch(error);
    }
  }

  async function get<Reply>(path: string, { query = {}, reply, signal }: Read<Reply>) {
    const { response, body } = await request(path, query, { signal });
    if (!response.ok) throw storeErrorFromResponse(response);
    return { data: parseReply(reply, body), pages: Number(response.headers.get("x-wp-totalpages") ?? 1) };
  }

  async function* pages<Item>(path: string, { query, reply, signal }: Read<Item>): AsyncGenerator<Item[]> {
    for (let page = 1, last = 1; page <= last; page++) {
      const paged = { per_page: PAGE_SIZE, ...query, page };
      const result = await get(path, { query: paged, reply: z.array(reply), signal });
      last = result.pages;
      yield result.data;
    }
  }

  return {
    pages,

    get: async <Reply>(path: string, read: Read<Reply>) => (await get(path, read)).data,

    async all<Item>(path: string, read: Read<Item>): Promise<Item[]> {
      const items: Item[] = [];
      for await (const page of pages(path, read)) items.push(...page);
      return items;
    },

    /** Null when WooCommerce knows no such id. A 404 from anything else means that the API is not there. */
    async find<Reply>(path: string, { reply, signal }: Read<Reply>): Promise<Reply | null> {
      const { response, body, errorCode } = await request(path, {}, { signal });
      if (errorCode?.endsWith("invalid_id")) return null;
      if (!response.ok) throw storeErrorFromResponse(response);
      return parseReply(reply, body);
    },

    /** Null when the write was certainly refused. */
    async post<Reply>(path: string, write: Write<Reply>): Promise<Reply | null> {
      const init = { method: "POST", body: JSON.stringify(write.body), signal: write.signal };
      const { response, body, errorCode } = await request(path, {}, init);
      if (response.ok) return parseReply(write.reply, body);
      if (errorCode && REFUSALS.includes(errorCode)) return null;
      const error = storeErrorFromResponse(response);
      // A firewall can block a reply as well as a request, so only WordPress's own 401 or 403 proves anything.
      if (error.kind === "unauthorized" && !errorCode)
        throw new StoreError(error.kind, { sent: true, cause: error });
      // This is the shop refusing one refund, which must not count as the shop being down.
      if (errorCode === "woocommerce_rest_cannot_create_order_refund") throw unclearReply(errorCode);
      throw error;
    },
  };
}

export function isWordPressId(id: string | null): id is string {
  return id !== null && /^[1-9]\d{0,14}$/.test(id);
}
