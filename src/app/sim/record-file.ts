import { join } from "node:path";
import * as z from "zod";
import { problem } from "../../core/problem.ts";
import { CAUSES, RESULTS, type RunRecord } from "../../sim/result.ts";
import { writeWhole } from "../../system/files.ts";
import { readText } from "../../system/text-file.ts";

export const RECORD_FILE = "result.json";
const SCHEMA = 1;
// Records hold traces of up to 16 MiB, and each line grows by its number and its source.
const MAX_BYTES = 256 * 1024 * 1024;

const line = z.int().nonnegative();
const judged = {
  id: z.string(),
  text: z.string(),
  evidence: z.array(
    z.object({
      rule: z.string().exactOptional(),
      holds: z.boolean(),
      says: z.string(),
      lines: z.array(line),
      searched: z.array(z.tuple([line, line])).exactOptional(),
    }),
  ),
};
const judgement = z.discriminatedUnion("verdict", [
  z.object({
    ...judged,
    verdict: z.enum(["CONFIRMED", "VIOLATED"]),
    by: z.enum(["rules", "verifier"]),
    citation: z.object({ path: z.string(), file: z.string().exactOptional(), line, text: z.string() }),
  }),
  z.object({ ...judged, verdict: z.literal("UNJUDGED"), why: z.string(), fix: z.string() }),
]);
// Loose, so that saving a ruling keeps whatever else the file holds.
const stored = z.looseObject({
  schema: z.literal(SCHEMA),
  result: z.enum(RESULTS),
  fault: z.string().exactOptional(),
  checkpoints: z.array(judgement),
  improvisations: z.array(z.object({ says: z.string(), line: line.exactOptional() })),
  card: z.object({ path: z.string(), title: z.string(), sha256: z.string() }),
  repeat: z.int().positive(),
  directives: z.record(z.string(), z.string()),
  model: z.string().optional(),
  costUsd: z.number(),
  tokens: z.number().default(0),
  seconds: z.number(),
  trace: z.array(z.object({ number: line, text: z.string(), source: z.enum(["observed", "declared"]) })),
  rulings: z.array(
    z.object({ checkpoint: z.string(), cause: z.enum(CAUSES), note: z.string(), at: z.string() }),
  ),
});
const newer = z.object({ schema: z.number().gt(SCHEMA) });

export function saveRecord(record: RunRecord): void {
  writeWhole(join(record.folder, RECORD_FILE), `${JSON.stringify({ schema: SCHEMA, ...record }, null, 2)}\n`);
}

/** The record's `folder` is where it was found, so a folder that was moved, or fetched from CI, still works. */
export function readRecord(folder: string): RunRecord {
  const path = join(folder, RECORD_FILE);
  const damaged = (why: string, detail?: string) =>
    problem(
      "run-record",
      `Cannot read ${path}: ${why}.`,
      "Restore or remove that file, or run the card again.",
      detail,
    );

  const text = readText(path, MAX_BYTES);
  if (text.is !== "present") throw damaged(text.is === "absent" ? "it is not there" : text.why);
  let value: unknown;
  try {
    value = JSON.parse(text.value);
  } catch (error) {
    throw damaged("it is not JSON", (error as Error).message);
  }
  if (newer.safeParse(value).success) {
    throw problem("run-record", `${path} was written by a newer Routelock.`, "Update Routelock.");
  }
  const { data, error } = stored.safeParse(value);
  if (error)
    throw damaged("it is not the record of a run", z.prettifyError({ issues: error.issues.slice(0, 5) }));
  const { schema: _, model, ...record } = data;
  return { ...record, model, folder };
}
