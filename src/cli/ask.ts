import { isCancel, select, text } from "@clack/prompts";
import type { ItemApprovalView } from "../app/pipeline/approval-view.ts";
import { type Answered, approve, cancel, reject, say } from "../app/pipeline/owner.ts";
import type { Pipeline } from "../app/pipeline/pipeline.ts";
import { renderExhibits } from "../core/approval-view.ts";
import type { Item } from "../pipeline/item.ts";
import { isWorkStage, STAGES } from "../pipeline/stages/stages.ts";
import type { Owner } from "./follow.ts";
import { page } from "./pager.ts";
import { paintFor, print } from "./terminal.ts";

const WATCH_MS = 1000;

export const atTerminal: Owner = { decide: askOwner, answer: putQuestion };

function whereToRead({ id, merged }: Item, { question, link }: ItemApprovalView): string {
  if (isWorkStage(question.stage) || merged) return `To read the documents in an editor: ${link}`;
  return `To read or change it in an editor: routelock item checkout ${id}`;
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
  print(`\n${view.stakes}\n${whereToRead(item, view)}`);

  return whileUnanswered(pipeline, item, stopped, async (signal) => {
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
    if (choice === "approve") return approve(pipeline, item, view);
    const reason = choice === "reject" && (await typed("What is wrong?", "Give a reason.", signal));
    return reason ? reject(pipeline, item, reason) : undefined;
  });
}

async function putQuestion(
  pipeline: Pipeline,
  item: Item,
  stopped: AbortSignal,
): Promise<Answered | undefined> {
  const { id, state } = item;
  if (state.is !== "asking") return undefined;
  const question = {
    title: `The ${STAGES[state.stage].role} asks`,
    kind: "text",
    text: state.question,
  } as const;
  await page(`\n${renderExhibits([question], paintFor(process.stdout))}`);

  return whileUnanswered(pipeline, item, stopped, async (signal) => {
    const choice = await select({
      signal,
      message: `${id} waits for you.`,
      options: [
        { value: "answer", label: "Answer" },
        { value: "later", label: "Answer later" },
        { value: "cancel", label: "Cancel the item" },
      ],
    });
    if (choice === "cancel") return cancel(pipeline, item);
    const answer = choice === "answer" && (await typed("Your answer", "Type an answer.", signal));
    return answer ? say(pipeline, item, answer) : undefined;
  });
}

async function typed(message: string, ifEmpty: string, signal: AbortSignal): Promise<string | undefined> {
  const given = await text({ signal, message, validate: (value) => (value?.trim() ? undefined : ifEmpty) });
  return isCancel(given) ? undefined : given;
}

/** The signal also aborts when the owner answers from elsewhere. */
async function whileUnanswered<T>(
  { store }: Pipeline,
  item: Item,
  stopped: AbortSignal,
  ask: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const answered = new AbortController();
  const look = async () =>
    (await store.get(item.id).catch(() => item)).serial === item.serial || answered.abort();
  const watch = setInterval(look, WATCH_MS);
  return ask(AbortSignal.any([stopped, answered.signal])).finally(() => clearInterval(watch));
}
