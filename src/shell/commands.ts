import { type Command, parse } from "unbash";

/** The words of every simple command in a command line, in order, wherever it is nested. Nothing is expanded. */
export function simpleCommands(line: string): string[][] {
  return parseCommands(line).commands.map(wordsOf);
}

/** The line's syntax, and the simple commands in it. */
export function parseCommands(line: string) {
  const script = parse(line);
  // The parser stops at a fault, and the commands after it would go unseen.
  const scripts = script.errors ? line.split(/[;&|\n]+/).map((part) => parse(part)) : script;
  return { script, commands: commandNodes(scripts) };
}

export const wordsOf = ({ name, args }: Command): string[] =>
  [name, ...args].flatMap((word) => (word?.type === "Word" ? word.value : []));

const BRANCHES = [
  ...["commands", "command", "clause", "then", "elif", "else", "body", "items"],
  ...["prefix", "value", "wordlist", "args", "parts", "script"],
];

function commandNodes(node: unknown, found: Command[] = []): Command[] {
  if (Array.isArray(node)) {
    for (const child of node) commandNodes(child, found);
  } else if (typeof node === "object" && node !== null) {
    if (Reflect.get(node, "type") === "Command") found.push(node as Command);
    for (const branch of BRANCHES) commandNodes(Reflect.get(node, branch), found);
  }
  return found;
}
