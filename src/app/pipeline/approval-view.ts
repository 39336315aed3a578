import type { ItemFolder } from "../../artifacts/artifact.ts";
import { FILES, folderOf } from "../../artifacts/files.ts";
import { confirmationCode, type Question } from "../../core/approval.ts";
import type { ApprovalView, Exhibit } from "../../core/approval-view.ts";
import { branchOf } from "../../core/branches.ts";
import { counted, renderFindings } from "../../core/render.ts";
import { abridged } from "../../core/text.ts";
import { blocks } from "../../core/verdict.ts";
import { type Item, questionOf } from "../../pipeline/item.ts";
import { landsDocuments } from "../../pipeline/routes.ts";
import { documentsOf, documentsToRead } from "../../pipeline/stages/scope.ts";
import { type ApprovalStage, isWorkStage, type WorkStage } from "../../pipeline/stages/stages.ts";
import {
  checksExhibit,
  describeWords,
  documentExhibits,
  evidenceExhibit,
  textExhibits,
} from "../../pipeline/views/exhibits.ts";
import { stakesOf } from "../../pipeline/views/messages.ts";
import { cloneArgs } from "../../system/clone/clone.ts";
import { type Comparison, changesBetween, diffStat, diffText } from "../../system/clone/read.ts";
import { askGit } from "../../system/git.ts";
import { mask, maskCode, masked } from "../../system/masking.ts";
import { strayWork } from "./checkout.ts";
import { gatherCommits } from "./commits.ts";
import { itemFolder, passedChecks, patchOf, proofsOf, sensitiveIn } from "./facts.ts";
import type { Pipeline } from "./pipeline.ts";
import { ticketLink } from "./services.ts";

export interface ItemApprovalView extends ApprovalView {
  readonly question: Question & { readonly stage: ApprovalStage };
  readonly stakes: string;
}

/** Undefined when the item is not waiting for an approval. */
export async function viewItemApproval(
  pipeline: Pipeline,
  item: Item,
): Promise<ItemApprovalView | undefined> {
  const question = questionOf(item);
  if (!question) return undefined;
  await gatherCommits(pipeline, item);
  const { stage } = question;
  const folder = await itemFolder(pipeline, item);
  const documents = documentExhibits(folder.files, documentsToRead(item, stage, [...folder.files.keys()]));
  const exhibits = isWorkStage(stage)
    ? await withChanges(pipeline, item, stage, documents)
    : await patchExhibits(pipeline, item, stage, folder, documents);
  return {
    question,
    code: confirmationCode(question),
    exhibits: exhibits.map((exhibit) => masked(exhibit, exhibit.kind === "diff" ? maskCode : mask)),
    stakes: stakesOf(item, stage),
    link: ticketLink(pipeline, item.id),
  };
}

async function withChanges(
  { clone }: Pipeline,
  item: Item,
  stage: WorkStage,
  documents: readonly Exhibit[],
): Promise<Exhibit[]> {
  const only = documents.map(({ title }) => `${folderOf(item.id)}/${title}`);
  async function changes(from: string, since: string): Promise<Exhibit> {
    const text = (await diffText(clone, { from, to: item.head, only })) || "Nothing changed.";
    return { title: `Changes since ${since}`, kind: "diff", text };
  }
  const { approved, rejected } = item.lastRead[stage] ?? {};
  if (approved) return [await changes(approved, "your last approval")];
  // Whoever rejects it may have stopped reading at the first fault, so all of it is shown again.
  return [...documents, ...(rejected ? [await changes(rejected, "you sent it back")] : [])];
}

const REQUEST_SHOWN = 2000;

/** The short parts come first, and the diff last, so that none is missed by a reader who stops halfway down. */
async function patchExhibits(
  pipeline: Pipeline,
  item: Item,
  stage: ApprovalStage,
  { files }: ItemFolder,
  documents: readonly Exhibit[],
): Promise<Exhibit[]> {
  const { clone } = pipeline;
  const { id, route, branch, merged } = item;
  const range = merged ? { from: `${merged}^`, to: merged } : { from: item.base, to: item.head };
  const documentNames = landsDocuments(route)
    ? [FILES.request, FILES.approval, ...documentsOf(route.stages, [...files.keys()])]
    : [];
  const code = { ...range, except: documentNames.map((name) => `${folderOf(id)}/${name}`) };
  const beside =
    documentNames.length > 0 ? `\nand ${counted(documentNames.length, "document")} in ${folderOf(id)}/` : "";
  const sensitive = merged ? [] : await sensitiveIn(pipeline, item, await patchOf(pipeline, item));
  const checks = (await passedChecks(pipeline, item)).at(-1);
  const proof = (await proofsOf(pipeline, item)).at(-1);
  const proved = proof?.findings.filter((finding) => !blocks(finding)) ?? [];

  const stray = merged ? [] : await strayWork(pipeline.project.root, item);

  const exhibits: (Exhibit | false | undefined)[] = [
    {
      title: merged
        ? `Merged into ${branch} as ${merged.slice(0, 10)}`
        : `To land on ${item.rules.land === "branch" ? branchOf(id) : branch}`,
      kind: "text",
      text: `${await diffStat(clone, code)}${beside}`,
    },
    ...textExhibits({
      "For you to decide": renderFindings(item.doubts),
      "Not part of it": renderFindings(stray),
      "What you asked for": abridged(item.text, REQUEST_SHOWN),
      "Why you rejected it before": item.rejections.join("\n\n"),
      "What you said since": describeWords(item.told),
      "The developer's note": item.note,
      "What was proved": renderFindings(proved),
    }),
    evidenceExhibit(id, proof?.evidence),
    checks && checksExhibit(checks.runs),
    ...documents,
    await changesToPatch(pipeline, item, stage, code),
    sensitive.length > 0 && {
      title: "Its sensitive part",
      kind: "diff",
      text: await diffText(clone, { ...range, only: sensitive }),
    },
    { title: "The code", kind: "diff", text: await diffText(clone, code) },
  ];
  return exhibits.filter((exhibit) => !!exhibit);
}

// More do not fit on a command line, and what came with a newer base is then shown too.
const MOST_PATHS = 1000;

/** Undefined when the owner has read no earlier patch. */
async function changesToPatch(
  { clone }: Pipeline,
  item: Item,
  stage: ApprovalStage,
  code: Comparison,
): Promise<Exhibit | undefined> {
  const { approved, rejected } = item.lastRead[stage] ?? {};
  const from = rejected ?? approved;
  if (!from || item.merged) return undefined;
  const earlierBase = (await askGit(clone.path, cloneArgs("merge-base", from, item.base))) ?? item.base;
  const patches = await Promise.all([
    changesBetween(clone, earlierBase, from),
    changesBetween(clone, item.base, item.head),
  ]);
  const paths = [...new Set(patches.flat().map(({ path }) => path))];
  const text = await diffText(clone, { ...code, from, only: paths.length > MOST_PATHS ? [] : paths });
  return {
    title: `Changes since you ${rejected ? "sent it back" : "approved it"}`,
    kind: "diff",
    text: text || "Nothing changed.",
  };
}
