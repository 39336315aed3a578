import { UNKNOWN } from "../text.ts";
import { innerOf, nameOf, type TokenStack } from "./cursor.ts";
import { splitAt, type Token } from "./tokens.ts";
import { type Script, UNKNOWN_VALUE, type Value } from "./values.ts";

/** Which of two assignments holds depends on control flow, so the text of the second is not taken as exact. */
export function assign({ variables }: Script, name: string, value: Value): void {
  variables.set(name, value.kind === "literal" && variables.has(name) ? { texts: value.texts } : value);
}

/** `const { writeFileSync: save } = …` */
export function bindProperties(script: Script, pattern: readonly Token[]): void {
  for (const property of splitAt(pattern, ",")) {
    assign(script, nameOf(property.at(-1)), { ...UNKNOWN_VALUE, name: nameOf(property[0]) });
  }
}

/** `a, b = …` and `const [a, b] = …` */
export function bindItems(script: Script, names: readonly string[], items: readonly Value[]): void {
  for (const [index, name] of names.entries()) assign(script, name, items[index] ?? UNKNOWN_VALUE);
}

export const itemsOf = ({ texts, kind }: Value): Value[] =>
  kind === "list" ? texts.map((text) => ({ texts: [text] })) : [];

export function defineFunction(script: Script, name: string, parameters: readonly Token[]): void {
  script.variables.set(`${name}()`, UNKNOWN_VALUE);
  for (const [index, [parameter]] of splitAt(parameters, ",").entries()) {
    const given = (script.calls.get(name) ?? []).map((args) => args[index] ?? UNKNOWN_VALUE);
    const texts = given.length > 0 ? given.flatMap((value) => value.texts) : [UNKNOWN];
    script.variables.set(nameOf(parameter), { texts, ...(given[0]?.kind === "path" && { kind: "path" }) });
  }
}

export function bindEach(script: Script, names: readonly string[], value: Value): void {
  for (const [index, name] of names.entries()) {
    const { texts, kind } = (names.length > 1 ? value.members?.[index] : value) ?? UNKNOWN_VALUE;
    assign(script, name, { texts, ...(kind === "path" && { kind }) });
  }
}

export function bindCallback(script: Script, rest: TokenStack, { texts }: Value): void {
  const head = rest.at(-1)?.is === "group" ? innerOf(rest.at(-1)) : rest.slice(-3, -1).reverse();
  const names = head.slice(0, 2).flatMap((token) => (token.is === "group" ? token.tokens : token));
  script.variables.set(nameOf(names.find(({ is, text }) => is === "name" && text !== "function")), { texts });
}
