// What is left of a document without its layout. Like fences.ts it reads by lines, because the hook has a deadline.
import { withPlainLines } from "../core/text.ts";
import { mapLines } from "./fences.ts";

const QUOTES = /^(?: {0,3}> ?)+/;
const ITEM = /^([-*+]|\d{1,9}[.)])(?: +|$)/;
const RULE = /^([-*_])(?: *\1){2,}$/;
const FENCE = /^(?:`{3,}|~{3,}) */;
const TABLE_RULE = /^(?=.*\|)\|? *:?-+:? *(?:\| *:?-+:? *)*\|?$/;
const FRONT_MATTER = /^---\n(?=[\w-]+:)[\s\S]*?\n---(?=\n|$)/;
const CODE_SPAN = /((?<![`\\])(?:`[^`]+`|``(?:[^`]|`(?!`))+``)(?!`))/;
const EMPHASES = [
  { opens: /(?<![\p{L}\p{N}])_(?=_\S)/gu, closes: /(?<=\S)__(?![\p{L}\p{N}])/gu, stars: "**" },
  { opens: /(?<![\p{L}\p{N}])_(?=\S)/gu, closes: /(?<=\S)_(?![\p{L}\p{N}])/gu, stars: "*" },
];
// One character at most, so that no instruction fits into a box.
const BOX = /^([ \t>]*(?:(?:[-*+]|\d+[.)])[ \t]+)+)\\?\[ {0,3}(?:\\?([^\s\]])\uFE0F?)? {0,3}\\?\](?=\s|$)/u;

/** The text with every task's box empty. In a code block, a mark is content. */
export function withoutProgress(text: string): string {
  return mapLines(withPlainLines(text), (line, isCode) => (isCode ? line : line.replace(BOX, "$1[ ]")));
}

/** Whether each task is ticked, in order. */
export function ticksIn(text: string): boolean[] {
  return mapLines(withPlainLines(text), (line, isCode) => (isCode ? "" : line))
    .split("\n")
    .map((line) => BOX.exec(line))
    .flatMap((box) => (box ? [/^[x✓✔✅]$/iu.test(box[2] ?? "")] : []));
}

interface Block {
  /** Its quotation marks, its depth in a list and its bullet. */
  readonly lead: string;
  kind: "paragraph" | "heading" | "row" | "verbatim";
  text: string;
}

interface OpenItem {
  /** The column where its text starts. */
  readonly column: number;
  readonly number: number | undefined;
}

interface Reading {
  readonly blocks: Block[];
  readonly items: OpenItem[];
  /** The paragraph or table row that the next line may continue. */
  last: Block | undefined;
}

/**
 * Markdown in one fixed style, a block to a line. Two texts give the same result when they differ only in task marks,
 * wrapping, blank lines, bullets, numbering, the spelling of emphasis and headings, escapes and the padding of tables.
 * Approvals are signed over it, so what it gives for a text must never change.
 */
export function meaningOf(raw: string): string {
  const text = withoutProgress(raw);
  const front = FRONT_MATTER.exec(text)?.[0] ?? "";
  const reading: Reading = { blocks: [], items: [], last: undefined };
  let fence: { readonly mark: string; readonly column: number } | undefined;

  for (const line of text.slice(front.length).split("\n")) {
    if (!fence) {
      fence = readLine(line.trimEnd(), reading);
      continue;
    }
    const bare = line.replace(QUOTES, "").trim();
    const closes = bare.startsWith(fence.mark) && /^(`+|~+)$/.test(bare);
    const code = line.slice(Math.min(fence.column, line.search(/[^ >]|$/))).trimEnd();
    reading.blocks.push({ lead: "", kind: "verbatim", text: closes ? "```" : `  ${code}` });
    if (closes) fence = undefined;
  }
  const lines = reading.blocks.map((block) => block.lead + styled(block));
  return `${[...(front ? [front] : []), ...lines].join("\n")}\n`;
}

/** Gives the fence that the line opens, if it opens one. */
function readLine(line: string, reading: Reading): { mark: string; column: number } | undefined {
  const { blocks, items, last } = reading;
  const quotes = QUOTES.exec(line)?.[0] ?? "";
  const unquoted = line.slice(quotes.length).replace(/^[ \t]+/, (space) => space.replaceAll("\t", "    "));
  const body = unquoted.trimStart();
  const column = unquoted.length - body.length;
  const quoted = "> ".repeat(quotes.split(">").length - 1);
  reading.last = undefined;
  if (body === "" || continues(last, body, quoted, reading)) return undefined;

  let sibling: OpenItem | undefined;
  while (column < (items.at(-1)?.column ?? 0)) sibling = items.pop();
  const lead = quoted + "  ".repeat(items.length);
  const beyond = column - (items.at(-1)?.column ?? 0);
  if (beyond >= 4 && !last && !FENCE.test(body)) {
    blocks.push({ lead, kind: "verbatim", text: " ".repeat(beyond) + body });
    return undefined;
  }

  const { marker, bullet } = openItem(body, column, sibling, items);
  const rest = body.slice(marker.length);
  const block = blockOf(lead + bullet, rest);
  blocks.push(block);
  if (block.kind === "paragraph") reading.last = block;
  const mark = block.kind === "verbatim" && FENCE.exec(rest)?.[0].trim();
  return mark ? { mark, column: line.length - rest.length } : undefined;
}

