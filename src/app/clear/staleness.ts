import { createReadStream } from "node:fs";
import { join, posix, relative } from "node:path";
import type { PhaseFolder } from "../../clear/phase-files.ts";
import { frontMatterList, frontMatterText } from "../../markdown/front-matter.ts";
import { disk } from "../../system/file-view.ts";
import { realPath } from "../../system/real-path.ts";
import { checkoutAround, type FoundCheckout } from "./checkouts.ts";
import { PLANNING } from "./notes.ts";
import { commitTimes, mtimeOf } from "./times.ts";

/** Why GSD would call a report in a phase's folder stale, if it would. `text` is the report's. */
export type Staleness = (
  folder: PhaseFolder,
  report: string,
  text: string | undefined,
) => Promise<string | undefined>;

/** `root` holds `.planning/`. Walks the history once, and only if a report has no digest to go by. */
export function stalenessIn(root: string, checkouts: readonly FoundCheckout[]): Staleness {
  const planning = join(root, PLANNING);
  const checkout = checkoutAround(checkouts, realPath(planning));
  const inGit = checkout ? relative(checkout.repository.root, realPath(planning)) : "";
  const pathspecs = ["SUMMARY", "VERIFICATION"].map(
    (kind) => `:(glob)${join(inGit.replace(/[[\]*?\\]/g, "\\$&"), `**/*${kind}.md`)}`,
  );
  let commits: Promise<Map<string, number>> | undefined;
  // GSD's rule, which unlike ours takes a clean file's commit time whatever its mtime.
  async function timeOf(path: string): Promise<number> {
    commits ??= checkout && commitTimes(checkout.repository, pathspecs, checkout.status);
    return (await commits)?.get(join(inGit, path.slice(planning.length + 1))) ?? mtimeOf(path);
  }

  return async ({ summaries, plans }, report, text) => {
    const digest = frontMatterText(text, "covered_digest");
    if (digest)
      return uncovered(root, [...plans, ...summaries], frontMatterList(text, "covered_files"), digest);
    for (const summary of summaries) {
      if ((await timeOf(summary)) > (await timeOf(report))) return `${posix.basename(summary)} is newer`;
    }
    return undefined;
  };
}

async function uncovered(
  root: string,
  required: readonly string[],
  listed: readonly string[],
  digest: string,
): Promise<string | undefined> {
  const covered = [...new Set(listed.map((path) => posix.normalize(path.replaceAll("\\", "/"))))].sort();
  const left = required.map((path) => relative(root, path)).find((path) => !covered.includes(path));
  if (left) return `it does not cover ${left}`;
  return (await coveredDigest(root, covered)) === digest ? undefined : "a file that it covers has changed";
}

/** As GSD takes it. */
async function coveredDigest(root: string, paths: readonly string[]): Promise<string | undefined> {
  // Not imported, because few reports have a digest and the module is slow to load.
  const { createHash } = process.getBuiltinModule("node:crypto");
  if (paths.some((path) => disk.entry(join(root, path))?.is !== "file")) return undefined;
  const whole = createHash("sha256").update("v1\n");
  for (const path of paths) {
    // In pieces, since a report may cover a file of any size.
    const hash = createHash("sha256");
    for await (const piece of createReadStream(join(root, path))) hash.update(piece);
    whole.update(`${path}\n${hash.digest("hex")}\n`);
  }
  return `v1:sha256:${whole.digest("hex")}`;
}
