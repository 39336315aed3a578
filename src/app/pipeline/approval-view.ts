import { folderOf } from "../../artifacts/files.ts";
import { confirmationCode, type Question } from "../../core/approval.ts";
import type { ApprovalView, Exhibit } from "../../core/approval-view.ts";
import { type Item, questionOf } from "../../pipeline/item.ts";
import { documentsToRead } from "../../pipeline/stages/scope.ts";
import { type ApprovalStage, isWorkStage, type WorkStage } from "../../pipeline/stages/stages.ts";
import {
  type Delivery,
  deliveryExhibits,
  documentExhibits,
  textExhibits,
  wordsExhibits,
} from "../../pipeline/views/exhibits.ts";
import { stakesOf } from "../../pipeline/views/messages.ts";
import { whyAgain } from "../../pipeline/views/second-look.ts";
import { diffText } from "../../system/clone/read.ts";
import { maskCode, masked } from "../../system/masking.ts";
import { gatherCommits } from "./commits.ts";
import { readDelivery } from "./delivery.ts";
import { itemFolder } from "./facts.ts";
import type { Pipeline } from "./pipeline.ts";
import { ticketLink } from "./services.ts";

export interface ItemApprovalView extends ApprovalView {
  readonly question: Question & { readonly stage: ApprovalStage };
  readonly stakes: string;
  /** Why it came back, and what has changed. They are among the `exhibits` too. */
  readonly secondLook: readonly Exhibit[];
  /** Undefined when the question is about documents. */
  readonly delivery?: Delivery;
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
  const { files } = await itemFolder(pipeline, item);
  const documents = masked(documentExhibits(files, documentsToRead(item, stage, [...files.keys()])));
  const events = (await pipeline.store.history(item.id)).map(({ event }) => event);
  // Once it has landed, nothing comes back.
  const why = masked(textExhibits({ "Why it came back": item.merged ? "" : whyAgain(events, stage) }));
  const view = {
    question,
    code: confirmationCode(question),
    stakes: stakesOf(item, stage),
    link: ticketLink(pipeline, item.id),
  };

  if (isWorkStage(stage)) {
    const changes = await changesToDocuments(pipeline, item, stage, documents);
    // Whoever rejects it may have stopped reading at the first fault, so all of it is shown again.
    const unread = item.lastRead[stage]?.approved ? [] : documents;
    return { ...view, secondLook: [...why, ...changes], exhibits: [...why, ...unread, ...changes] };
  }
  const delivery = await readDelivery(pipeline, item, stage, [...files.keys()]);
  return {
    ...view,
    delivery,
    secondLook: [...why, ...(delivery.changes ? [delivery.changes] : [])],
    exhibits: deliveryExhibits(item.id, delivery, [...why, ...masked(wordsExhibits(item, why))], documents),
  };
}

async function changesToDocuments(
  { clone }: Pipeline,
  item: Item,
  stage: WorkStage,
  documents: readonly Exhibit[],
): Promise<Exhibit[]> {
  const only = documents.map(({ title }) => `${folderOf(item.id)}/${title}`);
  async function changes(from: string | undefined, since: string): Promise<Exhibit[]> {
    if (!from) return [];
    const text = maskCode(await diffText(clone, { from, to: item.head, only })) || "Nothing changed.";
    return [{ title: `Changes since ${since}`, kind: "diff", text }];
  }
  const { approved, rejected } = item.lastRead[stage] ?? {};
  return [
    ...(await changes(rejected, "you were last asked")),
    ...(await changes(approved, "your last approval")),
  ];
}
