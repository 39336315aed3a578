import { sha256 } from "../core/sha256.ts";
import { withPlainLines } from "../core/text.ts";
import { mapLines } from "./fences.ts";

const TICK = /^([ \t>]*(?:(?:[-*+]|\d+[.)])[ \t]+)+)\[[xX]\](?=\s|$)/;

/** The digest of named documents. It ignores line endings, a byte-order mark and ticks in task boxes. */
export function digestOf(documents: ReadonlyMap<string, string>): string {
  const names = [...documents.keys()].sort();
  return sha256(JSON.stringify(names.map((name) => [name, canonical(name, documents.get(name) ?? "")])));
}

/** The text that a digest is taken of. In a code block, a tick is content. */
function canonical(name: string, raw: string): string {
  const text = withPlainLines(raw);
  return /\.md$/i.test(name)
    ? mapLines(text, (line, isCode) => (isCode ? line : line.replace(TICK, "$1[ ]")))
    : text;
}
