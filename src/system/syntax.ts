import { Language, Parser, type TreeCursor } from "web-tree-sitter";
import type { Syntax } from "../core/syntax.ts";
import { packagePath } from "./package.ts";

// Our own walks recurse, and no code that people wrote is nested deeper.
const DEEPEST = 400;

const grammars = new Map<string, Promise<Language>>();
let started: Promise<void> | undefined;

/** Undefined for a text that is nested too deep. A fault of syntax is a node like any other. */
export async function parse(grammar: string, text: string): Promise<Syntax | undefined> {
  started ??= Parser.init({ locateFile: (name: string) => packagePath("dist/grammars", name) });
  await started;
  const loading =
    grammars.get(grammar) ?? Language.load(packagePath("dist/grammars", `tree-sitter-${grammar}.wasm`));
  grammars.set(grammar, loading);

  const parser = new Parser().setLanguage(await loading);
  const tree = parser.parse(text);
  const cursor = tree?.walk();
  try {
    return cursor && copyOf(cursor, text, undefined, 0);
  } finally {
    for (const held of [cursor, tree, parser]) held?.delete();
  }
}

function copyOf(
  cursor: TreeCursor,
  text: string,
  parent: Syntax | undefined,
  depth: number,
): Syntax | undefined {
  if (depth > DEEPEST) return undefined;
  const { nodeType: type, nodeIsNamed: isNamed, startIndex: start, endIndex: end } = cursor;
  const children: Syntax[] = [];
  const field = cursor.currentFieldName ?? undefined;
  const node = {
    type,
    field,
    isNamed,
    start,
    end,
    line: cursor.startPosition.row + 1,
    text: text.slice(start, end),
    parent,
    children,
  };
  if (!cursor.gotoFirstChild()) return node;
  do {
    const child = copyOf(cursor, text, node, depth + 1);
    if (!child) return undefined;
    children.push(child);
  } while (cursor.gotoNextSibling());
  cursor.gotoParent();
  return node;
}
