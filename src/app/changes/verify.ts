import { readApproval } from "../../artifacts/approval-file.ts";
import { CONFIG_FILE, SIGNERS_FILE } from "../../config/files.ts";
import { LAYOUT_MARKS } from "../../config/layouts.ts";
import { parseConfig } from "../../config/parse.ts";
import { rulesOf } from "../../config/rules.ts";
import { absent, known } from "../../core/fact.ts";
import { problem } from "../../core/problem.ts";
import { counted } from "../../core/render.ts";
import { type Finding, findingsOf, type Verdict, verdictOf } from "../../core/verdict.ts";
import { approvedPlan, checkDesign, checkPlan, type Plan, planDigest } from "../../guard/change.ts";
import { formerIds } from "../../guard/layout.ts";
import { specOf } from "../../guard/spec-line.ts";
import { shellWord } from "../../shell/quote.ts";
import { askGit, git, nulSeparated } from "../../system/git.ts";
import { readText } from "../../system/text-file.ts";
import { checkApproval } from "../approvals/signer.ts";
import {
  activeChanges,
  approvalPath,
  archivedApprovals,
  archivedChanges,
  plansOf,
  readChange,
  readPlans,
} from "./changes.ts";
import { adoption, commitOf, filesOfCommit, plansSince } from "./history.ts";
import { checkPlanApproved } from "./plan-gates.ts";
import { checkItem, hasCodeSince, itemsSince } from "./verify-items.ts";
import { type ChangeWorkspace, openChangeWorkspace } from "./workspace.ts";

/** With a base, the config and the signers are the base's, so that a branch cannot vouch for itself. */
export async function verifyApprovals(root: string, base: string | undefined): Promise<Verdict> {
  const { workspace, since } = base === undefined ? await fromAdoption(root) : await fromBase(root, base);

  const changes = activeChanges(workspace);
  const recent = await plansSince(workspace, since, readPlans(workspace));
  const items = await itemsSince(root, since);
  // Only a branch ties code to the items beside it. A whole history holds every kind of change.
  const withCode = base !== undefined && since !== undefined && (await hasCodeSince(root, since));
  const archivedIds = archivedChanges(workspace).flatMap(formerIds);

  const findings: Finding[] = [];
  for (const id of changes) findings.push(...(await checkChange(workspace, id)));
  for (const plan of recent) findings.push(...(await checkRecentPlan(workspace, plan, archivedIds)));
  for (const id of items) findings.push(...(await checkItem(workspace, id, withCode)));

  const counts = [
    counted(changes.length, "active change"),
    counted(recent.length, "new or changed plan"),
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
async function checkChange(workspace: ChangeWorkspace, id: string): Promise<Finding[]> {
  const change = await readChange(workspace, id);
  const subject = approvalPath(workspace, id);
  const findings: Finding[] =
    change.approvals.design.is === "absent" ? [] : [{ ...checkDesign(change), subject }];
  if (change.approvals.plan.is === "absent") return findings;

  const plans = plansOf(workspace, id);
  const plan = approvedPlan(change, plans) ?? plans.at(-1);
  if (!plan) {
    return [
      ...findings,
      findingsOf("plan-approved", subject).block(
        `It approves a plan, and ${id} has none.`,
        `Bring the plan back, or run: routelock revoke ${shellWord(id)} plan`,
      ),
    ];
  }
  return [...findings, ...checkPlan(change, plan).map((finding) => ({ subject, ...finding }))];
}

/** A plan stays behind when its change is archived, and is then vouched for by the approval in the archive. */
async function checkRecentPlan(
  workspace: ChangeWorkspace,
  { path, text }: Plan,
  archivedIds: readonly string[],
): Promise<Finding[]> {
  const spec = specOf(path, text, workspace.rules.layout, archivedIds);
  const ids = spec.is === "changes" ? spec.ids : spec.is === "archived" ? formerIds(spec.name) : [];
  for (const id of ids) {
    for (const file of archivedApprovals(workspace, id)) {
      const approval = known(
        await checkApproval(workspace, { id, stage: "plan" }, readApproval(file, "plan")),
      );
      if (approval?.signed && approval.sha256 === planDigest(text))
        return [
          findingsOf("plan-approved", path).pass(`${approval.by} approved it before ${id} was archived.`),
        ];
    }
  }
  return checkPlanApproved(workspace, path, readText(`${workspace.root}/${path}`));
}
