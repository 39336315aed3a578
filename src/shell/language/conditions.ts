import type { ArithmeticExpression, TestBinaryExpression, TestExpression } from "unbash";
import { textIn } from "../files/overlay.ts";
import { lookUp } from "../files/paths.ts";
import { type Builtin, containsStandIn, ended, type Shell, type Status } from "../state.ts";
import { isKnown, UNKNOWN } from "../text.ts";
import { asElements, define } from "../variables.ts";
import { calculate, integerOf, operate } from "../words/arithmetic.ts";
import { expandPattern, expandText, piecesOf } from "../words/expand.ts";
import { compilePattern } from "../words/pattern.ts";
import { posixRegex } from "../words/regex.ts";

export const not = (status: Status): Status => (status === undefined ? undefined : !status);

export const anyOf = (statuses: readonly Status[]): Status =>
  statuses.includes(true) || (statuses.includes(undefined) ? undefined : false);

const isCertain = (shell: Shell, text: string) => isKnown(text) && !containsStandIn(shell, text);

export function isNonZero(shell: Shell, expression: ArithmeticExpression | undefined): Status {
  const value = calculate({ shell, piecesOf }, expression);
  return value === undefined ? undefined : value !== 0;
}

export function matchesPattern(shell: Shell, text: string, pattern: string): Status {
  if (pattern === "*") return true;
  return isCertain(shell, text + pattern) ? compilePattern(shell.analysis, pattern).matches(text) : undefined;
}

/** `[[ … ]]` */
export function evaluateCondition(shell: Shell, node: TestExpression): Status {
  switch (node.type) {
    case "TestGroup":
      return evaluateCondition(shell, node.expression);
    case "TestNot":
      return node.negations.reduce(not, evaluateCondition(shell, node.operand));
    case "TestLogical": {
      const statuses = node.operands.map((operand) => evaluateCondition(shell, operand));
      return node.operator === "||" ? anyOf(statuses) : not(anyOf(statuses.map(not)));
    }
    case "TestUnary":
      return testOne(shell, node.operator, expandText(shell, node.operand));
    case "TestBinary":
      return evaluateComparison(shell, node);
  }
}

function evaluateComparison(shell: Shell, { operator, left, right }: TestBinaryExpression): Status {
  const text = expandText(shell, left);
  if (operator === "=~") {
    const source = piecesOf(shell, right)
      .map((piece) => (piece.is === "quoted" ? piece.text.replace(/[^\w\s]/g, "\\$&") : piece.text))
      .join("");
    const regex = isCertain(shell, text) ? posixRegex(shell.analysis, source, "E", text) : undefined;
    const match = regex?.exec(text);
    define(shell, "BASH_REMATCH", {
      elements: asElements(regex ? [...(match ?? [])].map((group) => group ?? "") : [UNKNOWN]),
    });
    return regex && match !== null;
  }
  if (!/^[!=]?=$/.test(operator)) return compare(shell, text, operator, expandText(shell, right));
  const matches = matchesPattern(shell, text, expandPattern(shell, right));
  return operator === "!=" ? not(matches) : matches;
}

/** `test` and `[` */
export const test: Builtin = ({ name, args, shell }) =>
  ended(shell, args.length > 5 ? undefined : testWords(shell, name === "[" ? args.slice(0, -1) : args));

function testWords(shell: Shell, words: readonly string[]): Status {
  const [first = "", second = "", third = ""] = words;
  if (first === "!" && words.length > 1) return not(testWords(shell, words.slice(1)));
  if (words.length <= 1) return testOne(shell, "-n", first);
  if (words.length === 2) return testOne(shell, first, second);
  return words.length === 3 ? compare(shell, first, second, third) : undefined;
}

function testOne(shell: Shell, operator: string, operand: string): Status {
  if (!isCertain(shell, operand)) return undefined;
  if (operator === "-n" || operator === "-z") return (operand === "") === (operator === "-z");
  if (shell.stale || !isKnown(shell.cwd) || !/^-[efdLhs]$/.test(operator)) return undefined;
  if (operator === "-L" || operator === "-h") return lookUp(shell, operand, "keep")?.is === "link";
  const node = lookUp(shell, operand);
  if (!node || operator === "-e") return node !== undefined;
  if (operator !== "-s") return node.is === (operator === "-d" ? "folder" : "file");
  const text = textIn(shell, node);
  return isKnown(text) ? text !== "" : undefined;
}

const NUMERIC = new Map(
  Object.entries({ "-eq": "==", "-ne": "!=", "-lt": "<", "-le": "<=", "-gt": ">", "-ge": ">=" }),
);

function compare(shell: Shell, a: string, operator: string, b: string): Status {
  if (!isCertain(shell, a + b)) return undefined;
  if (/^[!=]?=$/.test(operator)) return (a === b) === (operator !== "!=");
  const result = operate(NUMERIC.get(operator) ?? "", integerOf(shell, a), integerOf(shell, b));
  return result === undefined ? undefined : result === 1;
}
