import { type Command, InvalidArgumentError, Option } from "commander";
import { type Conclude, command, htmlFile } from "./declare.ts";

export function addProveCommand(program: Command, conclude: Conclude): void {
  command(
    program,
    "prove",
    "See whether the tests really test what this checkout changes; changes nothing",
    "prove",
    "prove --base main --refactor",
    'prove --check "make test"',
  )
    .option("--base <ref>", "what to compare with (default: where the work left the main branch)")
    .option(
      "--check <command>",
      "a command that runs the tests; may be repeated (default: looked for)",
      (line: string, earlier: string[] = []) => [...earlier, line],
    )
    .addOption(
      new Option("--refactor", "no behaviour changes, so the old tests are the proof").conflicts(
        "untestable",
      ),
    )
    .option("--untestable <why>", "it cannot be tested, which leaves it to the owner")
    .option("--minutes <number>", "leave what takes longer unproved (default: 10)", positive)
    .option(
      "--report <file>",
      "write the verdict, its screenshots and its measures to this HTML file",
      htmlFile,
    )
    .action((options) =>
      conclude("prove", async () => (await import("../commands/prove.ts")).prove(options)),
    );
}

function positive(text: string): number {
  if (Number(text) > 0) return Number(text);
  throw new InvalidArgumentError("It takes a number above 0.");
}
