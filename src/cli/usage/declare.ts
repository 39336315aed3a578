import { type Command, type CommanderError, InvalidArgumentError } from "commander";
import { type Problem, problem } from "../../core/problem.ts";
import type { Report } from "../report.ts";

/** Runs a command's action and prints its report under the name of its gate. */
export type Conclude = (gate: string, act: () => Promise<Report>) => Promise<void>;

export function group(
  parent: Command,
  name: string,
  description: string,
  ...uses: [string, ...string[]]
): Command {
  return withExamples(parent.command(name).description(description), uses);
}

/** The examples end the command's help, and answer any wrong usage of it. */
export function withExamples(declared: Command, uses: readonly string[]): Command {
  const lines = uses.map((use) => `routelock ${use}`);
  return declared
    .addHelpText("after", [`\nExample${uses.length > 1 ? "s" : ""}:`, ...lines].join("\n  "))
    .exitOverride((error) => {
      throw error.exitCode === 0 ? error : wrongUsage(declared, error, lines);
    });
}

export function unknownCommand(parent: Command, word: string): Problem {
  const known = parent.commands.map((each) => each.name());
  const fix = known.length > 0 ? `Name one of ${known.join(", ")}.` : `Leave it out.`;
  return problem("usage", `${parent.name()} has no command '${word}'.`, fix);
}

function wrongUsage(declared: Command, { code, message }: CommanderError, examples: readonly string[]) {
  if (code === "commander.help") {
    const [, asked] = declared.args;
    return asked
      ? unknownCommand(declared, asked)
      : problem("usage", "No command was given.", "Name one of those above.");
  }
  const says = message.replace(/^error: (.)/, (_, first) => first.toUpperCase());
  return problem("usage", says, `Add --help for the usage. For example: ${examples.join(", or: ")}`);
}

export function command(...declaration: Parameters<typeof group>): Command {
  return group(...declaration).option("--json", "print one JSON document");
}

export const wholeNumber =
  (least: number, most: number) =>
  (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It takes a whole number from ${least} to ${most}.`);
  };

/** Reads names with commas between them. `earlier` are those that the same option gave before. */
export function chosen<Name extends string>(
  choices: readonly Name[],
  names: string,
  earlier: readonly Name[] = [],
): Name[] {
  const named = names.split(",").map((name) => choices.find((choice) => choice === name.trim()));
  if (named.includes(undefined))
    throw new InvalidArgumentError(`Name any of ${choices.join(", ")}, with commas between them.`);
  return choices.filter((choice) => named.includes(choice) || earlier.includes(choice));
}

/** So that a slip cannot put a page over a source file. */
export function htmlFile(path: string): string {
  if (/\.html?$/i.test(path)) return path;
  throw new InvalidArgumentError("It takes a file name that ends in .html.");
}
