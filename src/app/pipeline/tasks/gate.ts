import { known } from "../../../core/fact.ts";
import { blocks } from "../../../core/verdict.ts";
import { forOwner } from "../../../pipeline/checks.ts";
import type { GateJudgement, TaskResult } from "../../../pipeline/machine/events.ts";
import { checkPatch, type DocumentStage, judgeCode, judgeDocuments } from "../../../pipeline/stages/gates.ts";
import { documentsOf } from "../../../pipeline/stages/scope.ts";
import { CODE_STAGE, STAGES, type WorkStage } from "../../../pipeline/stages/stages.ts";
import { conflictedFiles } from "../../../system/clone/read.ts";
import { itemFolder, patchOf, proofsOf } from "../facts.ts";
import { hostedForgeOf } from "../services.ts";
import { proveWork, UNCHECKED } from "./checks.ts";
import type { Job } from "./job.ts";
import { awaitChecks, PUSH_FOUND, postReview } from "./on-forge.ts";

/** Gathers the facts of a stage's gate, and hands them to the pure judge. */
export async function judgeStage(job: Job, stage: WorkStage): Promise<TaskResult> {
  const judgement = await (stage === CODE_STAGE ? codeGate(job) : documentGate(job, stage));
  return judgement ? { type: "gate.judged", stage, ...judgement } : PUSH_FOUND;
}

async function codeGate(job: Job): Promise<GateJudgement | undefined> {
  const { item, clone } = job;
  const patch = await patchOf(job, item);
  const conflicted = (await conflictedFiles(clone, item.head)).filter((path) => patch.paths.includes(path));
  const change = checkPatch(patch, conflicted);
  const fix = "Make it pass. Files that git ignores are not in that checkout.";
  const { findings, proved, passed, proof } = blocks(change)
    ? UNCHECKED
    : await proveWork(job, { base: item.base, head: item.head }, patch, {
        where: "in a clean checkout",
        fix,
      });
  const own = [change, ...findings, ...forOwner(proved)];
  const theirs = item.rules.forgeCi && !own.some(blocks) ? await awaitChecks(job, item.head) : [];
  return theirs && { ...judgeCode(patch, [...own, ...theirs]), checks: passed, proof };
}

async function documentGate(job: Job, stage: DocumentStage): Promise<GateJudgement | undefined> {
  const { item } = job;
  const [folder, patch] = await Promise.all([itemFolder(job, item), patchOf(job, item)]);
  const judgement = judgeDocuments(stage, item, folder, patch, (await proofsOf(job, item)).at(-1));
  const hosted = hostedForgeOf(job);
  if (!hosted || STAGES[stage].reports !== "pull-review") return judgement;

  const texts = documentsOf([stage], [...folder.files.keys()]).map((name) => known(folder.files.get(name)));
  return (await postReview(job, hosted, stage, judgement, texts.join("\n"))) ? judgement : undefined;
}
