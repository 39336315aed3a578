import {
  type ArithmeticBinary,
  type ArithmeticExpression,
  type ArithmeticUnary,
  parse,
  type Word,
} from "unbash";
import { spend } from "../budget.ts";
import { inSubshell } from "../outcomes.ts";
import { containsStandIn, type Shell } from "../state.ts";
import { UNKNOWN } from "../text.ts";
import { assign, textOf } from "../variables.ts";
import { joined, type Piece } from "./fields.ts";

/** Words hold sums and sums hold words, so the way to expand one is handed down. */
export interface Expander {
  readonly shell: Shell;
  readonly piecesOf: (shell: Shell, word: Word) => Piece[];
}

const OPERATORS: Readonly<Record<string, (a: number, b: number) => number | boolean>> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => Math.trunc(a / b),
  "%": (a, b) => a % b,
  "**": (a, b) => a ** b,
  "<": (a, b) => a < b,
  ">": (a, b) => a > b,
  "<=": (a, b) => a <= b,
  ">=": (a, b) => a >= b,
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  "&&": (a, b) => a !== 0 && b !== 0,
  "||": (a, b) => a !== 0 || b !== 0,
  ",": (_, b) => b,
};

export function operate(operator: string, a: number | undefined, b: number | undefined): number | undefined {
  const result = a === undefined || b === undefined ? undefined : Number(OPERATORS[operator]?.(a, b));
  return Number.isSafeInteger(result) ? result : undefined;
}

export function integerOf(shell: Shell, text: string): number | undefined {
  return /^\s*(-?[1-9]\d{0,14}|0)\s*$/.test(text) && !containsStandIn(shell, text) ? Number(text) : undefined;
}

/** Undefined when the value cannot be known. */
export function calculate(expander: Expander, node: ArithmeticExpression | undefined): number | undefined {
  const { shell } = expander;
  spend(shell.analysis, 0.5);
  switch (node?.type) {
    case undefined:
      return 0;
    case "ArithmeticGroup":
      return calculate(expander, node.expression);
    case "ArithmeticWord":
      return operand(expander, { ...node, type: "Word", text: node.value });
    case "ArithmeticUnary":
      return unary(expander, node);
    case "ArithmeticBinary":
      return binary(expander, node);
    case "ArithmeticTernary": {
      const test = calculate(expander, node.test);
      return test === undefined ? undefined : calculate(expander, test ? node.consequent : node.alternate);
    }
    case "ArithmeticCommandExpansion":
      inSubshell(shell, (subshell) =>
        shell.analysis.interpret(node.script ?? "", { ...subshell, descriptors: new Map() }),
      );
      return undefined;
  }
}

/** For a subscript or an offset, which the parser leaves as a word. */
export function calculateText(expander: Expander, text: string): number | undefined {
  const command = parse(`(( ${text} ))`).commands[0]?.command;
  spend(expander.shell.analysis, 2);
  return command?.type === "ArithmeticCommand" ? calculate(expander, command.expression) : undefined;
}

function operand({ shell, piecesOf }: Expander, word: Word): number | undefined {
  const text = word.parts ? joined(piecesOf(shell, word)) : word.text;
  const name = /^\$?([a-z_]\w*)$/i.exec(text)?.[1];
  const position = /^\$(\d)$/.exec(text)?.[1];
  if (position) return integerOf(shell, shell.parameters[Number(position)] ?? "0");
  return integerOf(shell, name ? textOf(shell, name) || "0" : text);
}

function store({ shell }: Expander, target: ArithmeticExpression, value: number | undefined): void {
  if (target.type !== "ArithmeticWord") return;
  const name = target.value.replace(/\[.*/s, "");
  assign(shell, name, name === target.value ? String(value ?? UNKNOWN) : UNKNOWN);
}

function unary(
  expander: Expander,
  { operator, operand: target, prefix }: ArithmeticUnary,
): number | undefined {
  const before = calculate(expander, target);
  if (operator.length === 1) return operate(operator === "!" ? "==" : operator, 0, before);
  const after = operate(operator.charAt(0), before, 1);
  store(expander, target, after);
  return prefix ? after : before;
}

function binary(expander: Expander, { operator, left, right }: ArithmeticBinary): number | undefined {
  const a = calculate(expander, left);
  if (operator === "&&" && a === 0) return 0;
  if (operator === "||" && a) return 1;
  const b = calculate(expander, right);
  if (operator in OPERATORS || !operator.endsWith("=")) return operate(operator, a, b);
  const value = operator === "=" ? b : operate(operator.slice(0, -1), a, b);
  store(expander, left, value);
  return value;
}
