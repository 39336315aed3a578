import { jsonIn } from "../core/json.ts";
import { counted, listed } from "../core/render.ts";
import { type Finding, findingsOf } from "../core/verdict.ts";
import { shellWord } from "../shell/quote.ts";
import { fileList, newest, TOLERANCE_SECONDS, timeSpan } from "./dated.ts";
import type { Checkout, Handoff, HandoffFacts, Mode, Unseen } from "./facts.ts";

export function checkHandoffs(projects: readonly HandoffFacts[]): Finding[] {
  if (projects.length > 0) return projects.map(checkHandoff);
  return [
    findingsOf("handoff").skip(
      'No handoff is checked. To name one, put { "clear": { "handoff": ["NOTES.md"] } } in routelock.json.',
    ),
  ];
}

function checkHandoff({ project, handoffs, named, newestWork }: HandoffFacts): Finding {
  const fix =
    named.length > 0
      ? `Write where the work stands to ${named.join(" or ")}, and commit it.`
      : `/gsd-pause-work${project ? `, in ${project}` : ""}`;
  const read = handoffs.map((handoff) => ({ ...handoff, fault: faultOf(handoff) }));
  const latest = newest(read.filter(({ fault }) => !fault));
  const faults = read.flatMap(({ path, fault }) => (fault ? `${path}: ${fault}` : [])).join("\n");
  if (!latest) {
    return findingsOf("handoff", project).block(
      `There is no ${faults && "readable "}handoff, so the state of the work is written nowhere.`,
      fix,
      faults,
    );
  }
  const { pass, block } = findingsOf("handoff", latest.path);
  const behind = newestWork ? newestWork.at - latest.at : 0;
  return behind < TOLERANCE_SECONDS
    ? pass("The handoff is as new as the work.")
    : block(`The handoff is ${timeSpan(behind)} behind ${newestWork?.path}.`, fix, faults);
}

