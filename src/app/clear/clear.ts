import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import type { Health, Mode } from "../../clear/facts.ts";
import { judgeClear } from "../../clear/gate.ts";
import { CONFIG_FILE } from "../../config/files.ts";
import { CLEAR_DEFAULTS } from "../../config/gate-defaults.ts";
import type { Config } from "../../config/schema.ts";
import { problem } from "../../core/problem.ts";
import type { Verdict } from "../../core/verdict.ts";
import { isFolder } from "../../system/file-view.ts";
import { realPath } from "../../system/real-path.ts";
import { readText } from "../../system/text-file.ts";
import { readCheckoutStatus } from "./checkout.ts";
import { readHandoffs } from "./handoffs.ts";
import { askHealth } from "./health.ts";
import { PLANNING, placeOf } from "./notes.ts";
import { readRoadmaps } from "./phases.ts";
import { literal, repositoryAt, type TrackedFolder } from "./repository.ts";
import { lastCommit } from "./times.ts";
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
  const repository = await wholeRepository(cwd);
  const { root } = repository;
  const settings = await settingsOf(root);
  const isGsd = isFolder(join(root, PLANNING));

  const healthAnswer: Promise<Health> | Health =
    isGsd && health ? askHealth(root, settings.healthSeconds) : { is: isGsd ? "left out" : "no GSD" };
  const status = readCheckoutStatus(repository);
  const search = findVault(root, given ?? (settings.vault && placeOf(settings.vault, root)));
  const innerVault = (search.is === "found" ? [relative(root, realPath(search.path))] : []).filter(
    (path) => path && !path.startsWith("../") && path !== "..",
  );

  const [checkout, handoff, commit, vault, roadmaps] = await Promise.all([
    status,
    readHandoffs(repository, status, { isGsd, named: settings.handoff ?? [], vault: innerVault }),
    search.is === "found" ? lastCommit(repository, innerVault.map(literal)) : undefined,
    readVault(search, root, mode === "end"),
    isGsd ? readRoadmaps(repository, status) : undefined,
  ]);
  const verdict = judgeClear({
    ...handoff,
    mode,
    checkout,
    vault,
    roadmaps,
    lastCommit: commit?.at,
    onStale: settings.staleReport,
    health: await healthAnswer,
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

async function wholeRepository(cwd: string): Promise<TrackedFolder> {
  const found = await repositoryAt(cwd);
  if (found.is === "present") return { ...found.value, prefix: "" };
  throw problem(
    "repository",
    `${cwd} ${existsSync(cwd) ? "is not in a git checkout" : "does not exist"}.`,
    "Go to your project's folder, or name it with --project.",
    found.is === "unreadable" ? found.why : undefined,
  );
}

/** The config's parser is slow to load, and most projects that use this gate have no config. */
async function settingsOf(root: string): Promise<Config["clear"]> {
  const file = readText(join(root, CONFIG_FILE));
  return file.is === "absent"
    ? CLEAR_DEFAULTS
    : (await import("../../config/parse.ts")).parseConfig(file).clear;
}
