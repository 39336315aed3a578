import { type Command, InvalidArgumentError, Option } from "commander";
import { type Conclude, command, group, wholeNumber } from "./declare.ts";

const CARDS = ["[cards...]", "names, files or folders (default: sim.cards, which is scenarios/)"] as const;

export function addSimCommands(program: Command, conclude: Conclude): void {
  const sim = group(program, "sim", "Test agent instructions on scenario cards", "sim new", "sim run");
  const running = () => import("../commands/sim-run.ts");
  const checking = () => import("../commands/sim-checks.ts");
  const cards = () => import("../commands/sim-cards.ts");

  command(sim, "new", "Write a starter card for a skill", "sim new", "sim new asks-first --skill notes")
    .argument("[name]", "the card's name (default: the skill's)")
    .option("--skill <name>", "the skill to test (default: the project's first)")
    .action((name, { skill }) =>
      conclude("sim", async () => (await import("../commands/sim-new.ts")).newCard({ name, skill })),
    );

  judging(
    command(
      sim,
      "run",
      "Run cards on a real agent, and judge each trace",
      "sim run scenarios/",
      "sim run --changed --repeat 5",
    ),
  )
    .argument(...CARDS)
    .option("--repeat <n>", "run each card this often, for pass rates", wholeNumber(1, 999), 1)
    .option("--changed", "only cards whose text, mounted files or agents changed since they last passed")
    .option("--concurrency <n>", "how many run at once (default: sim.concurrency)", wholeNumber(1, 999))
    .option("--max-cost <dollars>", "the most to spend in all (default: sim.maxCostUsd)", amount)
    .option("--model <name>", "the model of the agent under test (default: sim.executor.model)")
    .action((paths, options) => conclude("sim", async () => (await running()).run(paths, options)));

  judging(
    command(sim, "verify", "Judge a trace that was made elsewhere", "sim verify asks-first --trace TRACE.md"),
  )
    .argument("<card>", "the card's name or file")
    .requiredOption("--trace <file>", "the run's TRACE.md")
    .option("--diff <file>", "its diff, to compare with the trace's writes")
    .option("--fixture <folder>", "its fixture, for rules on files")
    .action((card, options) => conclude("sim", async () => (await running()).verify(card, options)));

  command(
    sim,
    "lint",
    "Check cards against the instructions that they test, with no model",
    "sim lint --strict",
  )
    .argument(...CARDS)
    .option("--strict", "warnings fail too")
    .action((paths, options) => conclude("sim", async () => (await checking()).lint(paths, options)));

  command(
    sim,
    "coverage",
    "List the branches, steps and halts that no card reaches",
    "sim coverage --require router",
  )
    .argument(...CARDS)
    .option(
      "--require <directive>",
      "fail unless all its branches are reached; may be repeated",
      (name: string, all: string[] = []) => [...all, name],
    )
    .action((paths, options) => conclude("sim", async () => (await checking()).coverage(paths, options)));

  command(
    sim,
    "arbitrate",
    "Decide whether the instructions or the agent caused a violation",
    "sim arbitrate",
    'sim arbitrate --checkpoint 3 --cause defect --note "Two cases overlap"',
  )
    .argument("[folder]", "the folder of a run (default: the latest)")
    .option("--card <name>", "the card, where several have violations")
    .option("--checkpoint <id>", "the violated checkpoint")
    .addOption(
      new Option("--cause <cause>", "a defect of the directive, or a weakness of the Executor").choices([
        "defect",
        "weakness",
      ]),
    )
    .option("--note <text>", "why")
    .action((folder, options) =>
      conclude("sim", async () => (await import("../commands/sim-arbitrate.ts")).arbitrate(folder, options)),
    );

  command(sim, "show", "Show how a card is read", "sim show asks-first --executor")
    .argument("<card>", "the card's name or file")
    .option("--executor", "all that the agent under test would be told")
    .action((card, { executor }) =>
      conclude("sim", async () =>
        executor ? (await running()).showExecutor(card) : (await cards()).show(card),
      ),
    );

  command(
    sim,
    "fixture",
    "Build a card's fixture, to try it by hand",
    "sim fixture asks-first /tmp/asks-first",
  )
    .argument("<card>", "the card's name or file")
    .argument("<folder>", "a new folder outside any repository")
    .action((card, folder) => conclude("sim", async () => (await cards()).fixture(card, folder)));
}

function judging(declared: Command): Command {
  return declared
    .option("--verifier <model>", "the model that judges checkpoints without rules")
    .option("--no-verifier", "leave those unjudged")
    .option("--junit <file>", "also write the JUnit XML here")
    .option("--html <file>", "also write the HTML report here");
}

function amount(text: string): number {
  if (/^\d*\.?\d+$/.test(text) && Number(text) > 0) return Number(text);
  throw new InvalidArgumentError("It takes an amount above zero, such as 2.50.");
}
