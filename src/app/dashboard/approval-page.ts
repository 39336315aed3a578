import { FILES } from "../../artifacts/files.ts";
import { shortTitleOf } from "../../artifacts/request.ts";
import { type Thread, threadsOf } from "../../artifacts/traceability.ts";
import type { ApprovalView, Exhibit } from "../../core/approval-view.ts";
import type { Item } from "../../pipeline/item.ts";
import { documentsToRead } from "../../pipeline/stages/scope.ts";
import { isWorkStage } from "../../pipeline/stages/stages.ts";
import { documentExhibits } from "../../pipeline/views/exhibits.ts";
import { masked } from "../../system/masking.ts";
import { type ChangeApprovalView, inFull } from "../changes/approve.ts";
import type { ItemApprovalView } from "../pipeline/approval-view.ts";
import { itemFolder } from "../pipeline/facts.ts";
import type { Pipeline } from "../pipeline/pipeline.ts";
import { type Link, linksOf } from "./links.ts";

/** All that an approval's page shows. */
export interface ApprovalPageView extends Pick<ApprovalView, "question"> {
  readonly title: string;
  readonly stakes: string;
  readonly links: readonly Link[];
  readonly threads: readonly Thread[];
  readonly exhibits: readonly Exhibit[];
}

export function pageOfChange({ question, exhibits, documents }: ChangeApprovalView): ApprovalPageView {
  const whole = inFull(documents);
  const news = exhibits.filter(({ title }) => !whole.some((document) => document.title === title));
  const stakes = `The agent may not ${question.stage === "plan" ? "start the work" : "write a plan"} before you approve this.`;
  return { question, title: question.id, stakes, links: [], threads: [], exhibits: [...news, ...whole] };
}

export async function pageOfItem(
  pipeline: Pipeline,
  item: Item,
  { question, exhibits, stakes }: ItemApprovalView,
): Promise<ApprovalPageView> {
  const folder = await itemFolder(pipeline, item);
  // A page has room for the request and the whole of each document, where a terminal gets only what changed.
  const names = [FILES.request, ...documentsToRead(item, question.stage, [...folder.files.keys()])];
  return {
    question,
    title: shortTitleOf(item.text),
    stakes,
    links: await linksOf(pipeline, item.id),
    threads: masked(threadsOf(folder)),
    exhibits: isWorkStage(question.stage)
      ? [...exhibits.filter(({ kind }) => kind === "diff"), ...masked(documentExhibits(folder.files, names))]
      : exhibits,
  };
}
