import type { Command } from "commander";

export interface Completion {
  readonly word: string;
  readonly description: string;
}

export const subcommandOf = (parent: Command, name: string): Command | undefined =>
  parent.commands.find((each) => each.name() === name);

/** What may stand in place of the last of `words`, which is the one being typed. With none, a shell offers files. */
export function completionsOf(program: Command, words: readonly string[]): Completion[] {
  const begun = words.at(-1) ?? "";
  const earlier = words.slice(words.length > 1 && words[0] === "help" ? 1 : 0, -1);
  return candidatesAfter(program, earlier, begun).filter(({ word }) => word.startsWith(begun));
}

function candidatesAfter(program: Command, earlier: readonly string[], begun: string): Completion[] {
  let command = program;
  let position = 0;
  let valueChoices: readonly string[] | undefined;
  for (const word of earlier) {
    const subcommand = position === 0 ? subcommandOf(command, word) : undefined;
    if (valueChoices) valueChoices = undefined;
    else if (word.startsWith("-")) valueChoices = choicesFor(command, word);
    else if (subcommand) command = subcommand;
    else position++;
  }

  const plain = (word: string) => ({ word, description: "" });
  if (valueChoices) return valueChoices.map(plain);
  const help = command.createHelp();
  if (begun.startsWith("-"))
    return help.visibleOptions(command).map(({ long = "", description }) => ({ word: long, description }));
  return [
    ...(position === 0 ? command.commands : []).map((each) => ({
      word: each.name(),
      description: each.description(),
    })),
    ...(command.registeredArguments[position]?.argChoices ?? []).map(plain),
  ];
}

/** Undefined for a flag that takes no value, and empty for one that takes any. */
function choicesFor(command: Command, flag: string): readonly string[] | undefined {
  const option = command.options.find(({ long }) => long === flag);
  return option?.required ? (option.argChoices ?? []) : undefined;
}
