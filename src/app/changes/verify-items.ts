import { readApproval } from "../../artifacts/approval-file.ts";
import { FILES, folderOf, WORK_ITEMS } from "../../artifacts/files.ts";
import { judgeApproval } from "../../core/approval.ts";
import { absent } from "../../core/fact.ts";
import type { Finding } from "../../core/verdict.ts";
import { coveredDocuments, documentsDigest } from "../../pipeline/stages/gates.ts";
import { documentsOf } from "../../pipeline/stages/scope.ts";
import { isApproved, isBefore, WORK_STAGES, type WorkStage } from "../../pipeline/stages/stages.ts";
import { disk } from "../../system/file-view.ts";
import { git, nulSeparated } from "../../system/git.ts";
import { readText } from "../../system/text-file.ts";
import { checkApproval } from "../approvals/signer.ts";
import type { ChangeWorkspace } from "./workspace.ts";

/** The ids of the work items with a file that was added or changed since a commit. */
export async function itemsSince(root: string, since: string | undefined): Promise<string[]> {
  const changed = since ? ["diff", "--name-only", "--no-renames", "-z", since] : ["ls-files", "-z"];
  const listings = await Promise.all(
    [changed, ["ls-files", "-z", "--others"]].map((args) => git(root, [...args, "--", WORK_ITEMS])),
  );
  const ids = listings.flatMap(nulSeparated).flatMap((path) => {
    const [id = "", ...below] = path.slice(WORK_ITEMS.length + 1).split("/");
    return below.length > 0 ? id : [];
  });
  return [...new Set(ids)].filter((id) => disk.entry(`${root}/${folderOf(id)}`)).sort();
}

/** Whether anything but work items' documents differs from a commit, among the files that git tracks. */
export async function hasCodeSince(root: string, since: string): Promise<boolean> {
  return (await git(root, ["diff", "--name-only", since, "--", `:(exclude)${WORK_ITEMS}`])) !== "";
}

/**
 * Documents land only on a route with an approved stage, so work that has gone past such a stage needs that approval.
 * That is told from the files alone: nothing that a branch could write about its route is read.
 */
export async function checkItem(
  workspace: ChangeWorkspace,
  id: string,
  withCode: boolean,
): Promise<Finding[]> {
  const path = `${workspace.root}/${folderOf(id)}`;
  const names = [...disk.list(path).keys()];
  const has = (stage: WorkStage) => documentsOf([stage], names).length > 0;
  const isPast = (stage: WorkStage) =>
    (withCode && (names.includes(FILES.request) || WORK_STAGES.some(has))) ||
    names.includes(FILES.approval) ||
    WORK_STAGES.some((later) => isBefore(stage, later) && has(later));
  // Deleting the documents of the first must not free an item of it. A route may lack a later one.
  const owed = WORK_STAGES.filter(isApproved).filter(
    (stage, index) => (index === 0 || has(stage)) && isPast(stage),
  );

  const files = new Map(names.map((name) => [name, readText(`${path}/${name}`)]));
  const folder = { item: id, files };
  const findings: Finding[] = [];
  for (const stage of owed) {
    const question = { id, stage, sha256: documentsDigest(stage, folder) };
    const written = readApproval(files.get(FILES.approval) ?? absent, stage);
    const approval = await checkApproval(workspace, question, written);
    findings.push({
      ...judgeApproval(
        question,
        approval,
        "Restore the documents that were approved.",
        coveredDocuments(stage, folder),
      ),
      subject: folderOf(id),
    });
  }
  return findings;
}
