import { Problem } from "../../core/problem.ts";
import type { MergeAnswer, MergeMessage, Pull } from "../../core/pulls.ts";
import { Refusal } from "../access.ts";
import type { Calls, MergeMethod } from "./calls.ts";

/** A pull request that was merged with another head has moved: what was checked is not what landed. */
export async function merge(
  bot: Calls,
  pull: number,
  head: string,
  { title, squashedText }: MergeMessage,
  usual: MergeMethod,
): Promise<MergeAnswer> {
  // Reading it also makes either service work out whether it can be merged.
  const look = async () => settledAnswer(await bot.get(pull), head);
  const before = await look();
  if (before) return before;
  const method = squashedText && (await bot.repository()).allows.squash ? "squash" : usual;
  try {
    // Left empty, the text would be the branch's commit messages, whose "fixes #1" closes an issue.
    const commit = await bot.merge(pull, head, {
      method,
      title,
      text: squashedText ?? `Pull request #${pull}.`,
    });
    return commit ? { is: "merged", commit } : ((await look()) ?? { is: "checking" });
  } catch (error) {
    // Another process may have been quicker, or only the answer was lost.
    const after = error instanceof Problem && (await look());
    if (after) return after;
    if (error instanceof Refusal) return explain(bot, pull, head, error);
    throw error;
  }
}

/** Undefined while it is open at `head`. */
function settledAnswer(pull: Pull | undefined, head: string): MergeAnswer | undefined {
  if (!pull) return { is: "refused", why: "The pull request is gone." };
  if (pull.state === "closed") return { is: "refused", why: "The pull request is closed." };
  if (pull.head !== head) return { is: "moved" };
  return pull.mergedAs ? { is: "merged", commit: pull.mergedAs } : undefined;
}

async function explain(bot: Calls, pull: number, head: string, refusal: Refusal): Promise<MergeAnswer> {
  const is = await bot.hindrance(pull, refusal);
  if (!is) throw refusal;
  if (is === "moved" || is === "checking") return { is };
  if (is !== "checks") return { is, why: refusal.said };
  const states = [...(await bot.statuses(head)), ...(await bot.checkRuns(head))].map(({ state }) => state);
  return states.includes("pending") ? { is: "checking" } : { is: "refused", why: refusal.said };
}
