import { jsonIn } from "../core/json.ts";
import { counted } from "../core/render.ts";
import { type Finding, findingsOf } from "../core/verdict.ts";
import { shellWord } from "../shell/quote.ts";
import { fileList, newest, TOLERANCE_SECONDS, timeSpan } from "./dated.ts";
import type { CheckoutStatus, Handoff, HandoffFacts, Mode } from "./facts.ts";

export function checkHandoff({ handoffs, named, newestWork }: HandoffFacts): Finding {
  if (!handoffs)
    return findingsOf("handoff").skip(
      'No handoff is checked. To name one, put { "clear": { "handoff": ["NOTES.md"] } } in routelock.json.',
    );
  const fix =
    named.length > 0
      ? `Write where the work stands to ${named.join(" or ")}, and commit it.`
      : "/gsd-pause-work";
  const latest = newest(handoffs.filter((handoff) => !faultOf(handoff)));
  if (!latest) {
    const faults = handoffs.map((handoff) => `${handoff.path}: ${faultOf(handoff)}`).join("\n");
    return findingsOf("handoff").block(
      `There is no ${faults && "readable "}handoff, so the state of the work is written nowhere.`,
      fix,
      faults,
    );
  }
  const { pass, block } = findingsOf("handoff", latest.path);
  const behind = newestWork ? newestWork.at - latest.at : 0;
  return behind < TOLERANCE_SECONDS
    ? pass("The handoff is as new as the work.")
    : block(`The handoff is ${timeSpan(behind)} behind ${newestWork?.path}.`, fix);
}

function faultOf({ path, text }: Handoff): string | undefined {
  if (text.is !== "present") return text.is === "absent" ? "it is missing" : text.why;
  if (!/[^\s{}[\]#-]/.test(text.value)) return "it is empty";
  if (!/\.json$/i.test(path)) return undefined;
  const parsed = jsonIn(text.value);
  if (parsed === undefined) return "it is not valid JSON";
  return typeof parsed === "object" && parsed !== null ? undefined : "it is not a JSON object";
}

/** Clearing does not touch the disk, so in mid-session a dirty tree is a loss only when no handoff accounts for it. */
export function checkWorktree(
  { changes, operation }: CheckoutStatus,
  mode: Mode,
  isRecorded: boolean,
): Finding {
  const { pass, warn, block } = findingsOf("worktree");
  if (changes.length === 0 && !operation) return pass("Everything is committed.");

  const dirty = [
    ...(operation ? [`A ${operation} is in progress.`] : []),
    ...(changes.length > 0 ? [`Not committed: ${counted(changes.length, "file")}.`] : []),
  ];
  const says = [...dirty, ...(isRecorded ? [] : ["No fresh handoff accounts for that."])].join(" ");
  const fix = operation ? `git ${operation} --continue (or --abort)` : "git add -A && git commit";
  return (mode === "end" || !isRecorded ? block : warn)(says, fix, fileList(changes));
}

export function checkPushed({ sync }: CheckoutStatus, mode: Mode): Finding[] {
  const { pass, skip, warn, block } = findingsOf("pushed");
  switch (sync.is) {
    case "no commits":
      return [skip("There are no commits to push.")];
    case "no remote":
      return [
        warn(
          "There is no remote, so this is the only copy.",
          "git remote add origin <url> && git push -u origin HEAD",
        ),
      ];
    case "no upstream":
      return [
        block(
          `${sync.branch} has no upstream, so whether it is pushed cannot be told.`,
          `git push -u ${shellWord(sync.remote)} HEAD`,
        ),
      ];
    case "detached":
      if (sync.ahead === 0) return [pass("HEAD is detached, at a commit that the remote has.")];
      return [
        block(
          `HEAD is detached, with ${counted(sync.ahead, "commit")} that no remote branch has.`,
          `git switch -c <branch> && git push -u ${shellWord(sync.remote)} HEAD`,
        ),
      ];
    case "tracking": {
      const { upstream, ahead, behind } = sync;
      return [
        ahead === 0
          ? pass(`${upstream} has every commit.`)
          : (mode === "end" ? block : warn)(
              `Not pushed to ${upstream}: ${counted(ahead, "commit")}.`,
              "git push",
            ),
        ...(behind > 0
          ? [warn(`${upstream} was ${counted(behind, "commit")} ahead when it was last fetched.`, "git pull")]
          : []),
      ];
    }
  }
}
