import { join } from "node:path";
import { WORK_ITEMS } from "../../artifacts/files.ts";
import type { AgentEvent } from "../../core/agent.ts";
import { Outage, Problem, problem } from "../../core/problem.ts";
import type { Item, Task } from "../../pipeline/item.ts";
import type { TaskResult } from "../../pipeline/machine/events.ts";
import type { Claim, LogLine } from "../../store/store.ts";
import { holdsCommits } from "../../system/clone/clone.ts";
import { removeTree } from "../../system/files.ts";
import { masked } from "../../system/masking.ts";
import { rest } from "../../system/time.ts";
import { appendToLog } from "../guard/log.ts";
import type { Sandbox } from "../runner/sandbox.ts";
import { bundleFor, gatherCommits } from "./commits.ts";
import { startHeartbeat } from "./heartbeat.ts";
import { type Pipeline, sandboxOf, treesOf } from "./pipeline.ts";
import { soundRules } from "./preflight.ts";

export type TaskProgress =
  | { readonly type: "began"; readonly item: Item; readonly task: Task }
  | { readonly type: "logged"; readonly line: LogLine }
  | { readonly type: "ended"; readonly item: Item; readonly result: TaskResult }
  | { readonly type: "failed"; readonly item: Item; readonly error: unknown }
  /** The task is not ours yet: it is paused, other agents come first, or another process has it. */
  | { readonly type: "queued"; readonly item: Item; readonly task: Task };

export interface Driving {
  readonly signal: AbortSignal;
  /** Whether to sit out a usage limit or an outage, rather than return. */
  readonly patient: boolean;
  onProgress(progress: TaskProgress): void;
}

const LEAST_OUTAGE_SECONDS = 2;
const LONGEST_OUTAGE_SECONDS = 60;

// They judge by the config, so the one that a forge had some seconds ago will not do.
const JUDGING: readonly Task["kind"][] = ["intake", "gate", "landing"];
// They run no check, so an item can be cancelled under a config that has none.
const CLOSING: readonly Task["kind"][] = ["accept", "close"];

/** Does one claimed task, under today's rules. However that ends, the claim ends with it. */
export async function work(pipeline: Pipeline, item: Item, claim: Claim, driving: Driving): Promise<void> {
  const { kind } = claim.task;
  const rules =
    CLOSING.includes(kind) || item.isCancelling
      ? pipeline.current()
      : soundRules(pipeline, JUDGING.includes(kind) ? "afresh" : undefined);
  const today = await rules.catch(async (error) => {
    await pipeline.store.release(claim);
    throw error;
  });
  await workUnder(today, item, claim, driving);
}

async function workUnder(
  pipeline: Pipeline,
  item: Item,
  claim: Claim,
  { signal: stopped, patient, onProgress }: Driving,
): Promise<void> {
  const { store } = pipeline;
  const { kind } = claim.task;
  const leavesTraces = kind === "agent" || (kind === "deploy" && pipeline.config.deploy !== undefined);
  const began = Date.now();
  let [lastTarget, costUsd] = ["", 0];
  const spentSoFar = () => ({ seconds: (Date.now() - began) / 1000, costUsd });
  const heartbeat = startHeartbeat(store, claim, leavesTraces ? spentSoFar : undefined);
  const signal = AbortSignal.any([stopped, heartbeat.lost]);
  function log(source: string, event: AgentEvent): void {
    if (event.type === "tool") lastTarget = event.target;
    if (event.type === "cost") costUsd = Math.max(costUsd, event.usd);
    if (event.type === "denied")
      appendToLog({
        root: pipeline.project.root,
        host: source,
        tool: event.tool,
        input: lastTarget,
        answer: "deny",
        why: event.why,
      });
    const line = { at: new Date().toISOString(), source, event };
    heartbeat.log(line);
    onProgress({ type: "logged", line });
  }

  let sandbox: Promise<Sandbox> | undefined;
  const runner = {
    clone: pipeline.clone,
    trees: treesOf(pipeline, item.id),
    settings: pipeline.config,
    reuse: {
      folder: join(pipeline.project.state, "setups"),
      documents: WORK_ITEMS,
      isLoose: kind === "agent",
    },
    sandbox: () => (sandbox ??= sandboxOf(pipeline)),
    // It also makes `routelock approve` refuse whatever runs for the item.
    variables: { ROUTELOCK_ITEM: item.id },
    signal,
    log,
  };

  async function attempt(): Promise<{ result: TaskResult; bundle?: string | undefined } | undefined> {
    try {
      // Whatever is there was left by a run that was killed.
      await removeTree(runner.trees).catch(() => {});
      if (kind !== "close") await gatherCommits(pipeline, item, holdsCommits);
      // Most commands that can come here, such as `approve`, never do, and a task's code takes long to load.
      const { perform } = await import("./tasks/perform.ts");
      const result = await perform({ ...pipeline, item, runner, signal, fence: heartbeat.fence }, claim.task);
      return { result, bundle: await bundleFor(pipeline, item, result) };
    } catch (error) {
      if (signal.aborted) return undefined;
      onProgress({ type: "failed", item, error });
      if (!(patient && error instanceof Outage))
        return { result: { type: "task.failed", findings: findingsIn(error) } };
      const backOff = Math.min(LEAST_OUTAGE_SECONDS * 2 ** claim.attempt, LONGEST_OUTAGE_SECONDS);
      await rest(Math.max(error.retryAfterSeconds, backOff), signal);
      return undefined;
    }
  }

  onProgress({ type: "began", item, task: claim.task });
  const done = await attempt().finally(heartbeat.end);
  const spent = spentSoFar();
  const result = done && !signal.aborted ? masked(done.result) : undefined;
  const finished = result && (await store.finish(claim, result, done?.bundle));
  if (!finished) await store.release(claim);
  if (result && finished?.applied) onProgress({ type: "ended", item: finished.item, result });

  // What an agent has spent counts, even when its result does not.
  const isCutShort = finished ? !finished.applied : signal.aborted;
  const isUncounted = costUsd > 0 && result?.type !== "agent.ended";
  if (leavesTraces && (isCutShort || isUncounted)) await store.recordStop(claim, spent);
}

/** A bug of ours escalates too, since a task that went back to the queue would meet it for ever. */
function findingsIn(error: unknown): Problem["findings"] {
  if (error instanceof Problem) return error.findings;
  const detail = error instanceof Error ? error.stack : String(error);
  return problem(
    "routelock",
    "Routelock itself failed.",
    "Retry. If it fails again, please report this.",
    detail,
  ).findings;
}