/** Only a list's first number counts, as when it is rendered. Both results are empty for a line that is no item. */
function openItem(
  body: string,
  column: number,
  sibling: OpenItem | undefined,
  items: OpenItem[],
): { marker: string; bullet: string } {
  const [marker, sign = ""] = (!RULE.test(body) && ITEM.exec(body)) || [];
  if (!marker) return { marker: "", bullet: "" };
  const written = /\d/.test(sign) ? Number.parseInt(sign, 10) : undefined;
  const number = written !== undefined && sibling?.number !== undefined ? sibling.number + 1 : written;
  items.push({ column: column + Math.max(marker.length, sign.length + 1), number });
  return { marker, bullet: number === undefined ? "- " : `${number}. ` };
}

const opensFence = (text: string) => /^(`{3,}[^`]*|~{3,}.*)$/.test(text);
const isHeading = (text: string) => /^#{1,6}(?: |$)/.test(text);

function blockOf(lead: string, text: string): Block {
  if (opensFence(text)) return { lead, kind: "verbatim", text: text.replace(FENCE, "```") };
  if (RULE.test(text)) return { lead, kind: "verbatim", text: "---" };
  if (isHeading(text)) return { lead, kind: "heading", text: text.replace(/ #+$/, "") };
  return { lead, kind: "paragraph", text };
}

/** Takes a line that belongs to the paragraph or the table before it. */
function continues(last: Block | undefined, body: string, quoted: string, reading: Reading): boolean {
  if (!last?.lead.startsWith(quoted)) return false;
  if (last.kind === "paragraph" && reading.items.length === 0 && /^(=+|-+)$/.test(body)) {
    Object.assign(last, { kind: "heading", text: `${body.startsWith("=") ? "#" : "##"} ${last.text}` });
    return true;
  }
  if (ITEM.test(body) || RULE.test(body) || opensFence(body) || isHeading(body)) return false;
  if (TABLE_RULE.test(body)) last.kind = "row";
  if (last.kind === "row" || (body.startsWith("|") && !last.text.startsWith("|"))) {
    const text = TABLE_RULE.test(body) ? body.replace(/-+/g, "-") : body;
    reading.last = { lead: last.lead, kind: last.kind, text };
    reading.blocks.push(reading.last);
  } else {
    last.text += ` ${body}`;
    reading.last = last;
  }
  return true;
}

function styled({ kind, text }: Block): string {
  if (kind === "verbatim") return text;
  const cells = kind === "row" ? text.replace(/^\||(?<!\\)\|$/g, "").split(/(?<!\\)\|/) : undefined;
  return cells ? `| ${cells.map(inline).join(" | ")} |` : inline(text);
}

/** Code spans keep their text. They are set aside meanwhile, since emphasis may reach across one. */
function inline(text: string): string {
  const parts = text.replaceAll("\0", "\uFFFD").split(CODE_SPAN);
  const spans = parts.filter((_, index) => index % 2 === 1).values();
  const words = parts
    .filter((_, index) => index % 2 === 0)
    .join("\0")
    .replace(/[ \t]+/g, " ")
    .replace(/\\([\\*_#[\]<>+\-!~&$()])/g, "$1");
  return EMPHASES.reduce(withStars, words)
    .trim()
    .replaceAll("\0", () => (spans.next().value ?? "").replace(/^(`+) ([^`].*[^`]|[^`]) \1$/, "$1$2$1"));
}

/** Each closing mark is looked for once, however many opening marks stand before it. */
function withStars(text: string, { opens, closes, stars }: (typeof EMPHASES)[number]): string {
  if (!text.includes("_")) return text;
  let [result, done, end] = ["", 0, 0];
  for (const { index } of text.matchAll(opens)) {
    if (index < done) continue;
    const start = index + stars.length;
    if (end <= start) {
      closes.lastIndex = start + 1;
      end = closes.exec(text)?.index ?? Number.POSITIVE_INFINITY;
    }
    // A character takes two units at most.
    if (end - start > 1000 || !/^.{1,500}$/u.test(text.slice(start, end))) continue;
    result += text.slice(done, index) + stars + text.slice(start, end) + stars;
    done = end + stars.length;
  }
  return result + text.slice(done);
}
