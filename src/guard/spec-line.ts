import { posix } from "node:path";
import { folded, withPlainLines } from "../core/text.ts";
import { COMMENT, unfencedLines } from "../markdown/lines.ts";
import { idIn, idMeant, type Layout, ownerOfPlan, pathOf } from "./layout.ts";

type Spec =
  | { readonly is: "missing" }
  /** It names no change of this layout. */
  | { readonly is: "legacy"; readonly value: string }
  /** `name` is that of a folder within the archive. */
  | { readonly is: "archived"; readonly name: string }
  | { readonly is: "changes"; readonly ids: readonly string[] };

const LABEL =
  /(\*\*|__)Spec(?:[ \u00A0]reference)?[ \t\u00A0]*(?:[:：][ \t\u00A0]*\1|\1[ \t\u00A0]*[:：]|[:：])/gi;
// Tried only where there is no such label, and only before a path.
const NEAR_LABEL = /^[ \t>#*_+-]{0,12}Spec(?:s|ification)?[*_ ]{0,4}[:：—–-][*_]{0,2}(?= *\S*\/)/gim;
// A value wraps until a blank line, a heading or the next label.
const VALUE_END = /\n[ \t>]*(\n|#|([-*+] +)?\*\*|[A-Z][\w ]{0,20}: )|\*\*[^*\n`/]{1,40}(:\*\*|\*\*:)/;
const PATH = /[\p{L}\p{M}\p{N}_./{},-]+/gu;
const VALUE_LENGTH = 2000;

/** Which changes a plan belongs to: that of its folder, and those on its first Spec line. `existing` are the ids to expect. */
export function specOf(plan: string, text: string, layout: Layout, existing: readonly string[]): Spec {
  const archiveFolder = layout.archive && ownerOfPlan(layout, plan, layout.archive);
  if (archiveFolder) return { is: "archived", name: archiveFolder };

  const value = specValue(withPlainLines(text));
  const paths = pathsIn(value ?? "", plan);
  // Within a package, people write paths from the package.
  const within = (template: string) =>
    paths.flatMap((path) => idsWithin(template.slice(layout.base.length), path));
  const byPath = within(layout.change).filter(
    (id) => `${posix.dirname(layout.change)}/${id}` !== layout.archive,
  );
  const named = [...byPath, ...spacedIds(value ?? "", layout, existing)];
  const archived = layout.archive && within(`${layout.archive}/{id}`)[0];
  const onLine = named.length > 0 || archived ? existingAmong(named, existing) : bareIds(value, existing);

  const ids = [...new Set([ownerOfPlan(layout, plan) ?? [], onLine].flat())];
  if (ids.length > 0) return { is: "changes", ids };
  if (archived) return { is: "archived", name: archived };
  return value === undefined ? { is: "missing" } : { is: "legacy", value };
}

/** The paths on a plan's Spec line. */
export function specPaths(plan: string, text: string): string[] {
  return pathsIn(specValue(withPlainLines(text)) ?? "", plan);
}

/** The ids that exist, if any does. Chinese and Japanese prose follows a path with no space between. */
function existingAmong(ids: readonly string[], existing: readonly string[]): readonly string[] {
  const found = ids.flatMap(
    (id) =>
      idMeant(id, existing) ??
      idMeant(id.replace(/[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}].*/u, ""), existing) ??
      [],
  );
  return found.length > 0 ? found : ids;
}

/** A space ends a path in prose, so an id that holds one is found only by looking for it. */
function spacedIds(value: string, layout: Layout, existing: readonly string[]): string[] {
  const text = folded(value).replaceAll("%20", " ");
  return existing.filter((id) => id.includes(" ") && text.includes(folded(pathOf(layout.change, id))));
}

/** A link's label, or the whole value, may be the bare id. */
function bareIds(value: string | undefined, existing: readonly string[]): string[] {
  if (value === undefined) return [];
  const quoted = Array.from(
    value.matchAll(/\[([^[\]`]+)\]|`([^`]+)`/g),
    ([, label, code]) => label ?? code ?? "",
  );
  return [value, ...quoted].flatMap((word) => idMeant(word, existing) ?? []);
}

function specValue(source: string): string | undefined {
  // Not visibleLines: the blank lines that it leaves of a comment would end the value.
  const text = unfencedLines(source).join("\n").replace(COMMENT, "");
  return valueAfter(LABEL, text) ?? valueAfter(NEAR_LABEL, text);
}

function valueAfter(labels: RegExp, text: string): string | undefined {
  for (const label of text.matchAll(labels)) {
    const before = text.slice(Math.max(0, label.index - VALUE_LENGTH), label.index);
    const isInCodeSpan = before.slice(before.lastIndexOf("\n") + 1).split(/`+/).length % 2 === 0;
    if (isInCodeSpan) continue;
    const start = label.index + label[0].length;
    // Paths may be listed below the label.
    const rest = text.slice(start, start + VALUE_LENGTH).replace(/^\s*\n(?=[ \t]*([-*+] +)?[^\s*#])/, "");
    return rest.slice(0, VALUE_END.exec(rest)?.index).trim();
  }
  return undefined;
}

function pathsIn(value: string, plan: string): string[] {
  // A backslash is Windows's separator, or Markdown's escape.
  const words =
    value
      .replace(/\\(?=[a-z\d])/gi, "/")
      .replaceAll("\\", "")
      .match(PATH) ?? [];
  return words
    .flatMap(expanded)
    .map((word) => (word.startsWith(".") ? posix.join(posix.dirname(plan), word) : posix.normalize(word)));
}

/** `a/{b,c}.md` is two paths, and `a,b` two words. Emphasis and a closing full stop are no part of either. */
function expanded(word: string): string[] {
  const [, before, choices, after] = /^([^{}]*)\{([^{}]*)\}([^{}]*)/.exec(word) ?? [];
  const words =
    choices === undefined ? [word] : choices.split(",").map((choice) => `${before}${choice}${after}`);
  return words
    .flatMap((each) => each.split(/[,{}]/))
    .map((each) => each.replace(/^_+|(?<=[^./])[._]+$/g, ""))
    .filter(Boolean);
}

/** The ids in a path that is the template's or lies below it, after any prefix. */
function idsWithin(template: string, path: string): string[] {
  const [segments, length] = [path.split("/"), template.split("/").length];
  return segments.flatMap(
    (_, start) => idIn(template, segments.slice(start, start + length).join("/")) ?? [],
  );
}
