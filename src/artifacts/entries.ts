import type { Nodes } from "mdast";
import { type Document, descendants, lineOf, prose, sections } from "../markdown/document.ts";

/** A numbered statement in a document: a requirement (REQ-n) or an acceptance criterion (AC-n). */
export interface NumberedEntry {
  readonly id: string;
  readonly text: string;
  /** Its code blocks, which `text` leaves out. */
  readonly examples: readonly string[];
  readonly line: number;
}

export type Prefix = "REQ" | "AC";

const idPattern = (prefix: Prefix) =>
  `\\b${prefix}\\p{Pd}((?:[a-z]{1,5}-)?\\d+(?:\\.\\d+)*[a-z]?)(?![a-z\\d])`;

/** Every id in the text, in the one spelling that ids are compared in: `req-01` is `REQ-1`. */
export function mentions(text: string, prefix: Prefix): string[] {
  const found = Array.from(text.matchAll(new RegExp(idPattern(prefix), "giu")), ([, number = ""]) => number);
  return [...new Set(found.map((number) => `${prefix}-${number.toUpperCase().replace(/\b0+(?=\d)/g, "")}`))];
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
    if (forms.has(`${form} ${entry.id}`) && (form === "heading" || form === "listItem")) repeated.push(entry);
    forms.add(`${form} ${entry.id}`);
    const first = entries.get(entry.id);
    entries.set(
      entry.id,
      first
        ? { ...first, text: `${first.text}\n${entry.text}`, examples: [...first.examples, ...entry.examples] }
        : entry,
    );
  }
  return { entries: [...entries.values()], repeated };
}

function* statements(document: Document, prefix: Prefix): Generator<NumberedEntry & { form: Nodes["type"] }> {
  const leading = new RegExp(`^[\\[(]?${idPattern(prefix)}`, "iu");
  const opensEntry = (node: Nodes) =>
    ["heading", "listItem", "tableRow"].includes(node.type) && leading.test(firstWords(node));
  const bodies = new Map(sections(document).map(({ heading, body }) => [heading, body]));
  const paragraphs = new Set<Nodes>(document.tree.children.filter(({ type }) => type === "paragraph"));

  for (const node of descendants(document.tree)) {
    if (paragraphs.has(node)) yield* lineStatements(node, prefix, leading);
    if (!opensEntry(node)) continue;
    const body = bodies.get(node) ?? [];
    const next = body.findIndex(opensEntry);
    const parts = [node, ...(next < 0 ? body : body.slice(0, next))];
    const text = parts.map((part) => prose(part, opensEntry)).join("\n");
    const examples = parts
      .flatMap((part) => [...descendants(part, opensEntry)])
      .flatMap((each) => (each.type === "code" ? each.value : []));
    yield { id: mentions(text, prefix)[0] ?? "", text, examples, line: lineOf(node), form: node.type };
  }
}

// Lines with no blank line between them are one paragraph to Markdown, and one statement each to their author.
function* lineStatements(paragraph: Nodes, prefix: Prefix, leading: RegExp) {
  const lines = prose(paragraph).split("\n");
  const starts = lines.flatMap((line, index) => (leading.test(line) ? [index] : []));
  for (const [nth, start] of starts.entries()) {
    const text = lines.slice(start, starts[nth + 1]).join("\n");
    yield {
      id: mentions(text, prefix)[0] ?? "",
      text,
      examples: [],
      line: lineOf(paragraph) + start,
      form: paragraph.type,
    };
  }
}

function firstWords(node: Nodes): string {
  return prose(node, ({ type }) => type === "list");
}
