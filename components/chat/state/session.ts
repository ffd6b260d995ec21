import type { SessionReply, SessionView, Transport } from "@/lib/auth/wire";
import type { Locale } from "@/lib/domain/locale";
import { observable } from "./observable";
import { type Problem, problemOf, UNREACHABLE } from "./problem";

export type ChatCustomer = SessionView["customer"];
export type Session = ReturnType<typeof createSession>;

type Options = {
  shop: string;
  transport: Transport;
  locale: Locale;
  customer?: ChatCustomer | null;
  bearer?: string | null;
};

/** Who the browser is signed in as, and every request made as them. Each step returns null if it worked. */
export function createSession({ shop, transport, locale, customer = null, bearer = null }: Options) {
  const state = observable({ customer, bearer, ended: false });

  /** An object is sent as JSON, a file as it is. */
  function send(path: string, { body, ...init }: Omit<RequestInit, "body"> & { body?: object } = {}) {
    const { bearer } = state.get();
    const isJson = body !== undefined && !(body instanceof Blob);
    return fetch(path, {
      method: body ? "POST" : "GET",
      cache: "no-store",
      // The widget must not pick up the chat page's cookie, which may be someone else's.
      credentials: transport === "cookie" ? "same-origin" : "omit",
      headers: {
        "Accept-Language": locale,
        ...(bearer && { Authorization: `Bearer ${bearer}` }),
        ...(isJson && { "Content-Type": "application/json" }),
      },
      body: isJson ? JSON.stringify(body) : (body as Blob | undefined),
      ...init,
    });
  }

  const request: typeof send = async (path, init) => {
    const sentAs = state.get();
    const response = await send(path, init);
    if (response.status === 401 && state.get() === sentAs)
      state.set({ customer: null, bearer: null, ended: true });
    return response;
  };

  async function open(path: string, body?: object): Promise<Problem | null> {
    const response = await send(path, { body: body && { shop, transport, locale, ...body } }).catch(
      () => null,
    );
    if (!response?.ok) return response ? problemOf(response) : UNREACHABLE;
    const reply: SessionReply = await response.json();
    if (!reply.ok || reply.shop !== shop) return { code: "SIGNED_OUT" };
    state.set({ customer: reply.customer, bearer: reply.bearer ?? state.get().bearer, ended: false });
    return null;
  }

  return {
    get: state.get,
    subscribe: state.subscribe,
    request,
    /** Someone who only looks leaves no record: a visitor is made when they first write. */
    ensure: async () => (state.get().customer ? null : open("/api/session/visitor", {})),
    resume: () => open("/api/session"),
    identify: (token: string) => open("/api/session/token", { token }),
    verify: (email: string, code: string) => open("/api/session/verify", { email, code }),
    async requestCode(email: string): Promise<Problem | null> {
      const response = await send("/api/session/code", { body: { shop, email, locale } }).catch(() => null);
      if (!response) return UNREACHABLE;
      return response.ok ? null : problemOf(response);
    },
    async signOut(): Promise<Problem | null> {
      const response = await send("/api/session", { method: "DELETE" }).catch(() => null);
      if (!response?.ok && response?.status !== 401) return UNREACHABLE;
      state.set({ customer: null, bearer: null });
      return null;
    },
    setLocale(next: Locale) {
      locale = next;
    },
  };
}
