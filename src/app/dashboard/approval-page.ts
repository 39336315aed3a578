import { FILES } from "../../artifacts/files.ts";
import { shortTitleOf } from "../../artifacts/request.ts";
import { type Thread, threadsOf } from "../../artifacts/traceability.ts";
import type { ApprovalView, Exhibit } from "../../core/approval-view.ts";
import type { Item } from "../../pipeline/item.ts";
import { documentsToRead } from "../../pipeline/stages/scope.ts";
import {
  type Delivery,
  documentExhibits,
  evidenceExhibit,
  wordsExhibits,
} from "../../pipeline/views/exhibits.ts";
import { masked } from "../../system/masking.ts";
import { type ChangeApprovalView, inFull } from "../changes/approve.ts";
import type { ItemApprovalView } from "../pipeline/approval-view.ts";
import { itemFolder, proofsOf } from "../pipeline/facts.ts";
import type { Pipeline } from "../pipeline/pipeline.ts";
import { type Link, linksOf } from "./links.ts";
import { type FileGroup, groupsOf } from "./patch.ts";

/** All that an approval's page shows. */
export interface ApprovalPageView extends Pick<ApprovalView, "question"> {
  readonly title: string;
  readonly stakes: string;
  readonly links: readonly Link[];
  /** Why it came back, and what has changed. */
  readonly secondLook: readonly Exhibit[];
  readonly threads: readonly Thread[];
  readonly exhibits: readonly Exhibit[];
  /** Undefined when the question is about documents. */
  readonly code?: {
    readonly delivery: Delivery;
    readonly groups: readonly FileGroup[];
    /** Names this asking, for the comments that a browser keeps until they are sent. */
    readonly draft: string;
  };
}

export function pageOfChange({ question, exhibits, documents }: ChangeApprovalView): ApprovalPageView {
  const whole = inFull(documents);
  const secondLook = exhibits.filter(({ title }) => !whole.some((document) => document.title === title));
  const stakes = `The agent may not ${question.stage === "plan" ? "start the work" : "write a plan"} before you approve this.`;
  return { question, title: question.id, stakes, links: [], secondLook, threads: [], exhibits: whole };
}

export async function pageOfItem(
  pipeline: Pipeline,
  item: Item,
  { question, stakes, secondLook, delivery }: ItemApprovalView,
): Promise<ApprovalPageView> {
  const folder = await itemFolder(pipeline, item);
  const documents = documentsToRead(item, question.stage, [...folder.files.keys()]);
  const page = {
    question,
    title: shortTitleOf(item.text),
    stakes,
    links: await linksOf(pipeline, item.id),
    secondLook,
    threads: masked(threadsOf(folder, (await proofsOf(pipeline, item)).at(-1))),
  };
  // A page has room for the request and the whole of each document, where a terminal gets only what changed.
  if (!delivery)
    return { ...page, exhibits: masked(documentExhibits(folder.files, [FILES.request, ...documents])) };

  const exhibits = [
    evidenceExhibit(item.id, delivery.evidence),
    delivery.checks,
    ...masked([...wordsExhibits(item, secondLook), ...documentExhibits(folder.files, documents)]),
  ];
  const draft = [item.id, item.createdAt, item.serial].join();
  return {
    ...page,
    exhibits: exhibits.filter((exhibit) => exhibit !== undefined),
    code: { delivery, groups: await groupsOf(pipeline.clone, delivery), draft },
  };
}
