import { CONFIG_FILE, SIGNERS_FILE } from "../../config/files.ts";
import { LAYOUT_MARKS } from "../../config/layouts.ts";
import { parseConfig } from "../../config/parse.ts";
import { rulesOf } from "../../config/rules.ts";
import { absent, known } from "../../core/fact.ts";
import { problem } from "../../core/problem.ts";
import { counted } from "../../core/render.ts";
import { type Finding, findingsOf, type Verdict, verdictOf } from "../../core/verdict.ts";
import { type Change, checkDesign, checkPlan, isReady, isSetAside } from "../../guard/change.ts";
import type { ChangeDocument } from "../../guard/documents.ts";
import { changesIn, packageAt } from "../../guard/places.ts";
import { BOUNDED_FILE } from "../../guard/protected.ts";
import { shellWord } from "../../shell/quote.ts";
import { disk } from "../../system/file-view.ts";
import { askGit, git, nulSeparated } from "../../system/git.ts";
import { type Branch, readBranch } from "./activity.ts";
import { readChange } from "./changes.ts";
import { approvalPath } from "./documents.ts";
import { allLayouts, archivesOf } from "./find.ts";
import { adoption, commitOf, filesOfCommit, plansSince } from "./history.ts";
import { checkPlanApproved } from "./plan-gates.ts";
import { ownersOf, sharedPlans } from "./plans.ts";
import {
  archivedSince,
  changedSince,
  checkArchived,
  checkPublished,
  checkSource,
  checkSynced,
  readArchived,
} from "./verify-branch.ts";
import { checkItem, hasCodeSince, itemsSince } from "./verify-items.ts";
import { type ChangeWorkspace, openChangeWorkspace } from "./workspace.ts";

/** With a base, the config and the signers are the base's, so that a branch cannot vouch for itself. */
export async function verifyApprovals(root: string, base: string | undefined): Promise<Verdict> {
  const { workspace, since } = base === undefined ? await fromAdoption(root) : await fromBase(root, base);

  const layouts = await allLayouts(workspace);
  const changes: Change[] = [];
  for (const place of layouts.flatMap((layout) => changesIn(disk, root, layout)))
    changes.push(await readChange(workspace, place));
  const plans = [
    ...layouts.flatMap((layout) => sharedPlans(workspace, layout)),
    ...changes.flatMap(({ plans }) => plans),
  ];
  const byPath = new Map(plans.map((plan) => [plan.path, plan]));
  for (const { path } of changes.filter(isSetAside).flatMap(({ plans }) => plans)) byPath.delete(path);
  const recent = await plansSince(workspace, since, [...byPath.values()]);
  const branch = await readBranch(root, base && since);
  const fork = await forkOf(root, branch);
  const archived = fork ? await archivedSince(workspace, layouts, fork) : [];
  const changed = await changedSince(root, fork);
  const items = await itemsSince(root, since);
  // Only a branch ties code to the items beside it. A whole history holds every kind of change.
  const withCode = base !== undefined && since !== undefined && (await hasCodeSince(root, since));
  // Only the checkout's own owner can have put the file there.
  const isBounded = base === undefined && disk.entry(`${root}/${BOUNDED_FILE}`)?.is === "file";

  const findings = [
    ...changes.flatMap((change) => checkClaims(root, change)),
    ...archived.flatMap(checkArchived),
    ...(fork ? await checkPublished(workspace, changed, branch) : []),
    ...(fork ? await checkSynced(workspace, fork, changed, archived) : []),
  ];
  for (const plan of recent) findings.push(...(await checkRecentPlan(workspace, plan)));
  if (fork && workspace.rules.code && !isBounded)
    findings.push(...(await checkSource(workspace, changed, branch, archived)));
  for (const id of items) findings.push(...(await checkItem(workspace, id, withCode)));

  const counts = [
    counted(changes.length, "active change"),
    counted(recent.length, "new or changed plan"),
    ...(archived.length > 0 ? [counted(archived.length, "newly archived change")] : []),
    ...(items.length > 0 ? [counted(items.length, "work item")] : []),
  ];
  return verdictOf([...distinct(findings), findingsOf("verify").pass(`Looked at ${counts.join(", ")}.`)]);
}

