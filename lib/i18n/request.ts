import { cookies, headers } from "next/headers";
import { getRequestConfig } from "next-intl/server";
import { loadMessages } from "./catalog";
import { chooseLocale, LOCALE_COOKIE } from "./choose-locale";

export default getRequestConfig(async ({ locale: named }) => {
  const chosen = named ?? (await cookies()).get(LOCALE_COOKIE)?.value;
  const locale = chooseLocale(chosen, (await headers()).get("accept-language"));
  // The server cannot know the reader's zone: <Time> applies it in the browser.
  return { locale, messages: await loadMessages(locale), timeZone: "UTC" };
});
