import { mkdirSync, mkdtempSync } from "node:fs";
import { join } from "node:path";
import type { AgentRun } from "../../agents/run.ts";
import type { PipelineConfig } from "../../config/schema.ts";
import type { AgentEvent } from "../../core/agent.ts";
import type { CommandRun } from "../../core/command-run.ts";
import { variableHints } from "../../sandbox/hints.ts";
import { CACHES } from "../../sandbox/user-files.ts";
import type { Variables } from "../../sandbox/variables.ts";
import { keyLineMasker } from "../../secrets/shapes.ts";
import type { Clone } from "../../system/clone/clone.ts";
import { wordsIn } from "../../system/clone/read.ts";
import { inWorkTree, newHolder, type WorkTree } from "../../system/clone/work-tree.ts";
import { ownerEnvironment } from "../../system/environment.ts";
import { disk } from "../../system/file-view.ts";
import { maskedEnds } from "../../system/masking.ts";
import { supervise } from "../../system/process.ts";
import { type AgentJob, runConfinedAgent } from "./agent.ts";
import { runLine } from "./command.ts";
import { type Confined, confine } from "./confine.ts";
import { cachesOf, reachOf, type Workplace } from "./reach.ts";
import { confines, type Sandbox } from "./sandbox.ts";
import { type SetupReuse, takeSlot } from "./setups.ts";

/** All that it takes to run code at a commit. It knows of no work item, store or forge. */
export interface Runner {
  readonly clone: Clone;
  /** The folder in which work trees are made. */
  readonly trees: string;
  readonly settings: Pick<PipelineConfig, "setup" | "commandMinutes">;
  /** Without it, `setup` runs in every work tree. */
  readonly reuse?: SetupReuse | undefined;
  /** Throws a Problem when it cannot start. */
  sandbox(): Promise<Sandbox>;
  /** Further paths that commands may read. */
  readonly readable?: readonly string[];
  /** Added to the environment of all that runs. */
  readonly variables: Variables;
  readonly signal: AbortSignal;
  /** Gets each event masked and shortened. */
  log(source: string, event: AgentEvent): void;
}

/** A fresh checkout, after `setup`. */
export interface PreparedTree extends WorkTree {
  /** Undefined when the project has no `setup`. */
  readonly setup: CommandRun | undefined;
  /** A folder outside the tree that its commands may write, for what they have to tell us. */
  readonly exchange: string;
  run(key: CommandRun["key"], line: string, options?: LineOptions): Promise<CommandRun>;
  /** For a failure that names no cause: the withheld variables that the commit's files mention. Empty if none. */
  suspects(): Promise<string>;
  /** `name` is its name in the log. */
  runAgent(name: string, agent: Pick<AgentJob, "settings" | "assignment" | "variables">): Promise<AgentRun>;
}

interface LineOptions {
  readonly variables?: Variables;
  /** In place of the usual limit, if it is shorter. */
  readonly minutes?: number | undefined;
  readonly isLogged?: boolean;
}

const LOG_LINE_LENGTH = 4000;
// More than any log keeps.
const MOST_TEXTS = 10_000;