function faultOf({ path, text }: Handoff): string | undefined {
  if (text.is !== "present") return text.is === "absent" ? "it is missing" : text.why;
  if (!/[^\s{}[\]#-]/.test(text.value)) return "it is empty";
  if (!/\.json$/i.test(path)) return undefined;
  const parsed = jsonIn(text.value);
  if (parsed === undefined) return "it is not valid JSON";
  return typeof parsed === "object" && parsed !== null ? undefined : "it is not a JSON object";
}

const gitIn = ({ apart }: Checkout) => (apart ? `git -C ${shellWord(apart.path)}` : "git");

/** `isRecorded` says that a fresh handoff accounts for the work. */
export function checkWorktrees(
  checkouts: readonly Checkout[],
  unseen: readonly Unseen[],
  mode: Mode,
  isRecorded: boolean,
): Finding[] {
  const findings = [
    ...unseen.map(checkUnseen),
    ...checkouts.flatMap((checkout) => {
      const isShared = checkouts.some(
        ({ kind, apart }) => kind === "other work" && apart?.path === checkout.apart?.path,
      );
      return [...checkChanges(checkout, mode, isRecorded, isShared), ...checkStash(checkout)];
    }),
  ];
  return findings.length > 0 ? findings : [findingsOf("worktree").pass("Everything is committed.")];
}

function checkUnseen(unseen: Unseen): Finding {
  const { unknown } = findingsOf("worktree");
  return unseen.is === "config"
    ? unknown(
        `Cannot read ${unseen.path}, which may name sub-repositories: ${unseen.why}.`,
        "Mend that file.",
      )
    : unknown(
        `Git does not track the sub-repository ${unseen.path}, so whether its work is saved cannot be told.`,
        "Make it a git checkout, or take it out of `sub_repos` in .planning/config.json.",
      );
}

/** Clearing does not touch the disk, so in mid-session a dirty tree is a loss only when no handoff accounts for it. */
function checkChanges(checkout: Checkout, mode: Mode, isRecorded: boolean, isShared: boolean): Finding[] {
  const { changes, operation, kind, apart } = checkout;
  const { warn, block } = findingsOf("worktree", apart?.name);
  if (changes.length === 0 && !operation) return [];

  const dirty = [
    ...(operation ? [`A ${operation} is in progress.`] : []),
    ...(changes.length > 0 ? [`Not committed: ${counted(changes.length, "file")}.`] : []),
  ].join(" ");
  if (kind === "other work") {
    const says = `${dirty} That is in another ${apart ? "worktree" : "GSD project"}, so it may be another session's work.`;
    return [warn(says, "If it is yours, commit it there.", fileList(changes))];
  }
  const git = gitIn(checkout);
  const fix = operation
    ? `${git} ${operation} --continue (or --abort)`
    : `${git} add ${isShared ? "<these files>" : "-A"} && ${git} commit`;
  const says = isRecorded ? dirty : `${dirty} No fresh handoff accounts for that.`;
  return [(mode === "end" || !isRecorded ? block : warn)(says, fix, fileList(changes))];
}

/** People keep stashes for months, so one only warns. A new one counts as work, which the handoff must not be behind. */
function checkStash(checkout: Checkout): Finding[] {
  if (checkout.kind !== "own" || checkout.stashedAt === undefined) return [];
  const { warn } = findingsOf("worktree", checkout.apart?.name);
  return [warn("The stash holds work that is in no commit.", `${gitIn(checkout)} stash list`)];
}

export function checkPushed(checkout: Checkout, mode: Mode): Finding[] {
  const { kind, apart, branches, sync } = checkout;
  if (kind === "other work") return [];
  const { warn } = findingsOf("pushed", apart?.name);
  const says = `Neither HEAD nor a remote has the last day's commits on ${listed(branches, 10)}.`;
  const left =
    branches.length > 0 && sync.is !== "no remote"
      ? [warn(says, "Merge or push what you mean to keep.")]
      : [];
  return [...checkSync(checkout, mode), ...left];
}

function checkSync(checkout: Checkout, mode: Mode): Finding[] {
  const { sync, kind, apart } = checkout;
  const { pass, skip, warn, block } = findingsOf("pushed", apart?.name);
  const git = gitIn(checkout);
  const unpushed = mode === "end" ? block : warn;
  switch (sync.is) {
    case "no commits":
      return [skip("There are no commits to push.")];
    case "side": {
      if (sync.ahead === 0) return [];
      const says = `This ${kind} has ${counted(sync.ahead, "commit")} that no remote branch has.`;
      const fix = kind === "submodule" ? `${git} push` : `Merge its branch, or: ${git} push -u origin HEAD`;
      return [unpushed(says, fix)];
    }
    case "no remote":
      return [
        warn(
          "There is no remote, so this is the only copy.",
          `${git} remote add origin <url> && ${git} push -u origin HEAD`,
        ),
      ];
    case "no upstream":
      return [
        block(
          `${sync.branch} has no upstream, so whether it is pushed cannot be told.`,
          `${git} push -u ${shellWord(sync.remote)} HEAD`,
        ),
      ];
    case "detached":
      if (sync.ahead === 0) return [pass("HEAD is detached, at a commit that the remote has.")];
      return [
        block(
          `HEAD is detached, with ${counted(sync.ahead, "commit")} that no remote branch has.`,
          `${git} switch -c <branch> && ${git} push -u ${shellWord(sync.remote)} HEAD`,
        ),
      ];
    case "tracking": {
      const { upstream, ahead, behind } = sync;
      return [
        ahead === 0
          ? pass(`${upstream} has every commit.`)
          : unpushed(`Not pushed to ${upstream}: ${counted(ahead, "commit")}.`, `${git} push`),
        ...(behind > 0
          ? [
              warn(
                `${upstream} was ${counted(behind, "commit")} ahead when it was last fetched.`,
                `${git} pull`,
              ),
            ]
          : []),
      ];
    }
  }
}
