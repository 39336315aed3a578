import { rmSync } from "node:fs";
import { basename, join } from "node:path";
import * as z from "zod";
import { known } from "../../core/fact.ts";
import { jsonIn } from "../../core/json.ts";
import { summarise } from "../../sim/report/summary.ts";
import { passes, type RunRecord } from "../../sim/result.ts";
import { writeWhole } from "../../system/files.ts";
import { readText } from "../../system/text-file.ts";
import { stateName } from "../state-folder.ts";
import type { SimWorkspace } from "./workspace.ts";

const digests = z.object({
  sha256: z.string(),
  directives: z.record(z.string(), z.string()),
  conditions: z.string(),
});
type Digests = z.output<typeof digests>;

/** Remembers each card that passed in all its repeats, and forgets the others among `records`. `conditions` is by card. */
export function rememberOutcome(
  workspace: SimWorkspace,
  records: readonly RunRecord[],
  conditions: ReadonlyMap<string, string>,
): void {
  for (const { path, result, runs } of summarise(records).cards) {
    const passed = passes(result) ? commonDigests(runs) : undefined;
    if (passed)
      writeWhole(fileOf(workspace, path), JSON.stringify({ ...passed, conditions: conditions.get(path) }));
    else rmSync(fileOf(workspace, path), { force: true });
  }
}

/** What the card, its directives and its conditions were when it last passed. A damaged note only costs another run. */
export function lastPass(workspace: SimWorkspace, cardPath: string): Digests | undefined {
  return digests.safeParse(jsonIn(known(readText(fileOf(workspace, cardPath))) ?? "")).data;
}

/** Undefined when a file was edited between the repeats, since no one version then passed them all. */
function commonDigests(runs: readonly RunRecord[]): Omit<Digests, "conditions"> | undefined {
  const used = runs.flatMap((run) => Object.entries(run.directives));
  const directives = Object.fromEntries(used);
  const [sha256, other] = new Set(runs.map(({ card }) => card.sha256));
  const isSteady = other === undefined && used.every(([path, digest]) => directives[path] === digest);
  return sha256 !== undefined && isSteady ? { sha256, directives } : undefined;
}

// A file per card, so that two commands at once do not overwrite each other's notes.
function fileOf({ runs }: SimWorkspace, cardPath: string): string {
  return join(runs, "passed", `${stateName(basename(cardPath, ".md"), cardPath)}.json`);
}
