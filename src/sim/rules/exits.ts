import type { Command, PipelineNode, Statement } from "unbash";
import { parseCommands, wordsOf } from "../../shell/commands.ts";
import type { TraceLine } from "../trace.ts";

/** A command's own exit code. Unless it is sure, the command either had that code or did not run. */
export interface CommandExit {
  readonly code: number;
  readonly isSure: boolean;
}

export interface EndedCommand {
  readonly words: readonly string[];
  /** Absent when the line's exit code says nothing of this command. */
  readonly exit?: CommandExit | undefined;
}

type Call = Pick<TraceLine, "text" | "exit" | "output">;
type Exits = [Command, CommandExit][];

interface Line {
  readonly output: string;
  readonly hasPipefail: boolean;
}

/** The commands of a call, each with what the call's exit code shows of it. */
export function endedCommands({ text, exit, output = "" }: Call): EndedCommand[] {
  const { script, commands } = parseCommands(text);
  const all = commands.map(wordsOf);
  const mayEndEarly = all.slice(0, -1).some(([name, code = `${exit}`]) => {
    return name === "exec" || (name === "exit" && (code === `${exit}` || /\D/.test(code)));
  });
  const hasPipefail = all.some((words) => /^set .*-\w*o pipefail/.test(words.join(" ")));
  const exits = new Map(
    exit === undefined || script.errors || mayEndEarly
      ? []
      : inList(script.commands, { code: exit, isSure: true }, { output, hasPipefail }),
  );
  return commands
    .map((command, at) => ({ words: all[at] ?? [], exit: exits.get(command) }))
    .filter(({ words }) => words.length > 0);
}

function inList(statements: readonly Statement[], exit: CommandExit, line: Line): Exits {
  const last = statements.at(-1);
  if (!last || last.background) return [];
  if (last.command.type !== "AndOr") return inNode(last.command, exit, line);

  // What stands beside an `||` may have failed or been skipped, whatever the end.
  const { commands, operators } = last.command;
  const afterOr = operators.lastIndexOf("||");
  const chain = commands.slice(afterOr < 0 ? 0 : afterOr + 2);
  if (exit.code === 0) return chain.flatMap((node) => inNode(node, exit, line));
  const [suspect, other] = commands.filter((node) => mayFail(node, line));
  if (suspect && !other && afterOr < 0) return inNode(suspect, exit, line);
  return commands.slice(-1).flatMap((node) => inNode(node, { ...exit, isSure: false }, line));
}

function inNode(node: PipelineNode, exit: CommandExit, line: Line): Exits {
  switch (node.type) {
    case "Command":
      return [[node, exit]];
    case "Redirected":
      return inNode(node.command, exit, line);
    case "Subshell":
    case "BraceGroup":
      return inList(node.body.commands, exit, line);
    case "Pipeline": {
      const isNegated = node.prefixes.some(({ type }) => type === "Negation");
      if (isNegated || (line.hasPipefail && exit.code !== 0)) return [];
      return node.commands.slice(line.hasPipefail ? 0 : -1).flatMap((stage) => inNode(stage, exit, line));
    }
    default:
      return [];
  }
}

/** A `cd` that fails says so. */
function mayFail(node: PipelineNode, { output }: Line): boolean {
  if (node.type !== "Command" || node.redirects.length > 0) return true;
  const name = node.name?.value ?? "";
  return name === "cd" ? /\bcd:/.test(output) : !/^(echo|export|pwd|true)$/.test(name);
}
