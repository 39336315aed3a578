import { Command } from "commander";
import { manifest } from "../system/package.ts";
import { addApprovalCommands } from "./usage/approvals.ts";
import { addClearCommand } from "./usage/clear.ts";
import { type Conclude, withExamples } from "./usage/declare.ts";
import { addHelpCommands } from "./usage/help.ts";
import { addPipelineCommands } from "./usage/pipeline.ts";
import { addProveCommand } from "./usage/prove.ts";
import { addServerCommands } from "./usage/server.ts";
import { addSetUpCommands } from "./usage/set-up.ts";
import { addSimCommands } from "./usage/sim.ts";
import { addSpecCommands } from "./usage/spec.ts";

const SECTIONS = {
  "Proof (this needs no set-up):": [addProveCommand],
  "Set-up:": [addSetUpCommands],
  "Approval gates:": [addApprovalCommands],
  "Clear gate, simulator and specs (these need no set-up):": [
    addClearCommand,
    addSimCommands,
    addSpecCommands,
  ],
  "Pipeline:": [addPipelineCommands, addServerCommands],
  "Help:": [addHelpCommands],
};

/** `usage/` declares the commands. Each imports its action from `commands/` when it runs, and so loads only what it uses. */
export function buildProgram(conclude: Conclude): Command {
  const program = withExamples(new Command("routelock"), ["prove", "init", 'run "Add CSV export"'])
    .description("Gates for coding agents, with verdicts that come from code.")
    .version(manifest().version)
    .configureOutput({ outputError() {} })
    .configureHelp({
      subcommandTerm: (each) => `${each.name()} ${each.usage().replace("[options]", "").trim()}`,
    });

  for (const [heading, declarations] of Object.entries(SECTIONS)) {
    program.commandsGroup(heading);
    for (const declare of declarations) declare(program, conclude);
  }
  return program;
}
