// The full parser, for documents whose nesting matters. It takes seconds over a long file, so the hook, the clear gate
// and the spec tools use the line scanners beside it.
import type { Nodes, Root, Yaml } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";
import { type Fact, present, unreadable } from "../core/fact.ts";
import { type FrontMatter, findFrontMatter } from "./front-matter.ts";
import { unfencedLines } from "./lines.ts";
import { tables } from "./tables.ts";

const MAX_LINES = 10_000;
const MAX_NESTING = 100;
/** Each paragraph's marks times its length, added up. This much takes a few seconds. */
const MAX_EFFORT = 200_000_000;

const TOO_DEEP = new RegExp(
  `^ *(?:> *|(?:[-+*]|\\d+[.)]) +){${MAX_NESTING + 1}}|^(?: {2}|\\t){${2 * MAX_NESTING}}\\s*(?:[-+*]|\\d+[.)]) `,
);
const STARTS_BLOCK = /^[\s>]*(?:$|(?:#+|[-+*]|\d+[.)])\s)/;
const MARK = /[*_~`[\]<]/g;

interface Paragraph {
  readonly number: number;
  marks: number;
  length: number;
}

export interface Document {
  readonly text: string;
  readonly tree: Root;
  /** The YAML between the `---` lines at the top, unparsed. */
  readonly frontMatter: string | undefined;
}

interface Section {
  readonly heading: Nodes;
  /** Everything up to the next heading of the same or a higher level. */
  readonly body: readonly Nodes[];
}

/** For files that others wrote: refuses what would take the parser minutes. */
export function readMarkdown(file: Fact<string>): Fact<Document> {
  if (file.is !== "present") return file;
  const excess = tooMuchToParse(file.value);
  return excess ? unreadable(excess) : present(parseMarkdown(file.value));
}

export function parseMarkdown(text: string): Document {
  const found = findFrontMatter(text);
  // The parser would take it for a rule and a heading. Spaces keep all that follows in its place.
  const body = found
    ? text.slice(0, found.start) +
      text.slice(found.start, found.end).replace(/./g, " ") +
      text.slice(found.end)
    : text;
  const tree = fromMarkdown(body, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });
  if (found) {
    const above = tree.children.filter((node) => lineOf(node) <= found.firstLine);
    tree.children.splice(above.length, 0, yamlNode(found));
  }
  return { text, tree, frontMatter: found?.yaml };
}

function yamlNode({ yaml, start, end, firstLine, lastLine }: FrontMatter): Yaml {
  const position = {
    start: { line: firstLine, column: 1, offset: start },
    end: { line: lastLine, column: "---".length + 1, offset: end },
  };
  return { type: "yaml", value: yaml, position };
}

/** The node and all below it, in reading order, leaving out the branches that `skip` names. */
export function* descendants(root: Nodes, skip: (node: Nodes) => boolean = () => false): Generator<Nodes> {
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    yield node;
    if (!("children" in node)) continue;
    for (const child of node.children.toReversed()) if (!skip(child)) pending.push(child);
  }
}

/** The words that a reader sees, without markup, comments, front matter or code blocks. */
export function prose(root: Nodes, skip?: (node: Nodes) => boolean): string {
  let text = "";
  for (const node of descendants(root, skip)) {
    if (node.type === "text" || node.type === "inlineCode") text += node.value;
    else if (["paragraph", "heading", "tableCell", "break"].includes(node.type)) text += "\n";
  }
  return text.trim();
}

export function sections({ tree }: Document): Section[] {
  const all: Section[] = [];
  let open: { depth: number; body: Nodes[] }[] = [];
  for (const node of tree.children) {
    if (node.type === "heading") open = open.filter(({ depth }) => depth < node.depth);
    for (const { body } of open) body.push(node);
    if (node.type !== "heading") continue;
    const body: Nodes[] = [];
    open.push({ depth: node.depth, body });
    all.push({ heading: node, body });
  }
  return all;
}

/** Whether the nodes say anything: headings, comments and front matter alone do not. */
export function hasContent(nodes: readonly Nodes[]): boolean {
  return nodes.some((node) => node.type === "code" || (node.type !== "heading" && prose(node) !== ""));
}

export function lineOf(node: Nodes): number {
  return node.position?.start.line ?? 1;
}

// The full parser's time grows with the square of a text's depth, and of a paragraph's length where it is full of
// marks. Within the size limit that can be most of an hour, so such a text is turned away by its shape.

/** Why the text is too much for the parser, if it is. Fenced code costs next to nothing, and does not count. */
function tooMuchToParse(text: string): string | undefined {
  const lines = unfencedLines(text);
  if (lines.filter(Boolean).length > MAX_LINES)
    return `it has more than ${MAX_LINES} lines outside code blocks`;
  if (text.split("\n").some((line) => TOO_DEEP.test(line)))
    return `its quotes or lists are nested more than ${MAX_NESTING} deep`;

  let effort = 0;
  for (const { number, marks, length } of paragraphsIn(lines)) {
    effort += marks * length;
    if (effort > MAX_EFFORT)
      return `the paragraph on line ${number} is too long for the markup in it, and belongs in a code block`;
  }
  return undefined;
}

/** A heading, a list item and a table's row each count as one. */
function paragraphsIn(lines: readonly string[]): Paragraph[] {
  const rows = new Set(tables(lines).flatMap((table) => table.rows.map(({ number }) => number)));
  const paragraphs: Paragraph[] = [];
  for (const [index, line] of lines.entries()) {
    let open = paragraphs.at(-1);
    if (!open?.length || rows.has(index + 1) || STARTS_BLOCK.test(line)) {
      open = { number: index + 1, marks: 0, length: 0 };
      paragraphs.push(open);
    }
    open.marks += line.match(MARK)?.length ?? 0;
    open.length += line.length;
  }
  return paragraphs;
}
