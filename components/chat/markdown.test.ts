import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { describe, expect, it } from "vitest";
import { Markdown } from "./markdown";
import { safeLink } from "./safe-link";

const origins = ["https://shop.example/"];
const render = (children: string) => renderToStaticMarkup(createElement(Markdown, { origins, children }));

describe("Markdown", () => {
  it("renders emphasis, lists and tables", () => {
    const html = render("**Yes**\n\n- one\n\n| a |\n|---|\n| b |");
    for (const part of ["<strong>Yes</strong>", "<li>one</li>", "<td>b</td>"]) expect(html).toContain(part);
  });

  it("shows HTML as text", () => {
    const html = render('<script>alert(1)</script>\n\nHi <img src="/x" onerror="alert(1)">');
    expect(html).not.toMatch(/<(script|img)/);
    expect(html).toContain("&lt;script&gt;");
  });

  it("shows an image's description and loads nothing, even from the shop", () => {
    const html = render("![a lamp](https://shop.example/a.png) ![b][r]\n\n[r]: https://other.example/b.png");
    expect(html).toContain("a lamp");
    expect(html).not.toContain("example");
  });

  it("links to the shop and to our own paths", () => {
    expect(render("[policy](https://shop.example/returns)")).toContain('href="https://shop.example/returns"');
    expect(render("[article](/help/1)")).toContain('href="/help/1"');
  });

  it.each([
    "[here](https://other.example)",
    "<https://other.example>",
    "www.other.example",
    "a@other.example",
    "[here](javascript:alert(1))",
  ])("makes no link of %s", (text) => {
    expect(render(text)).not.toContain("<a");
  });
});

describe("safeLink", () => {
  it.each([
    "//other.example",
    "/\\other.example",
    "/\t/other.example",
    "https:other.example",
    "https://shop.example.other.example",
    "https://shop.example@other.example",
    "https://user@shop.example",
    "http://shop.example",
    "https://shop.example:8443",
    "blob:https://shop.example/1",
    "data:text/html,x",
  ])("refuses %j", (href) => {
    expect(safeLink(href, origins)).toBeNull();
  });
});
