import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { prepareFolder } from "../../agents/run.ts";
import type { AgentSettings } from "../../config/roles.ts";
import { Problem } from "../../core/problem.ts";
import { judge } from "../../sim/judge/judge.ts";
import type { RunRecord } from "../../sim/result.ts";
import { readTrace, type TraceEntry, textOfTrace, writeTrace } from "../../sim/trace.ts";
import { maskKnown } from "../../system/masking.ts";
import { chargeFor, within } from "./budget.ts";
import { execute } from "./executor.ts";
import { buildFixture } from "./fixture.ts";
import { beginDiff, finalFiles } from "./fixture-files.ts";
import { inRunScratch } from "./isolation.ts";
import { type PlannedRun, recordOf } from "./new-record.ts";
import { assess } from "./verifier.ts";
import type { SimWorkspace } from "./workspace.ts";

interface RunSetup extends PlannedRun {
  readonly workspace: SimWorkspace;
  readonly executor: AgentSettings;
  readonly verifier: AgentSettings | undefined;
  /** For the Executor and the Verifier together. */
  readonly budgetUsd: number;
  readonly signal: AbortSignal;
  onLine(entry: TraceEntry): void;
}

/** One run of one card, from its fixture to its record. A fault of the harness is a result, and is not thrown. */
export async function runCard(setup: RunSetup): Promise<RunRecord> {
  mkdirSync(setup.folder, { recursive: true });
  try {
    return await inRunScratch((scratch) => perform(setup, scratch));
  } catch (error) {
    if (!(error instanceof Problem || (error instanceof Error && "syscall" in error))) throw error;
    return notRun(setup, `The harness failed: ${error.message}`);
  }
}

export function notRun(run: PlannedRun, fault: string): RunRecord {
  const { loaded, flow } = run;
  const assessment = judge({ card: loaded.card, directives: flow.directives, trace: readTrace(""), fault });
  return recordOf(run, { ...assessment, model: undefined, costUsd: 0, tokens: 0, seconds: 0, trace: [] });
}

async function perform(setup: RunSetup, scratch: string): Promise<RunRecord> {
  const { workspace, loaded, flow, folder, budgetUsd, signal } = setup;
  const began = Date.now();
  const fixtureRoot = join(scratch, "project");
  await buildFixture(workspace, loaded, flow, fixtureRoot);
  prepareFolder(setup.executor, fixtureRoot);
  const endDiff = await beginDiff(fixtureRoot, scratch);

  const about = { card: loaded.card, directives: flow.directives, fixtureRoot };
  const { entries, fault, model, costUsd, tokens } = await execute({
    ...about,
    workspace,
    settings: within(setup.executor, budgetUsd),
    scratch,
    stream: join(folder, "stream.jsonl"),
    signal,
    onLine: setup.onLine,
  });
  const trace = writeTrace(entries);
  const text = textOfTrace(trace);
  writeFileSync(join(folder, "TRACE.md"), text);
  const diff = maskKnown(await endDiff());
  writeFileSync(join(folder, "DIFF.txt"), diff);

  // Judged from the file's text, so that `sim verify` on it comes to the same.
  const facts = {
    ...about,
    trace: readTrace(text),
    fault,
    files: finalFiles(fixtureRoot),
  };
  const verifier = setup.verifier && {
    workspace,
    settings: within(setup.verifier, budgetUsd - chargeFor({ costUsd, tokens })),
    folder,
    signal,
  };
  const assessed = await assess(facts, { card: loaded.text, trace: text, diff }, verifier);
  return recordOf(setup, {
    ...assessed,
    trace,
    model,
    costUsd: costUsd + assessed.costUsd,
    tokens: tokens + assessed.tokens,
    seconds: (Date.now() - began) / 1000,
  });
}
