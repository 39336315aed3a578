import { spend } from "../budget.ts";
import { launchScript } from "../programs/launch.ts";
import { isListed } from "../programs/options.ts";
import { UNKNOWN } from "../text.ts";
import { textOf } from "../variables.ts";
import {
  assign,
  bindCallback,
  bindEach,
  bindItems,
  bindProperties,
  defineFunction,
  itemsOf,
} from "./bindings.ts";
import { operationOf, perform } from "./calls.ts";
import { innerOf, nameOf, nextIs, type TokenStack } from "./cursor.ts";
import { type Language, splitAt, type Token, tokenise } from "./tokens.ts";
import {
  concatenated,
  type Invocation,
  operated,
  produced,
  type Script,
  UNKNOWN_VALUE,
  type Value,
} from "./values.ts";

// One forgiving reader serves every language. It goes through the code once, as if each branch ran, keeps track of
// the strings that variables hold, and acts on the calls that change files. Whatever else it meets, it steps over.

const MAX_CALLS = 50;

/** Gives the value of the first expression. */
export function evaluate(script: Script, tokens: readonly Token[]): Value {
  const rest = tokens.toReversed();
  let first: Value | undefined;
  while (rest.length > 0) {
    const value = bind(script, rest) ? undefined : expression(script, rest);
    first ??= value;
  }
  return first ?? UNKNOWN_VALUE;
}

/** Reads an assignment, the head of a loop or of a function, if one comes next. */
function bind(script: Script, rest: TokenStack): boolean {
  const name = nameOf(rest.at(-1));
  if (isListed("await const let var my our", name)) return rest.pop() !== undefined;
  if (isListed("def function", name) && nextIs(rest, "(", 3)) {
    const [parameters, own] = rest.splice(-3);
    defineFunction(script, nameOf(own), innerOf(parameters));
  } else if (isListed("for foreach", name)) bindLoop(script, rest);
  else if (name && nextIs(rest, "= of += .=", 2)) bindVariable(script, rest, name);
  else if (nextIs(rest, "{") && nextIs(rest, "=", 2)) bindProperties(script, innerOf(rest.pop()));
  else return bindSeveral(script, rest);
  return true;
}

const MAX_TARGETS = 8;

/** Reads `[a, b] of`, `[a, b] =`, `(a, b) =` or `a, b =`, and what is given to the names. */
function bindSeveral(script: Script, rest: TokenStack): boolean {
  const isBracketed = nextIs(rest, "[ (") && nextIs(rest, "= of", 2);
  const length = isBracketed ? 1 : bareTargetsIn(script, rest);
  if (length === 0) return false;
  const targets = rest.splice(-length).reverse();
  const names = splitAt(isBracketed ? innerOf(targets[0]) : targets, ",").map(([part]) => nameOf(part));
  if (rest.pop()?.text === "of") {
    bindEach(script, names, expression(script, rest));
    return true;
  }
  const first = expression(script, rest);
  const others: Value[] = [];
  while (!isBracketed && nextIs(rest, ",") && rest.pop()) others.push(expression(script, rest));
  bindItems(script, names, others.length > 0 ? [first, ...others] : itemsOf(first));
  return true;
}

/** How many tokens `a, b` takes up, if an `=` follows it. */
function bareTargetsIn({ language }: Script, rest: TokenStack): number {
  if (!isListed("python ruby lua", language)) return 0;
  let length = 1;
  while (length < 2 * MAX_TARGETS && rest.at(-length)?.is === "name" && nextIs(rest, ",", length + 1))
    length += 2;
  return length > 1 && nextIs(rest, "=", length + 1) ? length : 0;
}

function bindVariable(script: Script, rest: TokenStack, name: string): void {
  const isAdded = nextIs(rest, "+= .=", 2);
  rest.splice(-2);
  if (nextIs(rest, "async")) rest.pop();
  if (nextIs(rest, "=>", 2)) {
    defineFunction(script, name, nextIs(rest, "(") ? innerOf(rest.pop()) : rest.splice(-1));
    return;
  }
  const value = expression(script, rest);
  assign(script, name, isAdded ? concatenated([script.variables.get(name) ?? UNKNOWN_VALUE, value]) : value);
}

