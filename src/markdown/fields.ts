import { Lexer, LineCounter, Parser, parse, YAMLError } from "yaml";
import { type Fact, present, unreadable } from "../core/fact.ts";
import { isFields } from "../core/json.ts";
import { folded, withPlainSpaces } from "../core/text.ts";

/** A YAML mapping whose keys are in lower case, with accents composed (NFC), and whose scalars are all strings. */
export type YamlFields = ReadonlyMap<string, unknown>;

// The library recurses once for each level, and Node can abort, past any catch, when that exhausts the stack.
const MAX_NESTING = 100;
// It compares each key of a mapping with every other, and makes an Error for each fault. A test case has about 30.
const MAX_TOKENS = 50_000;

// YAML takes a no-break space for a letter, so one in these places would move a key or join it to its value.
const SPACING = /^[\p{Zs}-]+|[:,]\p{Zs}/gmu;

export function parseFields(written: string): Fact<YamlFields> {
  const yaml = written.replace(SPACING, withPlainSpaces);
  const excess = excessIn(yaml);
  if (excess) return unreadable(excess);
  const lineCounter = new LineCounter();
  let parsed: unknown;
  try {
    // The failsafe schema keeps an id such as 007 or 1e3 as it was written.
    // With prettyErrors, the library would copy out a line for each fault, and one long line can have thousands.
    parsed = parse(yaml, { schema: "failsafe", logLevel: "error", prettyErrors: false, lineCounter });
  } catch (error) {
    const place = error instanceof YAMLError && lineCounter.linePos(error.pos[0]);
    const fault = (error as Error).message.replace(/; please use.*/s, "");
    return unreadable(
      `its YAML is broken: ${fault}${place ? ` at line ${place.line}, column ${place.col}` : ""}`,
    );
  }
  const twice = repeatedKey(parsed);
  if (twice !== undefined) return unreadable(`its YAML has the key \`${twice}\` twice`);
  const fields = asFields(parsed);
  return fields ? present(fields) : unreadable("its YAML is not a set of `key: value` lines");
}

/** To YAML, `Verdict` and `verdict` are two keys. It looks as deep as we read, which is the keys of a test case. */
function repeatedKey(value: unknown, depth = 3): string | undefined {
  if (depth === 0 || typeof value !== "object" || value === null) return undefined;
  const seen = new Set<string>();
  for (const [written, member] of Object.entries(value)) {
    const key = keyOf(written);
    const repeated = seen.has(key) ? key : repeatedKey(member, depth - 1);
    if (repeated !== undefined) return repeated;
    seen.add(key);
  }
  return undefined;
}

const keyOf = (written: string) => folded(withPlainSpaces(written).trim());

/** Runs only the library's first stage, which does not recurse, and stops at the first limit that is passed. */
function excessIn(yaml: string): string | undefined {
  const parser = new Parser();
  let tokens = 0;
  for (const lexeme of new Lexer().lex(yaml)) {
    Array.from(parser.next(lexeme));
    if (parser.stack.length > MAX_NESTING) return `its YAML is nested more than ${MAX_NESTING} deep`;
    if (++tokens > MAX_TOKENS) return `its YAML has more than ${MAX_TOKENS} tokens`;
  }
  return undefined;
}

export function asFields(value: unknown): YamlFields | undefined {
  if (!isFields(value)) return undefined;
  return new Map(Object.entries(value).map(([key, member]) => [keyOf(key), member]));
}

/** The empty string for a key that is missing or holds a list or a mapping. */
export function textField(fields: YamlFields, key: string): string {
  const value = fields.get(key);
  return typeof value === "string" ? value.trim() : "";
}

/** For keys that take one of a few words, which people write in any case, with spaces, underscores or dashes. */
export function wordField(fields: YamlFields, key: string): string {
  return textField(fields, key)
    .toLowerCase()
    .replace(/[\s_\p{Pd}]/gu, "-");
}
