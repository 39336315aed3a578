import { readApproval } from "../../../artifacts/approval-file.ts";
import { FILES, folderOf } from "../../../artifacts/artifact.ts";
import { absent, known } from "../../../core/fact.ts";
import { Problem, problem } from "../../../core/problem.ts";
import { blocks } from "../../../core/verdict.ts";
import { checkCommands } from "../../../pipeline/checks.ts";
import type { GateJudgement, TaskResult } from "../../../pipeline/machine/events.ts";
import * as gates from "../../../pipeline/stages/gates.ts";
import type { WorkStage } from "../../../pipeline/stages/stages.ts";
import { keep } from "../../../system/clone/clone.ts";
import { conflictedFiles } from "../../../system/clone/read.ts";
import { commitTree, mergeOnto } from "../../../system/clone/write.ts";
import { isAncestor } from "../../../system/git.ts";
import { checkApproval, stored } from "../../approvals/signer.ts";
import { folderAt, patchOf, sensitiveIn } from "../facts.ts";
import { hostedForgeOf } from "../services.ts";
import { commitMessage, type Job, runChecks } from "./job.ts";
import { awaitChecks, PUSH_FOUND, postReview } from "./on-forge.ts";

const itemFolder = (job: Job) => folderAt(job, job.item.id, job.item.head);

/**
 * Each gathers the facts of one gate from the item's commit, and hands them to the pure judge. There is no
 * judgement when a person turns out to have pushed.
 */
const GATHER: Record<WorkStage, (job: Job) => Promise<GateJudgement | undefined>> = {
  analysis: async (job) => gates.judgeAnalysis(await itemFolder(job)),
  architecture: async (job) => gates.judgeArchitecture(await itemFolder(job)),
  design: async (job) => gates.judgeUiDesign(await itemFolder(job)),
  development: code,
  review,
  testing: testsAndMerge,
};

export async function judgeStage(job: Job, stage: WorkStage): Promise<TaskResult> {
  const judgement = await GATHER[stage](job);
  return judgement ? { type: "gate.judged", stage, ...judgement } : PUSH_FOUND;
}

async function code(job: Job): Promise<GateJudgement | undefined> {
  const { item, clone } = job;
  const patch = await patchOf(job, item);
  const conflicted = (await conflictedFiles(clone, item.head)).filter((path) => patch.paths.includes(path));
  const change = gates.checkPatch(patch, conflicted);
  const { where, fix } = {
    where: "in a clean checkout",
    fix: "Make it pass. Files that git ignores are not in that checkout.",
  };
  const checks = blocks(change) ? [] : checkCommands(await runChecks(job, item.head), where, fix);
  const own = [change, ...checks];
  const theirs = item.rules.forgeCi && !own.some(blocks) ? await awaitChecks(job, item.head) : [];
  return theirs && gates.judgeCode(patch, [...own, ...theirs]);
}

async function review(job: Job): Promise<GateJudgement | undefined> {
  const folder = await itemFolder(job);
  const judgement = gates.judgeReview(job.item, folder, await patchOf(job, job.item));
  const hosted = hostedForgeOf(job);
  const text = known(folder.files.get(FILES.review)) ?? "";
  return !hosted || (await postReview(job, hosted, judgement, text)) ? judgement : undefined;
}

async function testsAndMerge(job: Job): Promise<GateJudgement> {
  const { item, clone } = job;
  const trust = { root: job.rulesRoot };
  const [folder, patch] = await Promise.all([itemFolder(job), patchOf(job, item)]);
  const written = readApproval(folder.files.get(FILES.approval) ?? absent, "analysis");
  const report = gates.judgeReport(
    item,
    folder,
    patch,
    await checkApproval(trust, { id: item.id, stage: "analysis" }, written),
  );
  if (!report.verdict.open) return report;

  const base = await job.forge.fetch(item.branch);
  const { tree, parents, conflicts } = await mergeOnto(clone, item, base);
  if (conflicts.some((path) => path.startsWith(`${folderOf(item.id)}/`))) {
    const says = `${item.branch} has gained another item's ${folderOf(item.id)}, which no role may change.`;
    throw problem("merge", says, "Rename that folder in a commit, or cancel this item and start it again.");
  }
  // A forge makes the merge commit itself.
  const isReady = hostedForgeOf(job) && (await isAncestor(clone.path, base, item.head));
  const commit = isReady
    ? item.head
    : await keep(clone, item.id, await commitTree(clone, tree, parents, commitMessage(item, "merge")));
  const { where, fix } = {
    where: `merged with today's ${item.branch}`,
    fix: "The developer has to make it pass.",
  };
  const checks = conflicts.length > 0 ? [] : checkCommands(await runChecks(job, commit), where, fix);

  if (checks.some(blocks) && base !== item.base && !item.rules.allowRedBase) await refuseRedBase(job, base);

  const sensitive = await sensitiveIn(job, item, patch);
  const mergeApproval = await checkApproval(
    trust,
    { id: item.id, stage: "merge" },
    stored(item.approvals.merge),
  );
  return gates.judgeMerge(report, { item, patch, base, commit, conflicts, checks, sensitive, mergeApproval });
}

/** The developer is not paid to mend what others broke meanwhile. */
async function refuseRedBase(job: Job, base: string): Promise<void> {
  const { branch } = job.item;
  const { where, fix } = {
    where: `on today's ${branch}, without this item's work`,
    fix: `Mend ${branch} first.`,
  };
  const faults = checkCommands(await runChecks(job, base), where, fix).filter(blocks);
  if (faults.length > 0) throw new Problem(faults);
}
