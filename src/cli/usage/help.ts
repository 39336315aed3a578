import { Argument, type Command } from "commander";
import { verdictOf } from "../../core/verdict.ts";
import { asset } from "../../system/package.ts";
import { completionsOf, subcommandOf } from "../completion.ts";
import { type Conclude, group, unknownCommand } from "./declare.ts";

export function addHelpCommands(program: Command, conclude: Conclude): void {
  const printing = (text: () => string) =>
    conclude("usage", async () => ({ verdict: verdictOf([]), bytes: Buffer.from(text()) }));

  group(program, "help", "Show a command's usage, with an example", "help prove", "help item show")
    .argument("[command...]", "its words")
    .action((words: string[]) =>
      conclude("usage", async () => words.reduce(knownSubcommand, program).help()),
    );

  group(program, "completion", "Print the script that lets a shell complete these commands", "completion zsh")
    .addArgument(new Argument("<shell>", "load what is printed in its start-up file").choices(SHELLS))
    .argument("[words...]", "what has been typed so far; the script passes these")
    .usage("<shell>")
    .action((shell: string, words: string[]) =>
      printing(() =>
        words.length === 0
          ? asset(`completions/routelock.${shell}`)
          : completionsOf(program, words)
              .map(({ word, description }) => `${word}\t${description}\n`)
              .join(""),
      ),
    );
}

const SHELLS = ["bash", "zsh", "fish"];

function knownSubcommand(parent: Command, name: string): Command {
  const found = subcommandOf(parent, name);
  if (found) return found;
  throw unknownCommand(parent, name);
}
