import { type AgentRun, createAgent, runAgent } from "../../agents/run.ts";
import type { AgentSettings } from "../../config/roles.ts";
import type { PipelineConfig } from "../../config/schema.ts";
import type { AgentEvent, Assignment } from "../../core/agent.ts";
import type { CommandRun } from "../../core/command-run.ts";
import { fill } from "../../markdown/template.ts";
import type { Clone } from "../../system/clone/clone.ts";
import { inWorkTree, type WorkTree } from "../../system/clone/work-tree.ts";
import { agentEnvironment, type Environment, ownerEnvironment } from "../../system/environment.ts";
import { runLine } from "./command.ts";

/** All that it takes to run code at a commit. It knows of no work item, store or forge. */
export interface Runner {
  readonly clone: Clone;
  /** The folder in which work trees are made. */
  readonly trees: string;
  readonly settings: Pick<PipelineConfig, "setup" | "commandMinutes" | "wrap" | "passEnv">;
  /** Added to the environment of all that runs. */
  readonly variables: Environment;
  readonly signal: AbortSignal;
  log(source: string, event: AgentEvent): void;
}

/** A fresh checkout, after `setup`. */
export interface PreparedTree extends WorkTree {
  /** Undefined when the project has no `setup`. */
  readonly setup: CommandRun | undefined;
  run(key: CommandRun["key"], line: string): Promise<CommandRun>;
  runAgent(agent: AgentJob): Promise<AgentRun>;
}

interface AgentJob {
  /** Its name in the log. */
  readonly name: string;
  readonly settings: AgentSettings;
  readonly assignment: Assignment;
  readonly variables: Environment;
}

/** The tree is removed afterwards. Whether to go on after a failed `setup` is for `use` to say. */
export function inPreparedTree<T>(
  runner: Runner,
  commit: string,
  use: (tree: PreparedTree) => Promise<T>,
): Promise<T> {
  const { settings, variables, signal, log } = runner;
  return inWorkTree(runner.clone, commit, runner.trees, async (tree) => {
    const untrusted = {
      wrap: settings.wrap.map((word) => fill(word, { tree: tree.path })),
      env: { ...agentEnvironment(settings.passEnv), ...variables },
    };
    const asOwner = { wrap: [], env: { ...ownerEnvironment(), ...variables } };
    const run: PreparedTree["run"] = (key, line) =>
      runLine(key, line, {
        ...(key === "deploy" ? asOwner : untrusted),
        cwd: tree.path,
        minutes: settings.commandMinutes,
        signal,
        onEvent: (event) => log(key, event),
      });

    return use({
      ...tree,
      setup: settings.setup ? await run("setup", settings.setup) : undefined,
      run,
      runAgent: (agent) =>
        runAgent(createAgent(agent.settings), agent.assignment, {
          wrap: untrusted.wrap,
          env: { ...untrusted.env, ...agent.variables },
          cwd: tree.path,
          signal,
          onEvent: (event) => log(agent.name, event),
        }),
    });
  });
}

/** All of the lines, so that one verdict lists every failure. After a failed `setup`, none. */
export async function runAll(
  { setup, run }: PreparedTree,
  key: CommandRun["key"],
  lines: readonly string[],
): Promise<CommandRun[]> {
  const runs = setup ? [setup] : [];
  if (!setup?.failure) for (const line of lines) runs.push(await run(key, line));
  return runs;
}
