/** A path on our own site. Browsers read "//" and "/\" as another host, and skip tabs and line breaks. */
const OWN_PATH = /^\/(?![/\\])\S*$/;

/**
 * The address to link to, or null. A model can be talked into writing any link, and a link can carry
 * what the model has read to a stranger, so only our own paths and the given origins pass.
 */
export function safeLink(href: string | undefined, origins: readonly string[]): string | null {
  if (!href) return null;
  if (OWN_PATH.test(href)) return href;
  const url = webAddress(href);
  return url && origins.some((origin) => webAddress(origin)?.origin === url.origin) ? url.href : null;
}

/** Null for anything but a plain http or https address. */
export function webAddress(text: string | null): URL | null {
  try {
    const url = new URL(text ?? "");
    return /^https?:$/.test(url.protocol) && !url.username && !url.password ? url : null;
  } catch {
    return null;
  }
}
