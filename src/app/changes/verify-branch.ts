// What `verify` asks of a branch as a whole.
import { listed } from "../../core/render.ts";
import { blocks, type Finding, findingsOf } from "../../core/verdict.ts";
import { type Change, checkPlan } from "../../guard/change.ts";
import { formerIds, type Layout, placeOf } from "../../guard/layout.ts";
import { layoutsOver } from "../../guard/places.ts";
import { shellWord } from "../../shell/quote.ts";
import { disk } from "../../system/file-view.ts";
import { git, nulSeparated } from "../../system/git.ts";
import { type Branch, commitsOnBranch } from "./activity.ts";
import { readChange } from "./changes.ts";
import { namesAt } from "./history.ts";
import { isSource } from "./source.ts";
import { standingOf, userOf, workflowsOver } from "./under-way.ts";
import type { ChangeWorkspace } from "./workspace.ts";

/** The changes in the archive that were not there at a commit. */
export async function archivedSince(
  workspace: ChangeWorkspace,
  layouts: readonly Layout[],
  since: string,
): Promise<Change[]> {
  const { root } = workspace;
  const changes: Change[] = [];
  for (const layout of layouts) {
    if (!layout.archive) continue;
    const before = await namesAt(root, since, layout.archive);
    for (const [name, is] of disk.list(`${root}/${layout.archive}`)) {
      if (is === "file" || before.includes(name) || disk.list(`${root}/${layout.archive}/${name}`).size === 0)
        continue;
      changes.push(await readArchived(workspace, layout, name));
    }
  }
  return changes;
}

/** Under the id that its approval was signed for, or else under its name without the date. */
export async function readArchived(
  workspace: ChangeWorkspace,
  layout: Layout,
  folder: string,
): Promise<Change> {
  const read = (name: string) =>
    readChange(workspace, { ...placeOf(layout, name), archivedAt: `${layout.archive}/${folder}` });
  const undated = await read(folder.replace(/^\d{4}-\d\d-\d\d-/, ""));
  const isSigned = ({ approvals: { design } }: Change) => design.is !== "present" || design.value.signed;
  if (isSigned(undated)) return undated;
  return (await Promise.all(formerIds(folder).map(read))).find(isSigned) ?? undated;
}

export function checkArchived(change: Change): Finding[] {
  const fix = `Move it back out of the archive, undo what it did to the specs, and have the owner approve it. \`routelock status\` then shows each step.`;
  return checkPlan(change).map((finding) => ({
    ...finding,
    subject: change.archivedAt ?? change.id,
    ...(blocks(finding) && { says: `It was archived, and ${finding.says}`, fix }),
  }));
}

/**
 * Source may not come with a change that lacks its approvals, unless it is another change's, which has them.
 * `archived` are those that the branch archived, which are checked by themselves.
 */
export async function checkSource(
  workspace: ChangeWorkspace,
  since: string,
  branch: Branch,
  archived: readonly Change[],
): Promise<Finding[]> {
  const { root } = workspace;
  const changed = nulSeparated(await git(root, ["diff", "--name-only", "--no-renames", "-z", since, "--"]));
  const byPackage = new Map<string, string[]>();
  for (const path of changed.filter((each) => isSource(workspace, each))) {
    const [{ base }] = layoutsOver(disk, workspace, path);
    byPackage
      .set(base, byPackage.get(base) ?? [])
      .get(base)
      ?.push(path);
  }
  const authors = [await userOf(root), ...(await commitsOnBranch(root, branch)).map(({ author }) => author)];

  const findings: Finding[] = [];
  for (const paths of byPackage.values()) {
    const workflows = await workflowsOver(workspace, paths[0] ?? "");
    const built = workflows.findIndex((some) =>
      some.some(({ base }) => archived.some(({ layout }) => layout.base === base)),
    );
    const { waiting } = await standingOf(workspace, built < 0 ? workflows : workflows.slice(0, built), {
      branch,
      authors,
      judgesBranch: true,
    });
    for (const { change } of waiting) {
      findings.push(
        findingsOf("code-gate").block(
          `plan not approved for ${change.id}, and source such as ${listed(paths, 3)} comes with it.`,
          `Have it approved: \`routelock status\` shows the next step. If the source is not for it, the owner runs: routelock set-aside ${shellWord(change.id)}`,
        ),
      );
    }
  }
  return findings;
}
