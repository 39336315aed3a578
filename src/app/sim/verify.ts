import { mkdirSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import type { RunRecord } from "../../sim/result.ts";
import { verifierOf } from "./agents.ts";
import { newBatch } from "./batches.ts";
import { cardPlace, loadCard } from "./cards.ts";
import { flowFinder } from "./flow.ts";
import { factsOfTrace, readGiven } from "./given-trace.ts";
import { recordOf } from "./new-record.ts";
import { saveRecord } from "./record-file.ts";
import { assess } from "./verifier.ts";
import type { SimWorkspace } from "./workspace.ts";

export interface VerifyOptions {
  readonly trace: string;
  readonly diff?: string;
  /** The fixture as the run left it. */
  readonly fixture?: string;
  readonly verifier?: string | false;
}

/** Judges a trace that was made elsewhere. Nobody observed it here, so all of it is the agent's own word. */
export async function verifyTrace(
  workspace: SimWorkspace,
  path: string,
  options: VerifyOptions,
  signal: AbortSignal,
): Promise<{ folder: string; record: RunRecord }> {
  const began = Date.now();
  const loaded = loadCard(cardPlace(workspace, path));
  const flow = flowFinder(workspace)(loaded);
  const text = readGiven("trace", options.trace);
  const diff = options.diff === undefined ? "" : readGiven("diff", options.diff);
  const facts = factsOfTrace(loaded, flow, { trace: text, diff, fixture: options.fixture });
  const isConfigured = options.verifier ?? workspace.config.verifier;
  const settings = isConfigured && verifierOf(workspace, options.verifier || undefined);

  const batch = newBatch(workspace);
  const folder = join(batch, parse(loaded.path).name);
  mkdirSync(folder);
  writeFileSync(join(folder, "TRACE.md"), text);
  const assessed = await assess(
    facts,
    { card: loaded.text, trace: text, diff },
    settings ? { workspace, settings, folder, signal } : undefined,
  );
  const lines = text ? text.replace(/\n$/, "").split("\n") : [];
  const record = recordOf(
    { loaded, flow, repeat: 1, folder },
    {
      ...assessed,
      model: undefined,
      seconds: (Date.now() - began) / 1000,
      trace: lines.map((line, index) => ({ number: index + 1, text: line, source: "declared" })),
    },
  );
  saveRecord(record);
  return { folder: batch, record };
}
