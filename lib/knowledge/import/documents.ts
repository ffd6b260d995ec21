import { NodeHtmlMarkdown } from "node-html-markdown";
import { isMap, parseDocument } from "yaml";
import { type ArticleDraft, ImportProblem } from "./problem";

/** Dashes with an empty line after them are a rule in the text. */
const FENCED = /^(\s*---[ \t]*\n(?!\n).*?\n)---[ \t]*(?:\n|$)/s;
const OPENING_HEADING = /^(?:#{1,6}[ \t]+(.+)|(.+)\n=+[ \t]*)(?:\n|$)/;
const MOST_PDF_PAGES = 1_000;
/** A document is one article, so it keeps its address when its title changes. */
const key = "document";

function readFrontMatter(text: string): { declared?: string; content: string } {
  const [whole = "", yaml = ""] = FENCED.exec(text) ?? [];
  // With this schema every value is text, so that a title of 1.10 stays as it is written.
  const fields = parseDocument(yaml, { schema: "failsafe" });
  if (!isMap(fields.contents)) return { content: text.trim() };
  const [error] = fields.errors;
  if (error) throw new ImportProblem("frontMatter", { line: error.linePos?.[0].line ?? 1 });
  const title = fields.get("title");
  return {
    declared: typeof title === "string" ? title.trim() : "",
    content: text.slice(whole.length).trim(),
  };
}

export function readMarkdown(text: string, fallbackTitle: string): ArticleDraft {
  const { declared, content } = readFrontMatter(text);
  const [opening = "", hashed, underlined] = OPENING_HEADING.exec(content) ?? [];
  const heading = (hashed ?? underlined)?.replace(/\\(.)|\*+| #+$/g, "$1").trim();
  const title = declared || heading || fallbackTitle;
  return { key, title, body: title === heading ? content.slice(opening.length) : content };
}

/** A page's menus and scripts are not part of what it says. */
export function htmlToMarkdown(html: string): string {
  const ignore = [
    "head",
    "title",
    "script",
    "style",
    "noscript",
    "template",
    "nav",
    "footer",
    "svg",
    "iframe",
    "img",
  ];
  return NodeHtmlMarkdown.translate(html.replace(/<!doctype[^>]*>|<\?xml[^>]*>/gi, ""), { ignore });
}

export function readHtml(html: string, fallbackTitle: string): ArticleDraft {
  const pageTitle = htmlToMarkdown(/<title[^>]*>([^<]*)/i.exec(html)?.[1] ?? "").replace(/\\(.)/g, "$1");
  const main = /<main[\s>].*<\/main>/is.exec(html)?.[0];
  return readMarkdown(htmlToMarkdown(main ?? html), pageTitle || fallbackTitle);
}

export async function readPdf(bytes: Uint8Array, fallbackTitle: string): Promise<ArticleDraft> {
  // The version is pinned: later ones need a newer Node than 20.
  const { extractText, getDocumentProxy, getMeta } = await import("unpdf");
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 }).catch((error: Error) => {
    if (error.name === "PasswordException") throw new ImportProblem("pdfLocked");
    throw error.name === "InvalidPDFException" ? new ImportProblem("pdfBroken") : error;
  });
  try {
    if (pdf.numPages > MOST_PDF_PAGES) throw new ImportProblem("pdfTooLong", { pages: MOST_PDF_PAGES });
    const [{ text: pages }, { info }] = await Promise.all([extractText(pdf), getMeta(pdf)]);
    // A PDF has lines but no paragraphs: a line that ends a sentence is taken to end one.
    const body = pages
      .join("\n\n")
      .replaceAll("\0", "")
      .replace(/[\\`*_[\]<>#|]/g, "\\$&")
      .replace(/([.!?。！？])\n(?!\n)/g, "$1\n\n");
    if (!body.trim()) throw new ImportProblem("pdfWithoutText");
    return {
      key,
      title:
        String(info.Title ?? "")
          .replaceAll("\0", "")
          .trim() || fallbackTitle,
      body,
    };
  } finally {
    await pdf.loadingTask.destroy();
  }
}
