import { join, parse } from "node:path";
import { Problem } from "../../core/problem.ts";
import { givenDirectives } from "../../sim/directive/given.ts";
import type { RunRecord } from "../../sim/result.ts";
import type { TraceEntry } from "../../sim/trace.ts";
import { executorOf, refuseMissing, verifierOf } from "./agents.ts";
import { newBatch } from "./batches.ts";
import { chargeFor } from "./budget.ts";
import { findCards } from "./cards.ts";
import { conditionsFinder } from "./conditions.ts";
import { type FlowCard, loadWithFlows } from "./flow-cards.ts";
import { lastPass, rememberOutcome } from "./last-pass.ts";
import { digestsOf, type PlannedRun } from "./new-record.ts";
import { saveRecord } from "./record-file.ts";
import { notRun, runCard } from "./run-card.ts";
import type { SimWorkspace } from "./workspace.ts";

export interface RunOptions {
  readonly repeat: number;
  readonly changed?: boolean;
  readonly concurrency?: number;
  readonly maxCost?: number;
  readonly model?: string;
  /** A model's name, or false for none. */
  readonly verifier?: string | false;
}

export type BatchProgress =
  | { readonly type: "planned"; readonly runs: number }
  | { readonly type: "line"; readonly run: PlannedRun; readonly entry: TraceEntry }
  | { readonly type: "ended"; readonly record: RunRecord };

interface Batch {
  /** Undefined when no card had to run. */
  readonly folder: string | undefined;
  readonly records: readonly RunRecord[];
  /** The cards that `changed` left out. */
  readonly unchanged: readonly string[];
}

/** Every card is read before any is run, so that a mistake in one costs no money. */
export async function runCards(
  workspace: SimWorkspace,
  paths: readonly string[],
  options: RunOptions,
  { signal, show }: { readonly signal: AbortSignal; show(progress: BatchProgress): void },
): Promise<Batch> {
  const executor = executorOf(workspace, options.model);
  const verifier = options.verifier === false ? undefined : verifierOf(workspace, options.verifier);

  const { cards: all, refusals } = loadWithFlows(workspace, findCards(workspace, paths));
  if (refusals.length > 0) throw new Problem(refusals);
  const conditionsOf = conditionsFinder(workspace, { executor, verifier });
  const conditions = new Map(all.map((planned) => [planned.loaded.path, conditionsOf(planned)]));
  const due = all.filter((planned) => !options.changed || hasChanged(workspace, planned, conditions));
  const unchanged = all.filter((planned) => !due.includes(planned)).map(({ loaded }) => loaded.path);
  if (due.length === 0) return { folder: undefined, records: [], unchanged };

  refuseMissing(executor);
  await workspace.sandbox();
  const folder = newBatch(workspace);
  const runs = plan(due, options.repeat, folder);
  const lanes = Math.min(options.concurrency ?? workspace.config.concurrency, runs.length);
  const capUsd = options.maxCost ?? workspace.config.maxCostUsd;
  const records: RunRecord[] = [];
  // Claude Code tells its cost only at the end of a turn, so each run is handed its share beforehand.
  let [freeUsd, idleLanes] = [capUsd, lanes];

  async function start(run: PlannedRun): Promise<RunRecord> {
    if (signal.aborted) return notRun(run, "It was not started, as the run was interrupted.");
    if (freeUsd <= 0) return notRun(run, `It was not started, as the cost cap of $${capUsd} is spent.`);
    const budgetUsd = freeUsd / idleLanes;
    [freeUsd, idleLanes] = [freeUsd - budgetUsd, idleLanes - 1];
    const onLine = (entry: TraceEntry) => show({ type: "line", run, entry });
    const record = await runCard({ ...run, workspace, executor, verifier, budgetUsd, signal, onLine });
    [freeUsd, idleLanes] = [freeUsd + budgetUsd - chargeFor(record), idleLanes + 1];
    return record;
  }

  show({ type: "planned", runs: runs.length });
  const queue = runs.entries();
  const lane = async () => {
    for (const [index, run] of queue) {
      const record = await start(run);
      saveRecord(record);
      records[index] = record;
      show({ type: "ended", record });
    }
  };
  await Promise.all(Array.from({ length: lanes }, lane));
  rememberOutcome(workspace, records, conditions);
  return { folder, records, unchanged };
}

/** Since the card last passed: the card itself, its conditions, or a directive that it used then or is given now. */
function hasChanged(
  workspace: SimWorkspace,
  { loaded, flow: { directives } }: FlowCard,
  conditions: ReadonlyMap<string, string>,
): boolean {
  const passed = lastPass(workspace, loaded.path);
  if (passed?.sha256 !== loaded.sha256 || passed.conditions !== conditions.get(loaded.path)) return true;
  const now = digestsOf(directives);
  const given = givenDirectives(loaded.card.entry.skill, directives).map(({ path }) => path);
  return [...given, ...Object.keys(passed.directives)].some((path) => now[path] !== passed.directives[path]);
}

function plan(due: readonly FlowCard[], repeats: number, batch: string): PlannedRun[] {
  const names = due.map(({ loaded }) => parse(loaded.path).name);
  return due.flatMap((planned, index) => {
    const name = names[index] ?? "";
    const distinct = names.indexOf(name) === index ? name : `${name}~${index + 1}`;
    return Array.from({ length: repeats }, (_, done) => ({
      ...planned,
      repeat: done + 1,
      folder: join(batch, repeats > 1 ? `${distinct}.${done + 1}` : distinct),
    }));
  });
}
