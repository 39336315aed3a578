// Edits a host's JSON settings as text, so that the user's order, layout and comments stay as they are.
// The library is imported by its ES module: its default entry requires files in a way that cannot be bundled.
import { isDeepStrictEqual } from "node:util";
import {
  applyEdits,
  type FormattingOptions,
  findNodeAtLocation,
  format,
  type JSONPath,
  modify,
  type Node,
  parseTree,
  stripComments,
} from "jsonc-parser/lib/esm/main.js";
import { fingerprint, ourEntries, statusLineOwner } from "../../agents/hook-settings.ts";
import type { HookSettings, Registration } from "../../agents/set-up.ts";
import { type Fields, fieldsOf, jsonIn } from "../../core/json.ts";

export function hasExactly(settings: Fields | undefined, entries: readonly Registration[]): boolean {
  return isDeepStrictEqual(ourEntries(settings).map(fingerprint).sort(), entries.map(fingerprint).sort());
}

/** With our entries after the user's own, in place of any older ones of ours. */
export function withEntries(text: string, { parse, entries }: HookSettings): string {
  if (hasExactly(parse(text), entries)) return text;
  const start = withoutEntries(text, parse);
  return entries.reduce(
    (merged, { event, group, handler }) =>
      inserted(merged, ["hooks", event, -1], group ? { ...group, hooks: [handler] } : handler, styleOf(text)),
    start.trim() === "" ? "{}\n" : start,
  );
}

/** With the format's version, where the host wants one and the file has none. */
export function withVersion(text: string, { parse, version }: HookSettings): string {
  if (version === undefined || parse(text)?.version !== undefined) return text;
  return inserted(text.trim() === "" ? "{}\n" : text, ["version"], version, styleOf(text));
}

/** Empty for a file that holds nothing but the format's version. */
export function withoutLoneVersion(text: string, { version }: HookSettings): string {
  return isDeepStrictEqual(jsonIn(text), { version }) ? "" : text;
}

/** With our status line, or without it where the settings call for none. One of the user's stays in either case. */
export function withStatusLine(text: string, { parse, statusLine }: HookSettings): string {
  const settings = parse(text);
  if (statusLineOwner(settings) === "user") return text;
  if (fieldsOf(settings?.statusLine).command === statusLine?.command) return text;
  // What the user has added to ours, such as a refreshInterval, outlasts a new command.
  if (statusLine && settings?.statusLine)
    return applyEdits(text, modify(text, ["statusLine", "command"], statusLine.command, {}));
  return statusLine
    ? inserted(text, ["statusLine"], statusLine, styleOf(text))
    : withoutStatusLine(text, parse);
}

export function withoutStatusLine(text: string, parse: HookSettings["parse"]): string {
  const tree = statusLineOwner(parse(text)) === "us" ? parseTree(text) : undefined;
  const ours = tree && findNodeAtLocation(tree, ["statusLine"]);
  return ours ? cut(text, ours) : text;
}

export function styleOf(text: string): FormattingOptions {
  return { tabSize: /^ +(?=")/m.exec(text)?.[0].length ?? 2, insertSpaces: !/^\t/m.test(text) };
}

function inserted(text: string, path: JSONPath, value: Fields | number, style: FormattingOptions): string {
  // `modify` can format too, but it would lay out the user's neighbouring line anew.
  const edits = modify(text, path, value, {});
  return edits.reduce((before, edit) => {
    const after = applyEdits(before, [edit]);
    const isFirst = !edit.content.startsWith(",");
    const range = {
      offset: edit.offset - Number(isFirst),
      length: edit.content.length + 2 * Number(isFirst),
    };
    return applyEdits(after, format(after, range, style));
  }, text);
}

/** Also without the lists and objects that held nothing else. Empty when nothing at all is left. */
export function withoutEntries(text: string, parse: HookSettings["parse"]): string {
  const [entry] = ourEntries(parse(text));
  const tree = parseTree(text);
  if (!entry || !tree) return text;
  const group = findNodeAtLocation(tree, ["hooks", entry.event, entry.groupIndex]);
  const handlers = group && findNodeAtLocation(group, ["hooks"])?.children;
  const ours = !entry.group || handlers?.length === 1 ? group : handlers?.[entry.index];
  return ours ? withoutEntries(cut(text, ours), parse) : text;
}

/** Not by `modify`, which can leave invalid JSON when it removes the last item of a list on one line. */
function cut(text: string, node: Node): string {
  const { parent } = node;
  if (!parent)
    return stripComments(text) === text ? "" : `${text.slice(0, node.offset)}{}${text.slice(end(node))}`;
  const siblings = parent.children ?? [];
  if (parent.type === "property" || siblings.length === 1) return cut(text, parent);

  const place = siblings.indexOf(node);
  const [previous, next] = [siblings[place - 1], siblings[place + 1]];
  const [from, to] = previous ? [end(previous), end(node)] : [node.offset, next?.offset];
  const gap = previous ? text.slice(from, node.offset) : text.slice(end(node), to);
  const comma = stripComments(gap, " ").indexOf(",");
  const comments = gap.slice(0, comma) + gap.slice(comma + 1);
  return text.slice(0, from) + (comments.trim() && comments) + text.slice(to);
}

const end = ({ offset, length }: Node) => offset + length;
