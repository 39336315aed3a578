import { ANALYSIS_FILES } from "../../artifacts/analysis.ts";
import { FILES, folderOf } from "../../artifacts/artifact.ts";
import { confirmationCode, type Question } from "../../core/approval.ts";
import type { ApprovalView, Exhibit } from "../../core/approval-view.ts";
import { known } from "../../core/fact.ts";
import type { ApprovalStage } from "../../pipeline/approval-stages.ts";
import { type Item, questionOf } from "../../pipeline/item.ts";
import { diffStat, diffText } from "../../system/clone/read.ts";
import { gatherCommits } from "./commits.ts";
import { folderAt, patchOf, sensitiveIn } from "./facts.ts";
import type { Pipeline } from "./pipeline.ts";
import { ticketLink } from "./services.ts";

export interface ItemApprovalView extends ApprovalView {
  readonly question: Question & { readonly stage: ApprovalStage };
}

/** Undefined when the item is not waiting for an approval. */
export async function viewItemApproval(
  pipeline: Pipeline,
  item: Item,
): Promise<ItemApprovalView | undefined> {
  const question = questionOf(item);
  if (!question) return undefined;
  await gatherCommits(pipeline, item);
  const exhibits = await EXHIBITS[question.stage](pipeline, item);
  return { question, code: confirmationCode(question), exhibits, link: ticketLink(pipeline, item.id) };
}

const EXHIBITS: Record<ApprovalStage, (pipeline: Pipeline, item: Item) => Promise<Exhibit[]>> = {
  async analysis(pipeline, item) {
    const { approved, rejected } = item.analysisRead;
    if (approved) return [await analysisChanges(pipeline, item, approved, "your last approval")];
    // Whoever rejects it may have stopped reading at the first fault, so all of it is shown again.
    return [
      ...(await documents(pipeline, item, ANALYSIS_FILES)),
      ...(rejected ? [await analysisChanges(pipeline, item, rejected, "you rejected it")] : []),
    ];
  },

  async merge(pipeline, item) {
    const { clone } = pipeline;
    const sensitive = await sensitiveIn(pipeline, item, await patchOf(pipeline, item));
    return [
      {
        title: "The whole patch",
        kind: "document",
        text: await diffStat(clone, item.base, item.head),
      },
      {
        title: "Its sensitive part",
        kind: "diff",
        text: await diffText(clone, item.base, item.head, sensitive),
      },
    ];
  },

  async delivery(pipeline, item) {
    const merged = item.merged ?? item.head;
    const text = await diffStat(pipeline.clone, `${merged}^`, merged);
    return [
      ...(await documents(pipeline, item, [FILES.review, FILES.report])),
      {
        title: `Merged into ${item.branch}; see it with: git show -m --first-parent ${merged.slice(0, 10)}`,
        kind: "document",
        text,
      },
    ];
  },
};

async function analysisChanges(
  { clone }: Pipeline,
  item: Item,
  commit: string,
  since: string,
): Promise<Exhibit> {
  const paths = ANALYSIS_FILES.map((name) => `${folderOf(item.id)}/${name}`);
  const text = (await diffText(clone, commit, item.head, paths)) || "Nothing changed.";
  return { title: `Changes since ${since}`, kind: "diff", text };
}

async function documents(
  pipeline: Pipeline,
  { id, head }: Item,
  names: readonly string[],
): Promise<Exhibit[]> {
  const { files } = await folderAt(pipeline, id, head);
  return names.map((title) => ({ title, kind: "document", text: known(files.get(title)) ?? "" }));
}
