import type { Edit, Syntax } from "../../core/syntax.ts";

/** What a function is made to do in place of its work. */
export type Sabotage = "return" | "throw";

/** All that proof knows of one programming language. */
export interface Language {
  /** The tree-sitter grammar for a path, if the file is in this language. */
  grammarFor(path: string): string | undefined;
  /** Undefined unless the node is a function with a body. Empty for one without a name. */
  functionName(node: Syntax): string | undefined;
  /** The name of a class or the like, which goes before those of its functions. */
  ownerName(node: Syntax): string | undefined;
  /** Whether it has no effect when the code runs, as a type has none. */
  isInert(node: Syntax): boolean;
  /** Undefined unless the node defines a test. */
  testTitle(node: Syntax): string | undefined;
  /** What is checked, if the node is an assertion: without its message, where that can be told. */
  asserted(node: Syntax): readonly Syntax[] | undefined;
  /** Whether a failed assertion within it would be caught. */
  swallows?(node: Syntax): boolean;
  /** The nodes of a block of tests at the top of a source file, if this node is one. */
  inlineTests?(node: Syntax): readonly Syntax[] | undefined;
  /** A function's documentation, where a runner takes examples from that. */
  documentation?(fn: Syntax): readonly Syntax[];
  /** The body stays, since a variable that is left unused may fail the build, and that is no test noticing. */
  sabotage(fn: Syntax, how: Sabotage, path: string): Edit[];
}

export const insertion = (at: number, text: string): Edit => ({ start: at, end: at, text });