/** A change's approvals are met twice: with the change, and with its plan, where the design's has no subject. */
function distinct(findings: readonly Finding[]): Finding[] {
  return findings.filter(
    ({ subject, says }, index) =>
      index === findings.findIndex((first) => first.says === says && (!subject || first.subject === subject)),
  );
}

/** Where this branch left the trunk. On a trunk, only what is not committed is new. */
async function forkOf(root: string, { bases }: Branch): Promise<string | undefined> {
  return bases.length > 0 ? askGit(root, ["merge-base", "HEAD", ...bases]) : commitOf(root, "HEAD");
}

async function fromAdoption(
  root: string,
): Promise<{ workspace: ChangeWorkspace; since: string | undefined }> {
  const [workspace, since] = [openChangeWorkspace(root), await adoption(root)];
  const isShallow = (await git(root, ["rev-parse", "--is-shallow-repository"])) === "true";
  if (isShallow && !(await commitOf(root, `${since}^`))) {
    throw problem(
      "history",
      "This clone is shallow, so new plans cannot be told from old ones.",
      "git fetch --unshallow (in CI: fetch-depth: 0)",
    );
  }
  return { workspace, since };
}

async function fromBase(root: string, base: string): Promise<{ workspace: ChangeWorkspace; since: string }> {
  const commit = await commitOf(root, base);
  const since = commit && (await askGit(root, ["merge-base", commit, "HEAD"]));
  if (!commit || !since) {
    throw problem(
      "base",
      `${base} is not a commit that shares history with this checkout.`,
      "Check the name. In CI, fetch the whole history (fetch-depth: 0).",
    );
  }
  const files = await filesOfCommit(root, commit, (path) => path === CONFIG_FILE || path === SIGNERS_FILE);
  const config = files.get(CONFIG_FILE);
  if (!config)
    throw problem(
      "base",
      `${base} has no ${CONFIG_FILE}, so it trusts nobody yet.`,
      "Merge what `routelock init` wrote first.",
    );
  const marks = nulSeparated(
    await git(root, ["ls-tree", "-z", "--name-only", commit, ...LAYOUT_MARKS.map(([, folder]) => folder)]),
  );
  const rules = rulesOf(
    parseConfig(config).gates,
    () => LAYOUT_MARKS.find(([, folder]) => marks.includes(folder))?.[0],
  );
  return { since, workspace: { root, rules, signers: files.get(SIGNERS_FILE) ?? absent } };
}

/** A change may be unapproved, but an approval that it claims must hold. */
function checkClaims(root: string, change: Change): Finding[] {
  const { id, approvals, plans, strays } = change;
  const subject = approvalPath(root, change);
  const findings: Finding[] = approvals.design.is === "absent" ? [] : [{ ...checkDesign(change), subject }];
  if (approvals.plan.is === "absent") return findings;
  if (plans.length > 0 || strays.length > 0)
    return [...findings, ...checkPlan(change).map((finding) => ({ subject, ...finding }))];
  return [
    ...findings,
    findingsOf("plan-approved", subject).block(
      `It approves a plan, and ${id} has none.`,
      `Bring the plan back, or run: routelock revoke ${shellWord(id)} plan`,
    ),
  ];
}

/** A plan stays behind when its change is archived, and is then vouched for by the approval in the archive. */
async function checkRecentPlan(workspace: ChangeWorkspace, plan: ChangeDocument): Promise<Finding[]> {
  const { name, path, text } = plan;
  for (const change of name === "" ? await archivedOwners(workspace, plan) : []) {
    if (isReady(change) && change.plans.some((each) => each.path === path)) {
      const says = `${known(change.approvals.plan)?.by} approved it before ${change.id} was archived.`;
      return [findingsOf("plan-approved", path).pass(says)];
    }
  }
  return checkPlanApproved(workspace, path, text);
}

async function archivedOwners(workspace: ChangeWorkspace, { path, text }: ChangeDocument): Promise<Change[]> {
  const owners = ownersOf(workspace, path, known(text) ?? "");
  if (owners.is === "archived")
    return [await readArchived(workspace, packageAt(disk, workspace, path), owners.name)];
  const archives =
    owners.is === "changes" ? owners.places.flatMap((place) => archivesOf(workspace, place)) : [];
  return Promise.all(archives.map((place) => readChange(workspace, place)));
}
