// What a test checks, read from its syntax tree.
import { childOf, leadingUpTo, nodesIn, type Syntax } from "../core/syntax.ts";
import { oneLine } from "../core/text.ts";
import { essenceOf, isLiteral, literalOf } from "./essence.ts";
import type { Language } from "./languages/language.ts";

export interface Assertion {
  readonly text: string;
  readonly line: number;
  readonly essence: string;
  readonly literals: readonly string[];
  /** How many variables and functions it speaks of. */
  readonly names: number;
  /** Whether many values would satisfy it, as with a bound. */
  readonly isLoose: boolean;
}

const VOCABULARY = /assert|^(expect|self|t|require)$/i;
const LOOSE_WORD =
  /greater|less(than|equal)?$|above|below|least|most|truthy|bedefined|closeto|approx|contain|instanceof|matchobject|^not($|_?(strict|deep)*equal)|^assert_?(ne|not|in$)/i;
const LOOSE_OPERATOR = /^([<>]=?|\|\||or|in)$/;
const EARLY_RETURN = /^\{?\s*return;?\s*\}?$/;

/** Code that cannot run or need not, or whose failure is caught. */
export function isDead(node: Syntax, language: Language): boolean {
  const isSwitchedOff =
    node.field === "consequence" && /^\(?(false|0)\)?$/i.test(childOf(node.parent, "condition")?.text ?? "");
  const isStatement = /statement$/.test(node.type) && node.parent?.parent !== undefined;
  const follows = isStatement && leadingUpTo(node, () => true).some(leaves);
  return isSwitchedOff || follows || language.swallows?.(node) === true;
}

const leaves = (node: Syntax) =>
  node.type === "return_statement" ||
  (node.type === "if_statement" && EARLY_RETURN.test(childOf(node, "consequence")?.text ?? ""));

/** Only those that can fail. */
export function assertionsIn(code: Syntax, language: Language): Assertion[] {
  const nodes = nodesIn(code, (node) => isDead(node, language) || language.asserted(node) !== undefined);
  return nodes
    .flatMap((node) => {
      const parts = isDead(node, language) ? undefined : language.asserted(node);
      return parts ? assertionOf(node, parts, language) : [];
    })
    .filter(({ names, text }) => names > 0 || /fail|false/i.test(text));
}

function assertionOf({ line }: Syntax, parts: readonly Syntax[], language: Language): Assertion {
  const nodes = parts.flatMap((part) => nodesIn(part, isLiteral));
  const words = nodes.filter(({ type }) => type.endsWith("identifier"));
  return {
    text: oneLine(parts.map(({ text }) => text).join("; ")),
    line,
    essence: parts.map((part) => essenceOf(part, language)).join(" "),
    literals: nodes.filter(isLiteral).map(literalOf),
    names: words.filter(({ type, text }) => type === "identifier" && !VOCABULARY.test(text)).length,
    isLoose:
      words.some(({ text }) => LOOSE_WORD.test(text)) ||
      nodes.some(
        ({ type, parent }) =>
          LOOSE_OPERATOR.test(type) && /binary|operator|token_tree/.test(parent?.type ?? ""),
      ),
  };
}
