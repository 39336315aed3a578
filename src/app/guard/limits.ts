import type { Limit } from "../../core/effects.ts";
import { type Finding, findingsOf } from "../../core/verdict.ts";
import { isWithin } from "../../core/within.ts";
import type { GatedRepository } from "../../guard/gated-repository.ts";
import { ignoredOf } from "../../system/git.ts";

/** A call that a limit kept us from seeing is denied, unless what was hidden lies where nothing is protected. */
export async function checkLimits(
  limits: readonly Limit[],
  repository: GatedRepository | undefined,
): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const { why, fix, folders } of limits) {
    if (folders && repository && (await holdNothing(folders, repository))) continue;
    findings.push(findingsOf("limit").unknown(`What this call would change cannot be checked: ${why}.`, fix));
  }
  return findings;
}

/** True of folders outside the repository, and of those that git ignores, save the workflow's own. */
async function holdNothing(folders: readonly string[], { root, rules }: GatedRepository): Promise<boolean> {
  const own = [...rules.layout.paperwork, rules.layout.plans ?? [], ".routelock"]
    .flat()
    .map((path) => `${root}/${path}`);
  if (
    folders.some((folder) =>
      own.some((path) => folder === "/" || isWithin(folder, path) || isWithin(path, folder)),
    )
  )
    return false;
  const inside = folders
    .filter((folder) => isWithin(root, folder))
    .map((folder) => `${folder.slice(root.length + 1)}/`);
  const ignored = inside.length > 0 ? await ignoredOf(root, inside) : undefined;
  return inside.every((folder) => ignored?.has(folder));
}
