/** A node of a syntax tree, in the words of its tree-sitter grammar. Offsets index the text. */
export interface Syntax {
  readonly type: string;
  /** What it is to its parent, such as "name" or "body". */
  readonly field: string | undefined;
  /** False for keywords and punctuation. */
  readonly isNamed: boolean;
  readonly start: number;
  readonly end: number;
  readonly line: number;
  readonly text: string;
  readonly parent: Syntax | undefined;
  readonly children: readonly Syntax[];
}

export const childOf = (node: Syntax | undefined, field: string): Syntax | undefined =>
  node?.children.find((child) => child.field === field);

export const namedIn = (node: Syntax | undefined): Syntax[] =>
  node?.children.filter(({ isNamed, type }) => isNamed && !type.endsWith("comment")) ?? [];

/** Nearest first. */
export function ancestorsOf({ parent }: Syntax): Syntax[] {
  return parent ? [parent, ...ancestorsOf(parent)] : [];
}

/** In the order of the text. What lies within a node that `stopsAt` is left out. */
export function nodesIn(root: Syntax, stopsAt: (node: Syntax) => boolean = () => false): Syntax[] {
  const [found, ahead]: [Syntax[], Syntax[]] = [[], [root]];
  for (let node = ahead.pop(); node; node = ahead.pop()) {
    found.push(node);
    if (!stopsAt(node)) for (const child of node.children.toReversed()) ahead.push(child);
  }
  return found;
}

/** The siblings right before a node for which `holds` is true, nearest last. */
export function leadingUpTo(node: Syntax, holds: (sibling: Syntax) => boolean): Syntax[] {
  const before = node.parent?.children.slice(0, node.parent.children.indexOf(node)) ?? [];
  return before.slice(before.findLastIndex((sibling) => !holds(sibling)) + 1);
}

export interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** The edits must not overlap. */
export function edited(text: string, edits: readonly Edit[]): string {
  return edits
    .toSorted((one, other) => other.start - one.start)
    .reduce((result, edit) => result.slice(0, edit.start) + edit.text + result.slice(edit.end), text);
}
