// What `verify` asks of a branch as a whole.
import { posix } from "node:path";
import { absent, known } from "../../core/fact.ts";
import { listed } from "../../core/render.ts";
import { blocks, type Finding, findingsOf } from "../../core/verdict.ts";
import { type Change, checkPlan } from "../../guard/change.ts";
import {
  changesFolder,
  formerIds,
  type Layout,
  placeOf,
  publishedSpecAt,
  undated,
} from "../../guard/layout.ts";
import { layoutsOver, packageAt } from "../../guard/places.ts";
import { shellWord } from "../../shell/quote.ts";
import { disk } from "../../system/file-view.ts";
import { git, nulSeparated } from "../../system/git.ts";
import { type Branch, commitsOf, commitsOnBranch } from "./activity.ts";
import { readChange } from "./changes.ts";
import { filesOfCommit, namesAt } from "./history.ts";
import { publishedEarly } from "./publishing.ts";
import { isSource } from "./source.ts";
import { standingOf, userOf, workflowsOver } from "./under-way.ts";
import type { ChangeWorkspace } from "./workspace.ts";

/** The changes in the archive that were not there at a commit. */
export async function archivedSince(
  workspace: ChangeWorkspace,
  layouts: readonly Layout[],
  since: string,
): Promise<Change[]> {
  const changes: Change[] = [];
  for (const layout of layouts) {
    for (const folder of await newInArchive(workspace.root, since, layout))
      changes.push(await readArchived(workspace, layout, folder));
  }
  return changes;
}

/** By their paths within the archive. A folder with no files of its own, and no specs, is a group. */
async function newInArchive(root: string, since: string, layout: Layout, group = ""): Promise<string[]> {
  if (!layout.archive) return [];
  const parent = posix.join(layout.archive, group, ".");
  const before = await namesAt(root, since, parent);
  const found: string[] = [];
  for (const [name, is] of disk.list(`${root}/${parent}`)) {
    if (is === "file") continue;
    const isGroup = [...disk.list(`${root}/${parent}/${name}`)].every(
      ([inner, kind]) => kind === "folder" && inner !== "specs",
    );
    if (isGroup) found.push(...(await newInArchive(root, since, layout, `${group}${name}/`)));
    else if (!before.includes(name)) found.push(group + name);
  }
  return found;
}

/** Under the id that its approval was signed for, or else under its name without the date. */
export async function readArchived(
  workspace: ChangeWorkspace,
  layout: Layout,
  folder: string,
): Promise<Change> {
  const read = (name: string) =>
    readChange(workspace, { ...placeOf(layout, name), archivedAt: `${layout.archive}/${folder}` });
  const plain = await read(folder.split("/").map(undated).join("/"));
  const isSigned = ({ approvals: { design } }: Change) => design.is !== "present" || design.value.signed;
  if (isSigned(plain)) return plain;
  const names = [...formerIds(folder), ...(await namesInGroups(workspace.root, layout, plain.name))];
  return (await Promise.all(names.map(read))).find(isSigned) ?? plain;
}

/** As "billing/invoices", for each group that ever had a change of this name. */
async function namesInGroups(root: string, layout: Layout, name: string): Promise<string[]> {
  const folder = changesFolder(layout);
  const paths = (await commitsOf(root, ["HEAD"], [folder])).flatMap((commit) => commit.paths);
  const inner = paths
    .map((path) => path.slice(folder.length + 1))
    .filter((path) => path.includes(`/${name}/`));
  return [...new Set(inner.map((path) => path.slice(0, path.indexOf(`/${name}/`) + 1) + name))];
}

/** To copy a change's specs to where they are published, and delete it, is to archive it with no trace to check. */
export async function checkPublished(
  { root }: ChangeWorkspace,
  changed: readonly string[],
  branch: Branch,
): Promise<Finding[]> {
  const touched = [...changed, ...(await commitsOnBranch(root, branch)).flatMap(({ paths }) => paths)];
  const gone = touched.flatMap((path) => {
    const [, top, name = "", capability] =
      /^((?:.*\/)?openspec)\/changes\/(?!archive\/)(.+)\/specs\/([^/]+)\//.exec(path) ?? [];
    if (!top || disk.entry(`${root}/${top}/changes/${name}`)) return [];
    const isPublished = changed.some((each) => each.startsWith(`${top}/specs/${capability}/`));
    const isArchived = changed.some(
      (each) => each.startsWith(`${top}/changes/archive/`) && each.includes(`/specs/${capability}/`),
    );
    return isPublished && !isArchived ? `${top}/changes/${name}` : [];
  });
  return [...new Set(gone)].map((folder) =>
    findingsOf("archive", folder).block(
      "This branch deletes the change, and edits the published specs that it was about.",
      "Bring it back, have it approved, and archive it. If it is just dropped, do that on another branch.",
    ),
  );
}

/** The same, with the change left where it is. */
export async function checkSynced(
  workspace: ChangeWorkspace,
  since: string,
  changed: readonly string[],
  archived: readonly Change[],
): Promise<Finding[]> {
  const { root } = workspace;
  const added = nulSeparated(await git(root, ["ls-files", "-z", "--others", "--exclude-standard"]));
  const paths = new Set(
    [...changed, ...added].filter((path) => publishedSpecAt(packageAt(disk, workspace, path), path)),
  );
  if (paths.size === 0) return [];
  const old = await filesOfCommit(root, since, (path) => paths.has(path));
  const findings: Finding[] = [];
  for (const path of paths) {
    const edit = {
      path,
      before: known(old.get(path) ?? absent) ?? "",
      after: disk.read(`${root}/${path}`) ?? "",
    };
    for (const { id } of await publishedEarly(workspace, edit, archived)) {
      findings.push(
        findingsOf("archive", path).block(
          `This branch publishes specs of ${id}, which is not approved.`,
          "Undo that, or have it approved: `routelock status` shows the next step.",
        ),
      );
    }
  }
  return findings;
}

export async function changedSince(root: string, since: string | undefined): Promise<string[]> {
  if (!since) return [];
  return nulSeparated(await git(root, ["diff", "--name-only", "--no-renames", "-z", since, "--"]));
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
  changed: readonly string[],
  branch: Branch,
  archived: readonly Change[],
): Promise<Finding[]> {
  const { root } = workspace;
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
