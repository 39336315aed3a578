import { isCancel, select, text } from "@clack/prompts";
import type { ItemApprovalView } from "../app/pipeline/approval-view.ts";
import { type Answered, approve, reject } from "../app/pipeline/owner.ts";
import type { Pipeline } from "../app/pipeline/pipeline.ts";
import { renderExhibits } from "../core/approval-view.ts";
import type { Item } from "../pipeline/item.ts";
import { isWorkStage } from "../pipeline/stages/stages.ts";
import { shellWord } from "../shell/quote.ts";
import { branchOf } from "../system/clone/clone.ts";
import { page } from "./pager.ts";
import { paintFor, print } from "./terminal.ts";

const WATCH_MS = 1000;

function whereToRead(
  { clone }: Pipeline,
  { id, merged }: Item,
  { question, link }: ItemApprovalView,
): string {
  if (isWorkStage(question.stage) || merged) return `To read the documents in an editor: ${link}`;
  return `To read it in an editor: git fetch ${shellWord(clone.path)} ${branchOf(id)}`;
}

/** Shows the approval view and acts on the answer. Undefined when the owner gave none here. */
export async function askOwner(
  pipeline: Pipeline,
  item: Item,
  view: ItemApprovalView,
  stopped: AbortSignal,
): Promise<Answered | undefined> {
  const { id, stage } = view.question;
  await page(`\n${renderExhibits(view.exhibits, paintFor(process.stdout))}`);
  print(`\n${view.stakes}\n${whereToRead(pipeline, item, view)}`);

  // The owner may answer from another terminal.
  const answered = new AbortController();
  const look = async () =>
    (await pipeline.store.get(id).catch(() => item)).serial === item.serial || answered.abort();
  const watch = setInterval(look, WATCH_MS);
  const signal = AbortSignal.any([stopped, answered.signal]);
  try {
    const choice = await select({
      signal,
      message: `Approve the ${stage} of ${id}?`,
      // First, so that an Enter pressed while the agents were working approves nothing.
      options: [
        { value: "later", label: "Decide later" },
        { value: "approve", label: "Approve" },
        { value: "reject", label: "Reject, with a reason" },
      ],
    });
    if (choice === "approve") return await approve(pipeline, item, view);
    if (choice !== "reject") return undefined;
    const reason = await text({
      signal,
      message: "What is wrong?",
      validate: (value) => (value?.trim() ? undefined : "Give a reason."),
    });
    return isCancel(reason) ? undefined : await reject(pipeline, item, reason);
  } finally {
    clearInterval(watch);
  }
}
