import { join, relative, resolve } from "node:path";
import { newest } from "../../clear/dated.ts";
import type { Health, Mode, VaultSearch } from "../../clear/facts.ts";
import { judgeClear } from "../../clear/gate.ts";
import { CONFIG_FILE } from "../../config/files.ts";
import { CLEAR_DEFAULTS } from "../../config/gate-defaults.ts";
import type { Config } from "../../config/schema.ts";
import type { Verdict } from "../../core/verdict.ts";
import { isWithin } from "../../core/within.ts";
import { realPath } from "../../system/real-path.ts";
import { readText } from "../../system/text-file.ts";
import { type FoundCheckout, findCheckouts } from "./checkouts.ts";
import { readHandoffs } from "./handoffs.ts";
import { askHealth } from "./health.ts";
import { placeOf } from "./notes.ts";
import { readRoadmaps } from "./phases.ts";
import { locateProject, noCheckout, type Project } from "./project.ts";
import { literal } from "./repository.ts";
import { lastCommit } from "./times.ts";
import { readUnsaved } from "./unsaved.ts";
import { readVault } from "./vault.ts";
import { findVault } from "./vault-search.ts";

interface ClearOptions {
  /** Any folder of the project. */
  readonly cwd: string;
  readonly mode: Mode;
  /** Absolute. */
  readonly vault?: string | undefined;
  /** False leaves out GSD's health command, which is slow and can only warn. */
  readonly health?: boolean;
}

/** What was looked at. */
interface ClearData {
  readonly mode: Mode;
  readonly project: string;
  readonly vault: string | null;
  readonly roadmaps: readonly {
    readonly path: string;
    readonly milestone: string | null;
    readonly rows: number;
  }[];
}

/** Writes nothing and fetches nothing. Throws a Problem outside a checkout, and for a broken config. */
export async function clearGate({
  cwd,
  mode,
  vault: given,
  health = true,
}: ClearOptions): Promise<{ verdict: Verdict; data: ClearData }> {
  const project = await locateProject(cwd);
  const { root, judged } = project;
  const { settings, from } = await settingsOf(project);
  const { search, owner } = vaultOf(project, given ?? (settings.vault && placeOf(settings.vault, from)));
  const vaultPath = search.is === "found" ? realPath(search.path) : undefined;
  const innerVault = vaultPath && vaultPath !== root && isWithin(root, vaultPath) ? [vaultPath] : [];
  const { checkouts, unseen } = await findCheckouts(project, vaultPath);
  if (checkouts.length === 0) throw noCheckout(cwd);

  const named = (settings.handoff ?? []).map((path) => resolve(from, path));
  const [unsaved, handoffs, commitAt, vault, byProject, answers] = await Promise.all([
    readUnsaved(project, checkouts),
    readHandoffs(project, checkouts, { named, vault: innerVault }),
    vaultPath ? lastCommitTime(project, checkouts, innerVault) : undefined,
    readVault(search, owner, mode === "end"),
    Promise.all(judged.map(({ folder }) => readRoadmaps(root, folder, checkouts))),
    Promise.all(
      judged.map(({ folder }): Promise<Health> | Health =>
        health ? askHealth(folder, root, checkouts, settings.healthSeconds) : { is: "left out" },
      ),
    ),
  ]);
  const roadmaps = judged.length > 0 ? byProject.flat() : undefined;
  const verdict = judgeClear({
    mode,
    checkouts: unsaved,
    unseen,
    handoffs,
    vault,
    roadmaps,
    lastCommit: commitAt,
    onStale: settings.staleReport,
    health: judged.length > 0 ? answers : [{ is: "no GSD" }],
  });
  const read = (roadmaps ?? []).flatMap(({ path, roadmap }) =>
    roadmap.is === "present"
      ? { path, milestone: roadmap.value.milestone ?? null, rows: roadmap.value.phases.length }
      : [],
  );
  return {
    verdict,
    data: { mode, project: root, vault: vault.is === "found" ? vault.path : null, roadmaps: read },
  };
}

/** A workspace's config comes before that of the sub-repository that the gate was asked in. */
async function settingsOf({ root, here }: Project): Promise<{ settings: Config["clear"]; from: string }> {
  for (const from of new Set([root, here?.root ?? root])) {
    const file = readText(join(from, CONFIG_FILE));
    // The config's parser is slow to load, and most projects that use this gate have no config.
    if (file.is !== "absent")
      return { settings: (await import("../../config/parse.ts")).parseConfig(file).clear, from };
  }
  return { settings: CLEAR_DEFAULTS, from: root };
}

/** A package's own vault comes before the repository's. `owner` is the folder that it was found for. */
function vaultOf(
  { root, here, judged }: Project,
  named: string | undefined,
): { search: VaultSearch; owner: string } {
  const own = judged.length === 1 && !named ? judged.map(({ place }) => place) : [];
  for (const owner of new Set([...own, root, here?.root ?? root])) {
    const search = findVault(owner, named);
    if (search.is !== "unused") return { search, owner };
  }
  return { search: { is: "unused" }, owner: root };
}

/** In any of the project's repositories, but not in the vault or in another package. */
async function lastCommitTime(
  { judged, packages }: Project,
  checkouts: readonly FoundCheckout[],
  vault: readonly string[],
): Promise<number | undefined> {
  const others = packages.filter((other) => !judged.some(({ place }) => isWithin(other, place)));
  const commits = checkouts
    .filter(({ kind }) => kind === "own")
    .map(({ repository, origin }) => {
      const leftOut = [...vault, ...others].filter((path) => path !== origin && isWithin(origin, path));
      return lastCommit(
        repository,
        leftOut.map((path) => literal(relative(origin, path))),
      );
    });
  return newest((await Promise.all(commits)).flatMap((commit) => commit ?? []))?.at;
}
