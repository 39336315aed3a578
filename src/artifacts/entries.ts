import type { Nodes } from "mdast";
import { type Document, descendants, lineOf, prose, sections } from "../markdown/document.ts";
import { leadingId, mentions, type Prefix } from "./ids.ts";

/** A numbered statement in a document: a requirement (REQ-n) or an acceptance criterion (AC-n). */
export interface NumberedEntry {
  readonly id: string;
  readonly text: string;
  /** As its author wrote it, in Markdown, with the blocks that go on from it. */
  readonly source: string;
  readonly line: number;
}

/**
 * Headings, list items, table rows and paragraphs that start with an id. An id may be restated in another form,
 * as a summary table restates headings, and is then one entry. Twice in the same form is a numbering mistake.
 */
export function readEntries(
  document: Document,
  prefix: Prefix,
): { entries: NumberedEntry[]; repeated: NumberedEntry[] } {
  const entries = new Map<string, NumberedEntry>();
  const forms = new Set<string>();
  const repeated: NumberedEntry[] = [];
  for (const { form, ...entry } of statements(document, prefix)) {
    if ((form === "heading" || form === "listItem") && leadingId(entry.text, prefix)?.isLabel) {
      if (forms.has(`${form} ${entry.id}`)) repeated.push(entry);
      forms.add(`${form} ${entry.id}`);
    }
    const first = entries.get(entry.id);
    entries.set(
      entry.id,
      first
        ? { ...first, text: `${first.text}\n${entry.text}`, source: `${first.source}\n\n${entry.source}` }
        : entry,
    );
  }
  return { entries: [...entries.values()], repeated };
}

function* statements(document: Document, prefix: Prefix): Generator<NumberedEntry & { form: Nodes["type"] }> {
  const opensEntry = (node: Nodes) =>
    ["heading", "listItem", "tableRow"].includes(node.type) &&
    leadingId(firstWords(node), prefix) !== undefined;
  const bodies = new Map(sections(document).map(({ heading, body }) => [heading, body]));
  const blocks: readonly Nodes[] = document.tree.children;
  const places = new Map(blocks.map((block, index) => [block, index]));
  const sourceOf = (node: Nodes): string =>
    node.type === "tableRow"
      ? node.children
          .map((cell) =>
            sourceOf(cell)
              .replace(/^\s*\||\|\s*$/g, "")
              .trim(),
          )
          .join("\n\n")
      : document.text.slice(node.position?.start.offset, node.position?.end.offset);

  /** The list, the exception or the example that may follow a paragraph. */
  function sequelOf(paragraph: Nodes): Nodes[] {
    const sequel: Nodes[] = [];
    for (let at = (places.get(paragraph) ?? 0) + 1, block = blocks[at]; block; block = blocks[++at]) {
      if (
        block.type === "heading" ||
        [...descendants(block)].some((node) => opensEntry(node) || startsIn(node, prefix).length > 0)
      )
        break;
      sequel.push(block);
    }
    return sequel;
  }

  for (const node of descendants(document.tree)) {
    if (places.has(node) && startsIn(node, prefix).length > 0)
      yield* lineStatements(node, prefix, [node, ...sequelOf(node)].map(sourceOf));
    if (!opensEntry(node)) continue;
    const body = bodies.get(node) ?? [];
    const next = body.findIndex(opensEntry);
    const parts = [node, ...(next < 0 ? body : body.slice(0, next))];
    const text = parts.map((part) => prose(part, opensEntry)).join("\n");
    const source = parts.map(sourceOf).join("\n\n").replace(/^#+ /, "");
    yield {
      id: leadingId(firstWords(node), prefix)?.id ?? "",
      text,
      source,
      line: lineOf(node),
      form: node.type,
    };
  }
}

/** Which lines of a paragraph begin with an id. */
function startsIn(node: Nodes, prefix: Prefix): number[] {
  const lines = node.type === "paragraph" ? prose(node).split("\n") : [];
  return lines.flatMap((line, index) => (leadingId(line, prefix) ? [index] : []));
}

// Lines with no blank line between them are one paragraph to Markdown, and one statement each to their author.
function* lineStatements(paragraph: Nodes, prefix: Prefix, [own = "", ...sequel]: string[]) {
  const [lines, written] = [prose(paragraph).split("\n"), own.split("\n")];
  const starts = startsIn(paragraph, prefix);
  for (const [nth, start] of starts.entries()) {
    const end = starts[nth + 1];
    const text = lines.slice(start, end).join("\n");
    // Where markup spans lines, it is not known which are whose.
    const source = written.length === lines.length ? written.slice(start, end).join("\n") : own;
    yield {
      id: leadingId(text, prefix)?.id ?? "",
      text,
      source: [source, ...(end === undefined ? sequel : [])].join("\n\n"),
      line: lineOf(paragraph) + start,
      form: paragraph.type,
    };
  }
}

/** The requirements that a criterion names. */
export function provedBy({ text }: NumberedEntry, requirements: ReadonlySet<string>): string[] {
  return mentions(text, "REQ", (id) => requirements.has(id));
}

export const idsOf = (entries: readonly NumberedEntry[]) => new Set(entries.map(({ id }) => id));

function firstWords(node: Nodes): string {
  return prose(node, ({ type }) => type === "list");
}
