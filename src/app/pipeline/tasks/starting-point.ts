import { folderOf } from "../../../artifacts/files.ts";
import { matcher } from "../../../core/write-scope.ts";
import { artifactGlobs } from "../../../pipeline/stages/scope.ts";
import { CODE_STAGE, STAGES, type WorkStage } from "../../../pipeline/stages/stages.ts";
import { listEntries } from "../../../system/clone/read.ts";
import { commitFiles, commitTree, mergeOnto, treeWith } from "../../../system/clone/write.ts";
import { commitMessage, type Job } from "./job.ts";

/** What a role finds in its work tree, and how its result joins the item's history. */
export interface Start {
  readonly commit: string;
  readonly parents: readonly string[];
  readonly base: string;
}

export async function startFor(job: Job, stage: WorkStage): Promise<Start> {
  const { item } = job;
  const start = await workSoFar(job, stage);
  // Documents that do not land never share a commit with the code.
  const shown = stage === CODE_STAGE ? start.commit : await withStoredDocuments(job, start.commit);
  const isNewRound = STAGES[stage].starts === "afresh" && !item.drafted;
  return { ...start, commit: isNewRound ? await withoutDocuments(job, shown, stage) : shown };
}

async function workSoFar({ item, clone }: Job, stage: WorkStage): Promise<Start> {
  const { head, base, onto } = item;
  if (stage !== CODE_STAGE || !onto || onto === base) return { commit: head, parents: [head], base };
  const { tree, parents } = await mergeOnto(clone, item, onto);
  const commit = await commitTree(clone, tree, parents, commitMessage(item, `merge of ${item.branch}`));
  return { commit, parents, base: onto };
}

async function withStoredDocuments({ item, clone }: Job, commit: string): Promise<string> {
  const files = Object.entries(item.documents).flatMap(([name, file]) =>
    file.is === "present" ? [[`${folderOf(item.id)}/${name}`, file.value] as const] : [],
  );
  if (files.length === 0) return commit;
  return commitFiles(clone, commit, Object.fromEntries(files), commitMessage(item, "documents"));
}

async function withoutDocuments({ item, clone }: Job, commit: string, stage: WorkStage): Promise<string> {
  const isOwn = matcher(artifactGlobs(item.id, stage));
  const deletions = (await listEntries(clone, commit, `${folderOf(item.id)}/`))
    .filter(({ name }) => isOwn(name))
    .map(({ name, object }) => ({ path: name, object, mode: "000000" }));
  if (deletions.length === 0) return commit;
  return commitTree(
    clone,
    await treeWith(clone, commit, deletions),
    [commit],
    commitMessage(item, "new round"),
  );
}
