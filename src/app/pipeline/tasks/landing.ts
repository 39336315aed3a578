import { readApproval } from "../../../artifacts/approval-file.ts";
import { checkCasesSeen } from "../../../artifacts/cases.ts";
import { FILES } from "../../../artifacts/files.ts";
import { judgeApproval } from "../../../core/approval.ts";
import { absent } from "../../../core/fact.ts";
import type { Finding } from "../../../core/verdict.ts";
import { judgeLanding, landsHistory, mayBeBaseFault, patchApprovalOf } from "../../../pipeline/landing.ts";
import type { TaskResult } from "../../../pipeline/machine/events.ts";
import { landsDocuments } from "../../../pipeline/routes.ts";
import { coveredDocuments, documentsDigest } from "../../../pipeline/stages/gates.ts";
import { isApproved, type WorkStage } from "../../../pipeline/stages/stages.ts";
import { landingMessage } from "../../../pipeline/views/messages.ts";
import { keep } from "../../../system/clone/clone.ts";
import { treeOf } from "../../../system/clone/read.ts";
import { commitTree, type Merge, mergeOnto } from "../../../system/clone/write.ts";
import { isAncestor } from "../../../system/git.ts";
import { checkApproval, stored } from "../../approvals/signer.ts";
import { itemFolder, patchOf, sensitiveIn } from "../facts.ts";
import { hostedForgeOf } from "../services.ts";
import { proveWork, runChecks, UNCHECKED } from "./checks.ts";
import { commitMessage, type Job } from "./job.ts";

/** Makes the commit that would land today, and asks the pure judge whether it may. */
export async function prepareLanding(job: Job): Promise<TaskResult> {
  const { item, clone } = job;
  const { id, branch } = item;
  const base = await job.forge.fetch(branch);
  const merge = await mergeOnto(clone, item, base);
  const commit = await commitToLand(job, base, merge);

  const patch = await patchOf(job, item);
  const changesNothing = merge.tree === (await treeOf(clone, base));
  const { findings, proved, passed, proof } =
    merge.conflicts.length > 0 || changesNothing
      ? UNCHECKED
      : await proveWork(job, { base, head: commit }, patch, {
          where: `merged with today's ${branch}`,
          fix: "The developer has to make it pass.",
        });
  const onBase = mayBeBaseFault({ item, base, checks: findings })
    ? await runChecks(job, base, {
        where: `on today's ${branch}, without this item's work`,
        fix: `Mend ${branch} first.`,
      })
    : UNCHECKED;
  const cases = proof ? checkCasesSeen(await itemFolder(job, item), proof) : [];

  const stage = patchApprovalOf(item.route);
  const judgement = judgeLanding({
    item,
    patch,
    signed: await signedDocuments(job),
    base,
    commit,
    conflicts: merge.conflicts,
    changesNothing,
    checks: [...findings, ...proved.filter(({ status }) => status === "block")],
    doubts: [...proved, ...cases].filter(({ status }) => status === "unknown"),
    baseChecks: onBase.findings,
    sensitive: await sensitiveIn(job, item, patch),
    approval: await checkApproval({ root: job.rulesRoot }, { id, stage }, stored(item.approvals[stage])),
  });
  return { type: "landing.judged", ...judgement, checks: passed, proof };
}

async function commitToLand(job: Job, base: string, { tree, parents }: Merge): Promise<string> {
  const { item, clone } = job;
  // A forge makes the merge commit, or the one commit, itself.
  const isHosted = hostedForgeOf(job) !== undefined;
  if (isHosted && (await isAncestor(clone.path, base, item.head))) return item.head;
  const { title, text } = landingMessage(item);
  const commit =
    isHosted || landsDocuments(item.route)
      ? await commitTree(clone, tree, parents, commitMessage(item, "merge"))
      : await commitTree(clone, tree, landsHistory(item) ? parents : [base], `${title}\n\n${text}`);
  return keep(clone, item.id, commit);
}

/** Read from the files that will land, as `verify` will read them. */
async function signedDocuments(job: Job): Promise<Map<WorkStage, Finding>> {
  const { item } = job;
  const folder = await itemFolder(job, item);
  const signed = new Map<WorkStage, Finding>();
  for (const stage of item.route.stages.filter(isApproved)) {
    const question = { id: item.id, stage, sha256: documentsDigest(stage, folder) };
    const written = readApproval(folder.files.get(FILES.approval) ?? absent, stage);
    const approval = await checkApproval({ root: job.rulesRoot }, question, written);
    signed.set(stage, judgeApproval(question, approval, undefined, coveredDocuments(stage, folder)));
  }
  return signed;
}
