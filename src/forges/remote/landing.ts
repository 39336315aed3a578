import { setTimeout as sleep } from "node:timers/promises";
import type { MergeResult } from "../../core/forge.ts";
import type { MergeAnswer, MergeMessage, Pull, Pulls } from "../../core/pulls.ts";
import { counted } from "../../core/render.ts";

interface Offer {
  /** Open, with `commit` as its head. */
  readonly pull: Pull;
  readonly commit: string;
  readonly message: MergeMessage;
  /** How long the forge may go on checking. Meanwhile no other item merges, and this one cannot be cancelled. */
  readonly minutes: number;
  readonly signal?: AbortSignal;
  /** Whether the base is still the one that `commit` contains, and nobody has objected. Throws if the task is no longer ours. */
  isCurrent(): Promise<boolean>;
  /** Posts the reviewer's approval of `commit`. False when there is no account for that. */
  approve(): Promise<boolean>;
}

// A forge works a push off in the background, and may dismiss an approval or see the old head for some seconds.
const SETTLING_MS = 15_000;
const LONGEST_PAUSE_MS = 2000;

/**
 * Merges with the expected head. `commit` contains the base, so while that has not moved there can be no
 * conflict, and a forge that says "later" is still checking.
 */
export async function land(
  pulls: Pulls,
  { pull, commit, message, minutes, signal, isCurrent, approve }: Offer,
): Promise<MergeResult> {
  const deadline = Date.now() + minutes * 60_000;
  let canApprove: boolean | undefined;
  let firstRefusal: number | undefined;
  const mayYetAgree = ({ is }: MergeAnswer) => is !== "unapproved" || approve();
  for (let pause = 100; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    if (!(await isCurrent())) return { is: "moved" };
    canApprove ??= await approve();
    const answer = await pulls.merge(pull.number, commit, message);
    if (answer.is === "merged") return { is: "merged", as: answer.commit };

    if (answer.is !== "checking") {
      firstRefusal ??= Date.now();
      if (Date.now() - firstRefusal > SETTLING_MS || !(await mayYetAgree(answer)))
        return refused(answer, pull, canApprove);
    } else if (Date.now() > deadline) {
      const why = `After ${counted(minutes, "minute")} the forge is still checking ${pull.link}.`;
      return { is: "blocked", why, fix: "See that the checks that its protection requires come to an end." };
    }
    await sleep(pause, undefined, { signal });
  }
}

function refused(
  answer: Exclude<MergeAnswer, { is: "merged" | "checking" }>,
  { link }: Pull,
  canApprove: boolean,
): MergeResult {
  if (answer.is === "moved") return answer;
  const fix =
    answer.is === "unapproved" && !canApprove
      ? `Set ROUTELOCK_REVIEWER_TOKEN, or approve ${link} yourself.`
      : `Give the branch's protection what it asks for on ${link}.`;
  return { is: "blocked", why: `The forge refuses the merge: ${answer.why}`, fix };
}
