import { CONFIG_FILE, SIGNERS_FILE } from "../../config/files.ts";
import { listed } from "../../core/render.ts";
import { blocks, type Finding, findingsOf } from "../../core/verdict.ts";
import { type Change, checkPlan } from "../../guard/change.ts";
import type { GatedRepository } from "../../guard/gated-repository.ts";
import { type ChangePlace, changePath, changesFolder, type Layout } from "../../guard/layout.ts";
import { changesIn, layoutsOver } from "../../guard/places.ts";
import { BOUNDED_FILE } from "../../guard/protected.ts";
import { shellWord } from "../../shell/quote.ts";
import { PLACEHOLDER } from "../../shell/text.ts";
import { disk } from "../../system/file-view.ts";
import { git, ignoredOf } from "../../system/git.ts";
import { readBranch } from "../changes/activity.ts";
import { approvalPath } from "../changes/documents.ts";
import { revocationFolders } from "../changes/revocations.ts";
import { hasWorkflow, paperworkOf, standingOf, userOf, workflowsOver } from "../changes/under-way.ts";
import { findProject } from "../project.ts";
import { cacheKey, rememberOpen } from "./open-gate-cache.ts";

const MINUTE_MS = 60_000;

/** `paths` are source files, relative to the root. */
export async function checkCode(repository: GatedRepository, paths: readonly string[]): Promise<Finding[]> {
  const { root } = repository;
  if (disk.entry(`${root}/${BOUNDED_FILE}`)?.is === "file") return [];
  const byKey = new Map<string, string[]>();
  for (const path of paths) {
    const key = cacheKey(repository, path);
    byKey
      .set(key, byKey.get(key) ?? [])
      .get(key)
      ?.push(path);
  }
  return (await Promise.all([...byKey].map(([key, some]) => checkPackage(repository, key, some)))).flat();
}

async function checkPackage(
  repository: GatedRepository,
  key: string,
  paths: readonly string[],
): Promise<Finding[]> {
  const [{ root }, [path = ""], began] = [repository, paths, Date.now()];
  const [workflows, branch, user] = await Promise.all([
    workflowsOver(repository, path),
    readBranch(root),
    userOf(root),
  ]);
  const { waiting, approved } = await standingOf(repository, workflows, { branch, authors: [user] });
  if (waiting.length === 0) {
    // No file that could be watched tells of a new package.
    const minutes = hasWorkflow(repository, layoutsOver(disk, repository, path)) ? 60 : 1;
    const grounds = [...(await settingsFiles(root)), ...changeFiles(repository, workflows, approved)];
    rememberOpen(root, key, grounds, { began, until: began + minutes * MINUTE_MS });
    return [];
  }
  const ignored = await ignoredOf(root, paths);
  const edited = paths.filter((each) => !ignored.has(each));
  return edited.length > 0 ? waiting.map(({ change }) => denial(change, edited)) : [];
}

function denial(change: Change, edited: readonly string[]): Finding {
  const { id } = change;
  const unapproved = `plan not approved for ${id}`;
  const first = checkPlan(change).find(blocks);
  const reason = first && first.says !== `${unapproved}.` ? `${first.says} ` : "";
  return findingsOf("code-gate").block(
    `${unapproved}, which is being worked on, so source such as ${listed(edited, 3).replaceAll(PLACEHOLDER, "…")} may not be edited yet.`,
    `${first && "fix" in first ? `${reason}${first.fix}\n` : ""}If this edit is not for ${id}, ask the owner to run \`routelock set-aside ${shellWord(id)}\`, or to create ${BOUNDED_FILE} for a small task. Output can go to a .log file.`,
  );
}

/** What tells the rules, the signers, the revocations, the user and the commit. */
async function settingsFiles(root: string): Promise<string[]> {
  const moved = ["HEAD", "logs/HEAD", "index", "FETCH_HEAD", "config", "reftable"];
  const asked = ["rev-parse", "--path-format=absolute", ...moved.flatMap((file) => ["--git-path", file])];
  const [project, ofGit] = await Promise.all([findProject(root), git(root, asked)]);
  return [
    `${root}/${CONFIG_FILE}`,
    `${root}/${SIGNERS_FILE}`,
    ...revocationFolders(project),
    ...ofGit.split("\n"),
  ];
}

/** An approved change opens the gate whatever the others of its workflow hold, so those need not be watched. */
function changeFiles(
  { root, rules }: GatedRepository,
  workflows: readonly (readonly Layout[])[],
  approved: ChangePlace | undefined,
): string[] {
  const layouts = [...workflows.flat(), rules.layout];
  const places = workflows.flatMap((some) => {
    const active = some.flatMap((layout) => changesIn(disk, root, layout));
    return approved && active.some(({ id }) => id === approved.id) ? [approved] : active;
  });
  const shallow = [
    ...paperworkOf(layouts),
    ...layouts.flatMap(({ archive }) => archive ?? []),
    ...places.flatMap((place) => [approvalPath(root, place), ...groupsAround(place)]),
  ];
  const deep = [...places.map(changePath), ...layouts.flatMap(({ plans }) => plans ?? [])];
  return [
    ...shallow.map((path) => `${root}/${path}`),
    ...deep.flatMap((path) => withAllBelow(`${root}/${path}`)),
  ];
}

function groupsAround({ layout }: ChangePlace): string[] {
  const names = changesFolder(layout).split("/");
  const depth = layout.group.split("/").length;
  return Array.from({ length: depth }, (_, up) => names.slice(0, names.length - up).join("/"));
}

function withAllBelow(path: string): string[] {
  const below = [...disk.list(path)].flatMap(([name, is]) =>
    is === "folder" ? withAllBelow(`${path}/${name}`) : `${path}/${name}`,
  );
  return [path, ...below];
}
