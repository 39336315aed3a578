export interface FrontMatter {
  /** What stands between the two `---` lines, unparsed. */
  readonly yaml: string;
  /** The offsets of its first dash and of the end of its last line. */
  readonly start: number;
  readonly end: number;
  /** The numbers of the two `---` lines. */
  readonly firstLine: number;
  readonly lastLine: number;
}

const BLANK_OR_COMMENT = /\s+|<!--.*?-->/gsy;
const BLOCK = /^---[ \t\u00A0]*\r?\n(?:(.*?)\r?\n)??---[ \t\u00A0]*(?=\r?\n|$)/s;
const QUOTED = /^(?:"((?:[^"\\]|\\.)*)"|'((?:[^']|'')*)')/;

/** Blank lines and comments, such as a licence, may stand above it. */
export function findFrontMatter(text: string): FrontMatter | undefined {
  const above = text.match(BLANK_OR_COMMENT)?.join("") ?? "";
  const [block, yaml = ""] = BLOCK.exec(text.slice(above.length)) ?? [];
  if (block === undefined) return undefined;
  const firstLine = above.split("\n").length;
  const lastLine = firstLine + block.split("\n").length - 1;
  return { yaml, start: above.length, end: above.length + block.length, firstLine, lastLine };
}

/**
 * The rest of a key's line, and the lines below that belong to it. What a model writes is often not valid YAML as a
 * whole, and one bad line must not hide the other keys. Where it has to be valid, `parseFields` reads it.
 */
function linesOf(text: string | undefined, key: string): string[] {
  const yaml = findFrontMatter(text ?? "")?.yaml ?? "";
  const find = (flags: string) => new RegExp(`^${key}[ \\t]*:(.*(?:\\r?\\n[ \\t-].*)*)`, flags).exec(yaml);
  return (find("m") ?? find("im"))?.[1]?.split(/\r?\n/) ?? [];
}

function scalar(written: string): string {
  const [, double, single] = QUOTED.exec(written.trim()) ?? [];
  const [plain = ""] = ` ${written}`.split(/\s#/, 1);
  return double?.replace(/\\(["\\])/g, "$1") ?? single?.replaceAll("''", "'") ?? plain.trim();
}

/** The empty string when the key is missing or has no value on its line. */
export function frontMatterText(text: string | undefined, key: string): string {
  return scalar(linesOf(text, key)[0] ?? "");
}

export function frontMatterList(text: string | undefined, key: string): string[] {
  const lines = linesOf(text, key);
  const inBrackets = /^\s*\[(.*)\]/.exec(lines.join(" "))?.[1];
  const items =
    inBrackets?.match(/\s*(?:"[^"]*"|'[^']*'|[^,]+)/g) ??
    lines.flatMap((line) => /^\s*- (.*)/.exec(line)?.[1] ?? []);
  return items.map(scalar).filter(Boolean);
}