function bindLoop(script: Script, rest: TokenStack): void {
  rest.pop();
  if (nextIs(rest, "my")) rest.pop();
  const names: string[] = [];
  while (rest.at(-1)?.is === "name" && nextIs(rest, ", in", 2)) names.push(nameOf(rest.splice(-2)[1]));
  const isPerl = script.language === "perl";
  if (isPerl)
    names.push(
      rest.at(-1)?.is === "name" && nextIs(rest, "(", 2) && !nextIs(rest, "glob") ? nameOf(rest.pop()) : "_",
    );
  bindEach(script, names, expression(script, rest));
}

/** The operators that can make a path, or the flags to open one with. */
const OPERATORS: Partial<Record<Language, string>> = { perl: ". |", php: ".", lua: ".", ruby: "+ / %" };

function expression(script: Script, rest: TokenStack): Value {
  if (nextIs(rest, "new") && rest.at(-2)?.is === "name") rest.pop();
  let value = postfix(script, rest);
  while (nextIs(rest, OPERATORS[script.language] ?? "+ / % |")) {
    const operator = rest.pop()?.text;
    if (nextIs(rest, ".")) rest.pop();
    value = operated(value, operator, postfix(script, rest));
  }
  if (nextIs(rest, "as") && rest.length > 1) assign(script, nameOf(rest.splice(-2)[0]), value);
  return value;
}

function postfix(script: Script, rest: TokenStack): Value {
  const dots = /perl|php/.test(script.language) ? "-> ::" : ". ::";
  const isOperand = rest.at(-1)?.is !== "mark" && !nextIs(rest, "in of return and or if else");
  let value = primary(script, rest);
  while (isOperand) {
    if (nextIs(rest, dots) && rest.at(-2)?.is === "name")
      value = member(script, rest, nameOf(rest.splice(-2)[0]), value);
    else if (nextIs(rest, "[") && nextIs(rest, "(", 2))
      value = member(script, rest, evaluate(script, innerOf(rest.pop())).texts.join(), value);
    else if (nextIs(rest, value.name === "ENV" ? "[ {" : "["))
      value = element(script, value, innerOf(rest.pop()));
    else break;
  }
  return value;
}

function primary(script: Script, rest: TokenStack): Value {
  const token = rest.pop();
  spend(script.call.shell.analysis, 0.3);
  if (token?.is === "string") return stringValue(script, token);
  if (token?.is === "group") return groupValue(script, token);
  if (token?.is !== "name") return UNKNOWN_VALUE;
  if (/^\d/.test(token.text)) return { texts: [token.text] };
  if (token.text === "await" && rest.at(-1)?.text !== "await") return primary(script, rest);
  const known = script.variables.get(nameOf(token));
  return known && !nextIs(rest, "(") ? known : member(script, rest, known?.name ?? nameOf(token), undefined);
}

function stringValue(script: Script, { parts, text }: Token & { is: "string" }): Value {
  const { analysis } = script.call.shell;
  const inserted = (code: string) =>
    evaluate(script, tokenise(analysis, code.replace(/^\$\{(\w+)\}$/, "$1"), script.language));
  const value: Value =
    parts.length === 1
      ? { texts: parts, kind: "literal" }
      : concatenated(parts.map((part, index) => (index % 2 === 0 ? { texts: [part] } : inserted(part))));
  if (text !== "`" || script.language === "javascript") return value;
  for (const command of script.isFirstReading ? [] : value.texts) launchScript(script.call, command);
  return UNKNOWN_VALUE;
}

function groupValue(script: Script, { text, tokens }: Token & { is: "group" }): Value {
  if (text === "{") {
    evaluate(script, tokens);
    const keys = splitAt(tokens, ",")
      .map((entry) => entry.filter(({ text }) => text !== ";"))
      .map(([key, colon]) =>
        key?.is === "string" && key.parts.length === 1 && colon?.text === ":" ? key.parts : UNKNOWN,
      );
    return { texts: keys.flat(), name: "{", members: [{ texts: keys.flat() }] };
  }
  const items = argumentsOf(script, tokens);
  const [only = UNKNOWN_VALUE] = items;
  if (text === "(" && items.length <= 1) return only;
  const members = [0, 1].map((column) => ({ texts: items.map(({ texts }) => texts[column] ?? UNKNOWN) }));
  return {
    texts: items.flatMap(({ texts }) => texts),
    kind: only.kind === "path" ? "path" : "list",
    members,
  };
}

