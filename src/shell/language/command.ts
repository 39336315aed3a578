import type { Assignment, CommandArgument, Command as CommandNode, Function as FunctionNode } from "unbash";
import { spend } from "../budget.ts";
import { shellWord } from "../quote.ts";
import { type Command, deeper, ended, type Runner, type Shell } from "../state.ts";
import { isKnown } from "../text.ts";
import { define, restore } from "../variables.ts";
import { expandText, expandWord } from "../words/expand.ts";
import { runAssignment } from "./assignments.ts";
import { unlessRepeating } from "./recursion.ts";
import { openAll, withRedirects } from "./redirects.ts";

export function runCommand(node: CommandNode, shell: Shell, run: Runner): Shell[] {
  const command = expandCommand(shell, node.name ? [node.name, ...node.args] : []);
  const assignments = node.prefix.filter((part) => part.type === "Assignment");
  const [name, ...args] = command.argv;
  if (name === undefined) {
    for (const assignment of assignments) runAssignment(shell, assignment);
    // A command substitution leaves its own status.
    if (!assignments.some(({ text }) => /\$\(|`/.test(text))) shell.status = true;
    return withRedirects(node.redirects, shell, () => [shell]);
  }
  if (name === "exec" && args.length === 0) {
    openAll(node.redirects, shell);
    return ended(shell, true);
  }
  const outcomes = withRedirects(node.redirects, shell, () =>
    withAssignments(assignments, shell, () =>
      unlessRepeating(command, shell, () => dispatch(command, shell, run)),
    ),
  );
  // `declare` has given these their attributes; their values need the syntax, which its words no longer have.
  for (const assignment of node.args.filter(needsSyntax)) {
    for (const outcome of outcomes) runAssignment(outcome, assignment);
  }
  for (const outcome of outcomes) outcome.lastArgument = command.argv.at(-1);
  return outcomes;
}

const needsSyntax = (arg: CommandArgument): arg is Assignment =>
  arg.type === "Assignment" && Boolean(arg.value.type === "ArrayValue" || arg.index || arg.append);

function expandCommand(shell: Shell, words: readonly CommandArgument[]): Command {
  const [argv, shown]: [string[], string[]] = [[], []];
  for (const word of words) {
    for (const field of expandArgument(shell, word)) {
      argv.push(field);
      shown.push(isKnown(field) ? field : word.text);
    }
  }
  spend(shell.analysis, 2 + argv.length / 4);
  return { argv, shown };
}

function expandArgument(shell: Shell, word: CommandArgument): string[] {
  if (word.type === "Word") return expandWord(shell, word);
  const { name, value } = word;
  return [
    value.type === "ArrayValue" || word.index || word.append ? name : `${name}=${expandText(shell, value)}`,
  ];
}

function withAssignments(assignments: readonly Assignment[], shell: Shell, run: () => Shell[]): Shell[] {
  const saved = new Map(assignments.map(({ name }) => [name, shell.variables.get(name)]));
  for (const assignment of assignments) {
    runAssignment(shell, assignment);
    define(shell, assignment.name, { exported: true });
  }
  const outcomes = run();
  for (const outcome of outcomes) restore(outcome, saved);
  return outcomes;
}

function dispatch(command: Command, shell: Shell, run: Runner): Shell[] {
  const [name = "", ...args] = command.argv;
  const { aliases } = shell;
  const [alias, definition] = [aliases.get(name), shell.functions.get(name)];
  if (alias !== undefined) {
    shell.aliases = new Map([...aliases].filter(([other]) => other !== name));
    const outcomes = shell.analysis.interpret([alias, ...args.map(shellWord)].join(" "), shell);
    return outcomes.map((outcome) => ({ ...outcome, aliases }));
  }
  if (definition) return deeper(shell, () => callFunction(definition, args, shell, run));
  return shell.analysis.start(command, shell);
}

function callFunction({ body }: FunctionNode, args: readonly string[], shell: Shell, run: Runner): Shell[] {
  const { parameters, shadowed } = shell;
  shell.parameters = [parameters[0] ?? "", ...args];
  shell.shadowed = new Map();
  return run(body, shell).map((outcome) => {
    restore(outcome, outcome.shadowed);
    return {
      ...outcome,
      parameters,
      shadowed,
      jump: outcome.jump?.kind === "exit" ? outcome.jump : undefined,
    };
  });
}
