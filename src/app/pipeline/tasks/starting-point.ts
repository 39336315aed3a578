import { FILES, folderOf } from "../../../artifacts/files.ts";
import { requestDocument } from "../../../artifacts/request.ts";
import { present } from "../../../core/fact.ts";
import { matcher } from "../../../core/write-scope.ts";
import { landsDocuments } from "../../../pipeline/routes.ts";
import { artifactGlobs } from "../../../pipeline/stages/scope.ts";
import { CODE_STAGE, STAGES, type WorkStage } from "../../../pipeline/stages/stages.ts";
import { listEntries } from "../../../system/clone/read.ts";
import { commitFiles, commitTree, mergeOnto, treeWith } from "../../../system/clone/write.ts";
import { commitMessage, type Job } from "./job.ts";

/** What a role finds in its work tree, and how its result joins the item's history. */
export interface Start {
  readonly commit: string;
  /** What the role's changes are made to: `commit`, less any documents that were put there only to be read. */
  readonly work: string;
  readonly parents: readonly string[];
  readonly base: string;
}

export async function startFor(job: Job, stage: WorkStage): Promise<Start> {
  const { item } = job;
  const { work, parents, base } = await workSoFar(job, stage);
  const lands = landsDocuments(item.route);
  const shown = lands ? work : await withDocuments(job, work, "documents");
  const isNewRound = STAGES[stage].starts === "afresh" && !item.drafted;
  const commit = isNewRound ? await withoutDocuments(job, shown, stage) : shown;
  return { commit, work: lands ? commit : work, parents, base };
}

async function workSoFar({ item, clone }: Job, stage: WorkStage): Promise<Omit<Start, "commit">> {
  const { head, base, onto } = item;
  if (stage !== CODE_STAGE || !onto || onto === base) return { work: head, parents: [head], base };
  const { tree, parents } = await mergeOnto(clone, item, onto);
  const work = await commitTree(clone, tree, parents, commitMessage(item, `merge of ${item.branch}`));
  return { work, parents, base: onto };
}

/** A commit that adds the request, and whatever documents the store holds for the item. */
export function withDocuments({ item, clone }: Job, commit: string, step: string): Promise<string> {
  const { id, text, follows, documents } = item;
  const all = { ...documents, [FILES.request]: present(requestDocument(id, text, follows)) };
  const files = Object.entries(all).flatMap(([name, file]) =>
    file.is === "present" ? [[`${folderOf(id)}/${name}`, file.value] as const] : [],
  );
  return commitFiles(clone, commit, Object.fromEntries(files), commitMessage(item, step));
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
