// What the checks showed on a tree is kept, so that a base is run once however many patches build on it.

import { rmSync } from "node:fs";
import { join } from "node:path";
import { known } from "../../core/fact.ts";
import { jsonIn } from "../../core/json.ts";
import { sha256 } from "../../core/sha256.ts";
import type { Observed } from "../../proof/change.ts";
import { disk } from "../../system/file-view.ts";
import { writeWhole } from "../../system/files.ts";
import { masked } from "../../system/masking.ts";
import { manifest } from "../../system/package.ts";
import { readText } from "../../system/text-file.ts";
import { ageOf, DAY_MS } from "../../system/time.ts";
import { picturesIn } from "./pictures.ts";

const MOST_RECORDS = 50;
const MAX_RECORD_BYTES = 64 * 2 ** 20;

export type Records = ReturnType<typeof recordsIn>;

/** `how` is all else that the results depend on. */
export function recordsIn(folder: string, how: unknown) {
  const fileOf = (tree: string) =>
    join(folder, `${sha256(JSON.stringify([tree, how, process.version, manifest().version]))}.json`);
  const pictures = picturesIn(join(folder, "pictures"));
  return {
    pictures,

    /** For a day, since the machine changes too. */
    of(tree: string): Observed | undefined {
      if (ageOf(fileOf(tree)) > DAY_MS) return undefined;
      return jsonIn(known(readText(fileOf(tree), MAX_RECORD_BYTES)) ?? "") as Observed | undefined;
    },

    /** A failure may be the machine's, and git may tell another commit's history, so those are looked at anew. */
    keep(tree: string, observed: Observed): void {
      if (observed.runs.some(({ failure, readsHistory }) => failure || readsHistory)) return;
      if (observed.evidence.some(({ is }) => is === "unreadable")) return;
      writeWhole(
        fileOf(tree),
        JSON.stringify(masked({ ...observed, runs: observed.runs.map((run) => ({ ...run, output: "" })) })),
      );
      const files = [...disk.list(folder)].flatMap(([name, is]) => (is === "file" ? join(folder, name) : []));
      for (const old of files.sort((one, other) => ageOf(one) - ageOf(other)).slice(MOST_RECORDS))
        rmSync(old, { force: true });
      pictures.removeOld();
    },
  };
}
