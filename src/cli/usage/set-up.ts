import type { Command } from "commander";
import { HOSTS, type Host } from "../../core/host.ts";
import { type Conclude, chosen, command } from "./declare.ts";

export function addSetUpCommands(program: Command, conclude: Conclude): void {
  command(
    program,
    "init",
    "Set this repository up: config, signing key, allowed signers and the agents' hooks",
    "init --yes",
    "init --agent claude,codex",
    "init --yes --stop-hook",
  )
    .option("-y, --yes", "accept what is proposed without asking")
    .option(
      "--agent <names>",
      `any of ${HOSTS.join(",")} (default: those set up already, else those found)`,
      hostList,
    )
    .option(
      "--gate-tasks",
      "gate all plan files and the source, where routelock.json has settings that do not",
    )
    .option("--stop-hook", "prove an agent's work before it may stop (default: as it is; at first, off)")
    .option("--no-stop-hook", "take that hook out")
    .option("--claude-md", "also write a CLAUDE.md to start from, if there is neither that nor an AGENTS.md")
    .option("--key <path>", "sign with this SSH key, such as one with a passphrase or on a hardware token")
    .action((options) => conclude("init", async () => (await import("../commands/init.ts")).init(options)));

  command(
    program,
    "doctor",
    "Prove that each agent is gated and that the forge and tracker answer, and say what to mend",
    "doctor",
  ).action(() => conclude("doctor", async () => (await import("../commands/doctor.ts")).doctor()));

  command(program, "uninstall", "Take Routelock's hooks and files out of the agents' settings", "uninstall")
    .option("--agent <names>", "only these (default: all)", hostList)
    .action((options) =>
      conclude("uninstall", async () => (await import("../commands/uninstall.ts")).uninstall(options)),
    );
}

const hostList = (names: string, earlier?: readonly Host[]) => chosen(HOSTS, names, earlier);
