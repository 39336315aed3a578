import { matcher } from "../../../core/write-scope.ts";
import { artifactGlobs } from "../../../pipeline/stages/scope.ts";
import { WORK, type WorkStage } from "../../../pipeline/stages/stages.ts";
import { changesBetween } from "../../../system/clone/read.ts";
import { commitTree, mergeOnto, treeWith } from "../../../system/clone/write.ts";
import { commitMessage, type Job } from "./job.ts";

/** What a role finds in its work tree, and how its result joins the item's history. */
export interface Start {
  readonly commit: string;
  readonly parents: readonly string[];
  readonly base: string;
}

export async function startFor(job: Job, stage: WorkStage): Promise<Start> {
  const { item, clone } = job;
  const { head, base, onto } = item;
  if (stage === "development" && onto && onto !== base) {
    const { tree, parents } = await mergeOnto(clone, item, onto);
    const commit = await commitTree(clone, tree, parents, commitMessage(item, `merge of ${item.branch}`));
    return { commit, parents, base: onto };
  }
  const isNewRound = WORK[stage].starts === "afresh" && !item.drafted;
  return { commit: isNewRound ? await withoutArtifacts(job, stage) : head, parents: [head], base };
}

async function withoutArtifacts({ item, clone }: Job, stage: WorkStage): Promise<string> {
  const isOwn = matcher(artifactGlobs(item.id, stage));
  const leftOver = (await changesBetween(clone, item.base, item.head)).filter(({ path }) => isOwn(path));
  if (leftOver.length === 0) return item.head;
  const deletions = leftOver.map((change) => ({ ...change, mode: "000000" }));
  return commitTree(
    clone,
    await treeWith(clone, item.head, deletions),
    [item.head],
    commitMessage(item, "new round"),
  );
}
