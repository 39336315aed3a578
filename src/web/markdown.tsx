import type { Child } from "hono/jsx";
import type { Link, ListItem, Nodes, Table } from "mdast";
import { present } from "../core/fact.ts";
import { printable } from "../core/render.ts";
import { readMarkdown } from "../markdown/document.ts";
import { Code } from "./parts.tsx";
import { Scrolling } from "./scrolling.tsx";

const TAGS = {
  paragraph: "p",
  emphasis: "em",
  strong: "strong",
  delete: "del",
  blockquote: "blockquote",
} as const;

/**
 * For what agents wrote. Whatever is not plain Markdown shows as its own source, so nothing in a document can run,
 * load or hide from the person who approves it.
 */
export function Markdown({ text }: { readonly text: string }) {
  const source = printable(text);
  const document = readMarkdown(present(source));
  if (document.is !== "present") return <Code text={source} />;

  const inside = (node: Nodes): Child[] => ("children" in node ? node.children.map(render) : []);
  const sourceOf = ({ position }: Nodes) =>
    position ? source.slice(position.start.offset, position.end.offset) : "";

  function render(node: Nodes): Child {
    switch (node.type) {
      case "text":
        // A character reference can spell what the source may not hold.
        return printable(node.value);
      case "paragraph":
      case "emphasis":
      case "strong":
      case "delete":
      case "blockquote": {
        const Tag = TAGS[node.type];
        return <Tag>{inside(node)}</Tag>;
      }
      case "heading":
        // The page has the first two levels.
        return node.depth < 3 ? <h3>{inside(node)}</h3> : <p class="subhead">{inside(node)}</p>;
      case "list":
        return node.ordered ? <ol start={node.start ?? 1}>{inside(node)}</ol> : <ul>{inside(node)}</ul>;
      case "listItem":
        return (
          <li class={boxOf(node) ? "task" : undefined}>
            {boxOf(node)}
            {inside(node)}
          </li>
        );
      case "table":
        return table(node, inside);
      case "code":
        return <Code text={node.value} label={printable([node.lang, node.meta].filter(Boolean).join(" "))} />;
      case "yaml":
        return <pre class="front">{node.value}</pre>;
      case "inlineCode":
        return <code>{node.value}</code>;
      case "link":
        return link(node, sourceOf(node), inside);
      case "break":
        return <br />;
      case "thematicBreak":
        return <hr />;
      default:
        return <code class="source">{sourceOf(node)}</code>;
    }
  }
  return <div class="prose">{inside(document.value.tree)}</div>;
}

/** A title, or an address that is not spelt out, would be words that the reader does not see. */
function link(node: Link, source: string, inside: (node: Nodes) => Child[]): Child {
  const { url, title, children } = node;
  if (!/^(https?:\/\/|mailto:)/i.test(url) || title || children.length === 0) return <code>{source}</code>;
  return (
    <>
      <a href={url} rel="noreferrer">
        {inside(node)}
      </a>
      {source.startsWith("[") && <span class="quiet"> ({printable(url)})</span>}
    </>
  );
}

const boxOf = ({ checked }: ListItem) => typeof checked === "boolean" && (checked ? "☑ " : "☐ ");

function table({ children: [head, ...rows] }: Table, inside: (node: Nodes) => Child[]): Child {
  return (
    <Scrolling>
      <table>
        <thead>
          <tr>
            {head?.children.map((cell) => (cell.children.length > 0 ? <th>{inside(cell)}</th> : <td />))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr>
              {row.children.map((cell) => (
                <td>{inside(cell)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scrolling>
  );
}
