import { analysisDocuments } from "../../artifacts/analysis.ts";
import { readApproval } from "../../artifacts/approval-file.ts";
import { FILES, folderOf, WORK_ITEMS } from "../../artifacts/artifact.ts";
import { judgeApproval } from "../../core/approval.ts";
import { absent } from "../../core/fact.ts";
import type { Finding } from "../../core/verdict.ts";
import { digestOf } from "../../markdown/digest.ts";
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

/** Work that has gone past its analysis needs that approved. */
export async function checkItem(workspace: ChangeWorkspace, id: string): Promise<Finding[]> {
  const folder = `${workspace.root}/${folderOf(id)}`;
  const names = disk.list(folder);
  if (![FILES.approval, FILES.adrs, FILES.review, FILES.report].some((name) => names.has(name))) return [];

  const files = new Map([...names.keys()].map((name) => [name, readText(`${folder}/${name}`)]));
  const question = { id, stage: "analysis", sha256: digestOf(analysisDocuments({ item: id, files })) };
  const approval = await checkApproval(
    workspace,
    question,
    readApproval(files.get(FILES.approval) ?? absent, "analysis"),
  );
  return [
    {
      ...judgeApproval(question, approval, "Restore the documents that were approved."),
      subject: folderOf(id),
    },
  ];
}
