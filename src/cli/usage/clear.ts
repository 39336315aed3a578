import { type Command, Option } from "commander";
import { MODES } from "../../clear/facts.ts";
import { CLEAR_GUARDS, type ClearGuard } from "../../core/host.ts";
import { type Conclude, chosen, command } from "./declare.ts";

export function addClearCommand(program: Command, conclude: Conclude): void {
  const clear = command(
    program,
    "clear",
    "Say whether the agent's context is safe to clear; changes nothing",
    "clear",
    "clear --mode end",
    "clear install",
  )
    .addOption(
      new Option("--mode <mode>", "between phases, or at the end of a session").choices(MODES).default("mid"),
    )
    .option("--project <folder>", "the project (default: the one that you are in)")
    .option("--vault <folder>", "its vault of notes (default: looked for)")
    .action((options) =>
      conclude("clear", async () => (await import("../commands/clear.ts")).clear(options)),
    );

  command(
    clear,
    "install",
    "Add /gate to Claude Code in this repository, and no other gate",
    "clear install",
    "clear install --guard status-line,compact",
  )
    .option(
      "--guard <names>",
      `all, none, or any of ${CLEAR_GUARDS.join(",")} (default: those installed)`,
      guardList,
    )
    .action((options) =>
      conclude("clear", async () =>
        (await import("../commands/clear-install.ts")).install({ ...clear.opts(), ...options }),
      ),
    );
}

function guardList(names: string, earlier?: readonly ClearGuard[]): ClearGuard[] {
  if (names === "all") return [...CLEAR_GUARDS];
  return names === "none" ? [] : chosen(CLEAR_GUARDS, names, earlier);
}
