import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { safeLink } from "./safe-link";

const COMPONENTS: Components = {
  // Loading an image would call its host without a click.
  img: ({ alt }) => alt,
  input: ({ checked }) => (checked ? "☑" : "☐"),
  a: ({ href, children }) =>
    href ? (
      <a href={href} target="_blank" rel="noopener noreferrer">
        {children}
      </a>
    ) : (
      children
    ),
};

/** For text that a model or a document wrote. HTML stays text, and links lead only to us or to `origins`. */
export function Markdown({ children, origins = [] }: { children: string; origins?: readonly string[] }) {
  return (
    <div className="markdown">
      <ReactMarkdown
        remarkPlugins={[[remarkGfm, { singleTilde: false }]]}
        components={COMPONENTS}
        urlTransform={(url) => safeLink(url, origins)}
      >
        {children}
      </ReactMarkdown>
    </div>
  );
}