function argumentsOf(script: Script, tokens: readonly Token[]): Value[] {
  // A comprehension uses its variable before it says what that is.
  const loop = tokens.findIndex(({ is, text }) => is === "name" && text === "for");
  if (loop > 0) evaluate(script, tokens.slice(loop));
  return splitAt(loop > 0 ? tokens.slice(0, loop) : tokens, ",").map((item) => {
    const isKeyed =
      /python|ruby/.test(script.language) && item[0]?.is === "name" && isListed("= :", item[1]?.text ?? "");
    return isKeyed ? { ...evaluate(script, item.slice(2)), key: nameOf(item[0]) } : evaluate(script, item);
  });
}

function element(script: Script, { name, texts, kind }: Value, subscript: readonly Token[]): Value {
  const index = evaluate(script, subscript);
  const key = index.name ?? index.texts[0] ?? "";
  if (isListed("environ env ENV ENVIRON", name ?? "")) return { texts: [textOf(script.call.shell, key)] };
  if (name === "Dir") return produced({ script, name: "glob", receiver: undefined, args: [index] });
  if (kind !== "list" || subscript.length === 0) return UNKNOWN_VALUE;
  if (subscript.some(({ text }) => text === ":")) return { texts: texts.slice(Number(key) || 0), kind };
  const position = subscript[0]?.text === "-" ? texts.length - Number(subscript[1]?.text) : Number(key);
  return { texts: [texts[position] ?? UNKNOWN] };
}

/** A name on its own or after a dot, and the call of it if it is called. */
function member(script: Script, rest: TokenStack, name: string, receiver: Value | undefined): Value {
  if (receiver?.name === "env" && !nextIs(rest, "(")) return { texts: [textOf(script.call.shell, name)] };
  if (receiver && isListed("argv args", name)) return script.variables.get("argv") ?? UNKNOWN_VALUE;
  if (receiver && isListed("forEach each map", name)) bindCallback(script, rest, receiver);
  const tokens = nextIs(rest, "(") ? innerOf(rest.pop()) : bareArguments(rest, { script, name, receiver });
  if (!tokens) {
    const isOfPath = receiver && !receiver.name && isListed("parent name to_s", name);
    return isOfPath ? produced({ script, name, receiver, args: [] }) : { ...UNKNOWN_VALUE, name };
  }
  const invocation = { script, name, receiver, args: argumentsOf(script, tokens) };
  return invoke(invocation);
}

function invoke(invocation: Invocation): Value {
  const { script, name, receiver, args } = invocation;
  const { language, calls } = script;
  const isEval =
    !receiver && name === (language === "python" ? "exec" : "eval") && args[0]?.kind === "literal";
  if (isEval) evaluate(script, tokenise(script.call.shell.analysis, args[0]?.texts[0] ?? "", language));
  if (script.isFirstReading) calls.set(name, [...(calls.get(name) ?? []).slice(-MAX_CALLS), [...args]]);
  else perform(invocation);
  return produced(invocation);
}

/** Perl and Ruby call without brackets. */
function bareArguments(rest: TokenStack, callee: Omit<Invocation, "args">): Token[] | undefined {
  if (!/perl|ruby/.test(callee.script.language) || (callee.name !== "glob" && !operationOf(callee)))
    return undefined;
  const tokens: Token[] = [];
  // A dot or an equals sign right after the name means that it is not called. Later ones are part of an argument.
  while (rest.length > 0 && !nextIs(rest, "; or and if unless do | & { . =")) tokens.push(...rest.splice(-1));
  while (tokens.length > 0 && rest.length > 0 && !nextIs(rest, "; or and if unless do | & {"))
    tokens.push(...rest.splice(-1));
  return tokens.length > 0 || callee.receiver?.kind === "path" ? tokens : undefined;
}
