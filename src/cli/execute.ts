import { CommanderError } from "commander";
import { Problem, problem } from "../core/problem.ts";
import { verdictOf } from "../core/verdict.ts";
import { buildProgram } from "./program.ts";
import { finish } from "./report.ts";

export async function execute(words: readonly string[]): Promise<void> {
  // A reader such as `head` may leave early.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

  const flags = words.slice(0, words.includes("--") ? words.indexOf("--") : undefined);
  const output = { json: flags.includes("--json") };

  let gate = "usage";
  try {
    await buildProgram(async (name, act) => {
      gate = name;
      finish(gate, await act(), output);
    }).parseAsync(words, { from: "user" });
  } catch (error) {
    const { findings } = asProblem(error) ?? {};
    if (findings) finish(gate, { verdict: verdictOf(findings), exit: "wrong" }, output);
  }
}

/** Undefined when help or the version was asked for and has been printed. A bug is thrown on, with its stack. */
function asProblem(error: unknown): Problem | undefined {
  if (error instanceof Problem) return error;
  if (error instanceof CommanderError) return undefined;
  if (error instanceof Error && "syscall" in error) {
    return problem(
      "system",
      `The system refused: ${error.message}.`,
      "Check that path's permissions and free space.",
    );
  }
  throw error;
}