/** The tree is removed afterwards. Whether to go on after a failed `setup` is for `use` to say. */
export async function inPreparedTree<T>(
  runner: Runner,
  commit: string,
  use: (tree: PreparedTree) => Promise<T>,
): Promise<T> {
  const { clone, settings, variables, signal } = runner;
  const sandbox = await runner.sandbox();
  const { setup: line } = settings;
  // Outside our sandbox, `setup` can leave its results anywhere, and a run can spoil what is kept.
  const slot =
    line && runner.reuse && confines(sandbox)
      ? await takeSlot(runner.reuse, { clone, commit, line, sandbox })
      : undefined;
  return inWorkTree(clone, commit, slot?.holder ?? newHolder(runner.trees), async (tree) => {
    const exchange = join(tree.scratch, "exchange");
    mkdirSync(exchange, { recursive: true });
    const evidence = () => ({ ROUTELOCK_EVIDENCE_DIR: mkdtempSync(join(exchange, "evidence-")) });
    const workplace = {
      ...tree,
      read: [join(clone.path, "objects"), ...(runner.readable ?? [])],
      write: [exchange],
    };
    const asOwner: Confined = {
      supervise: (argv, options) =>
        supervise(argv, { ...options, cwd: tree.path, env: { ...ownerEnvironment(), ...variables } }),
      explain: () => "",
    };
    const run: PreparedTree["run"] = (
      key,
      line,
      { variables: more, minutes = Infinity, isLogged = true } = {},
    ) =>
      runLine(key, line, {
        ...(key === "deploy"
          ? asOwner
          : confine(sandbox, workplace, {
              purpose: key === "setup" ? key : "check",
              command: [line],
              variables: { ...variables, ...(key === "checks" && evidence()), ...more },
            })),
        minutes: Math.min(minutes, settings.commandMinutes),
        signal,
        onEvent: isLogged ? logOf(runner, key) : () => {},
      });

    async function setUp(line: string): Promise<CommandRun> {
      const earlier = await slot?.restore(tree);
      if (earlier) {
        runner.log("setup", { type: "notice", text: `What \`${line}\` made before is used again.` });
        return earlier;
      }
      const wasHistoryRead = tree.watchHistory();
      const done = await run("setup", line);
      if (!done.failure) await slot?.save(tree, done, wasHistoryRead());
      return done;
    }

    return use({
      ...tree,
      setup: line ? await setUp(line) : undefined,
      exchange,
      run,
      async suspects() {
        const { withheld } = reachOf(sandbox, workplace, { purpose: "check", command: [] });
        return variableHints(
          await wordsIn(
            clone,
            commit,
            withheld.filter((name) => /^[A-Z]\w{3,}$/.test(name)),
          ),
          withheld,
        ).join("");
      },
      async runAgent(name, agent) {
        if (settings.setup) await handCachesToAgents(sandbox, workplace, signal);
        const job = {
          ...agent,
          variables: { ...variables, ...evidence(), ...agent.variables },
          signal,
          onEvent: logOf(runner, name),
        };
        return runConfinedAgent(sandbox, workplace, job);
      },
    });
  });
}

function logOf({ log }: Runner, source: string): (event: AgentEvent) => void {
  const withoutKeyLines = keyLineMasker();
  const shown = (text: string) => maskedEnds(withoutKeyLines(text), LOG_LINE_LENGTH);
  let texts = 0;
  return (event) => {
    if ("text" in event && ++texts > MOST_TEXTS) return;
    log(source, {
      ...event,
      ...("text" in event && { text: shown(event.text) }),
      ...("target" in event && { target: shown(event.target) }),
      ...("why" in event && { why: shown(event.why) }),
    });
  };
}

/**
 * An agent needs what `setup` fetched, such as Go's modules, and nothing may go the other way. The copy is made in the
 * agents' sandbox, since they may have left links in their caches. If it fails, they fetch for themselves.
 */
async function handCachesToAgents(
  sandbox: Sandbox,
  workplace: Workplace,
  signal: AbortSignal,
): Promise<void> {
  if (!confines(sandbox)) return;
  const from = cachesOf(sandbox, "setup");
  const { supervise } = confine(sandbox, { ...workplace, read: [from] }, { purpose: "agent", command: [] });
  const newer = process.platform === "darwin" ? "-Rpcn" : "-Rpuf";
  const script = `cd "$0" && for cache; do cp ${newer} "$cache/." "$HOME/$cache/"; done`;
  const filled = CACHES.filter((name) => disk.list(join(from, name)).size > 0);
  if (filled.length > 0) await supervise(["/bin/sh", "-c", script, from, ...filled], { signal, onLine() {} });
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
