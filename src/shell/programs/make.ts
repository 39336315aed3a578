import { spend } from "../budget.ts";
import { write } from "../files/changes.ts";
import { isDevice, lookUp, resolve } from "../files/paths.ts";
import { readFile } from "../files/streams.ts";
import { type Call, cannotKnow, type Program } from "../state.ts";
import { fromLines, isKnown, UNKNOWN } from "../text.ts";
import { inChild, launchScript, withScript } from "./launch.ts";
import { parseOptions } from "./options.ts";

interface Rule {
  readonly needs: readonly string[];
  readonly recipe: string[];
}

/** Plain variables only. One that is set more than once may hang on a condition. */
function variablesIn(lines: readonly string[]): Map<string, string> {
  const variables = new Map<string, string>();
  for (const [, name, value = ""] of lines.map((line) => /^(\w+)\s*[:?+]?=\s*(.*)/.exec(line) ?? [])) {
    if (name) variables.set(name, variables.has(name) ? UNKNOWN : value);
  }
  return variables;
}

/** Explicit rules only. */
function rulesIn(lines: readonly string[]): Map<string, Rule> {
  const rules = new Map<string, Rule>();
  let recipe: string[] = [];
  for (const line of lines) {
    const [, target, needs = "", inline = ""] =
      /^ *(\w[\w./-]*)\s*::?(?!:?=)([^;#]*)(?:;(.*))?/.exec(line) ?? [];
    if (line.startsWith("\t")) recipe.push(line);
    else if (/^[^#\s].*[:=]/.test(line)) recipe = [inline];
    if (!target) continue;
    rules.set(target, {
      needs: [...(needs.match(/\S+/g) ?? []), ...(rules.get(target)?.needs ?? [])],
      recipe,
    });
  }
  return rules;
}

function build(call: Call, makefile: string, words: readonly string[]): void {
  const lines = makefile.replace(/\\\n\t?/g, " ").split("\n");
  const [variables, rules] = [new Map([...variablesIn(lines), ...variablesIn(words)]), rulesIn(lines)];
  const goals = words.filter((word) => !word.includes("="));
  const targets = new Set(goals.length > 0 ? goals : [...rules.keys()].slice(0, 1));
  for (const target of targets) for (const need of rules.get(target)?.needs ?? []) targets.add(need);

  for (const target of [...targets].reverse()) {
    const { needs = [], recipe = [] } = rules.get(target) ?? {};
    variables
      .set("$", "$")
      .set("@", target)
      .set("<", needs[0] ?? "");
    const expanded = (_: string, long?: string, short = "") => {
      const value = variables.get(long ?? short) ?? UNKNOWN;
      spend(call.shell.analysis, value.length / 100);
      return value.length > 1 && value.includes("$") ? UNKNOWN : value;
    };
    for (const line of recipe)
      launchScript(call, line.replace(/^[\s@+-]+/, "").replace(/\$(?:[({]([^$)}]*)[)}]|(.))/g, expanded));
  }
}

/** What make does while it reads a text, before any rule and in a dry run too. */
function runWhileReading(call: Call, text: string): void {
  const unexpanded = (words: string) =>
    words.replace(/\$(?:[({][^)}]*[)}]|(.))/g, (_, next) => (next === "$" ? "$" : UNKNOWN));
  const inside = String.raw`((?:[^()\n]|\([^()\n]*\))*)`;
  const commands = new RegExp(String.raw`\$\(shell\s${inside}\)|\$\{shell\s([^}\n]*)\}|^\w+ *!=(.*)`, "gm");
  spend(call.shell.analysis, text.length / 8);
  for (const [, round, curly, assigned = ""] of text.matchAll(commands))
    launchScript(call, unexpanded(round ?? curly ?? assigned));
  for (const [, file = ""] of text.matchAll(/\$[({]file\s+>>?((?:\$\(\w+\)|[^,)}\n])+)/g))
    write(call, unexpanded(file).trim());
}

export const make: Program = (call) => {
  const { operands, has, value, values } = parseOptions(call.args, "f C E j? file makefile directory eval");
  const given = fromLines(values("E eval"));
  const isDry = has("n q dry-run just-print question");
  if (isDry && given === "") return;
  inChild(call, { folder: value("C directory") }, (shell) => {
    const inner = { ...call, shell };
    const file = value("f file makefile") ?? (lookUp(shell, "makefile") ? "makefile" : "Makefile");
    if (!isKnown(given)) cannotKnow(shell, "make is given text that cannot be known");
    runWhileReading(inner, given);
    if (isDry) return [shell];
    // Alone first, since there may be no Makefile, and since of one on disk only the certain writes are reported.
    if (given !== "") build(inner, given, operands);
    if (file !== "-" && !isDevice(resolve(shell, file)))
      withScript(inner, file, operands, (text) => build(inner, given + text, operands));
    else build(inner, given + readFile(shell, file), operands);
    shell.stale = true;
    shell.status = undefined;
    return [shell];
  });
};
