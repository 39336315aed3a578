import { setTimeout as sleep } from "node:timers/promises";
import { problem } from "../../../core/problem.ts";
import type { MergeMessage, Pull, Remark } from "../../../core/pulls.ts";
import { counted, listed } from "../../../core/render.ts";
import { blocks, type Finding, verdictOf } from "../../../core/verdict.ts";
import { land } from "../../../forges/remote/landing.ts";
import { mayReportLater, readChecks } from "../../../pipeline/forge-checks.ts";
import type { Item, Task } from "../../../pipeline/item.ts";
import { landsHistory } from "../../../pipeline/landing.ts";
import type { GateJudgement, TaskResult } from "../../../pipeline/machine/events.ts";
import { STAGES, type WorkStage } from "../../../pipeline/stages/stages.ts";
import { statusesOf } from "../../../pipeline/views/display.ts";
import { landingMessage, quoted, withoutClosingWords } from "../../../pipeline/views/messages.ts";
import { cloneArgs, keep } from "../../../system/clone/clone.ts";
import { git } from "../../../system/git.ts";
import { mask } from "../../../system/masking.ts";
import { findPull, newObjection, openPull, pullTitle, share } from "../pull-request.ts";
import { type HostedForge, hostedForgeOf } from "../services.ts";
import type { Job } from "./job.ts";

export const PUSH_FOUND = { type: "push.found" } as const;

const LONGEST_POLL_MS = 10_000;
const REMARKS_SHOWN = 30;

function requireHostedForge(job: Job): HostedForge {
  const hosted = hostedForgeOf(job);
  if (hosted) return hosted;
  throw problem(
    "config",
    `${job.item.id} began on a forge, and the config now names none.`,
    "Put pipeline.forge back.",
  );
}

/** The open pull request with `commit` as its head. Undefined when a person has pushed to it. */
async function offer(job: Job, hosted: HostedForge, commit: string, known?: Pull): Promise<Pull | undefined> {
  const pull = known ?? (await findPull(job, hosted, job.item));
  if (pull && pull.state !== "open") {
    const fix =
      pull.state === "closed"
        ? "Reopen it and retry, or cancel the item."
        : "Cancel the item: its gates can no longer hold anything back.";
    throw problem("pull-request", `${pull.link} was ${pull.state} by hand.`, fix);
  }
  if (!(await share(job, hosted, job.item, { commit, exactly: true, fence: job.fence }))) return undefined;
  return pull ?? openPull(job, hosted, job.item);
}

/** The forge's checks on exactly this commit. Undefined when a person has pushed. */
export async function awaitChecks(job: Job, commit: string): Promise<readonly Finding[] | undefined> {
  const hosted = requireHostedForge(job);
  if (!(await offer(job, hosted, commit))) return undefined;
  const { commandMinutes, forge } = job.config;
  const began = Date.now();
  const ofBase = forge.checks.length === 0 ? await hosted.pulls.statuses(job.item.base) : undefined;
  let news = { of: "", at: began };
  for (let pause = 250; ; pause = Math.min(1.5 * pause, LONGEST_POLL_MS)) {
    const statuses = await hosted.pulls.statuses(commit);
    const [reading, now] = [readChecks(statuses, forge.checks), Date.now()];
    if (JSON.stringify(reading) !== news.of) news = { of: JSON.stringify(reading), at: now };
    const isLate = now - began > commandMinutes * 60_000;
    if ("findings" in reading) {
      const seconds = { sinceStart: (now - began) / 1000, sinceNews: (now - news.at) / 1000 };
      const isEarly = ofBase && !isLate && mayReportLater(statuses, ofBase, seconds);
      if (!isEarly || reading.findings.some(blocks)) return reading.findings;
    } else if (isLate) {
      const says = `After ${counted(commandMinutes, "minute")} the forge has no result of ${listed(reading.awaited)} for ${commit.slice(0, 10)}.`;
      throw problem(
        "ci",
        says,
        "See that its CI runs on pull requests, and that pipeline.forge.checks has the names right.",
      );
    }
    await sleep(pause, undefined, { signal: job.signal });
  }
}

export async function judgeCi(job: Job, commit: string): Promise<TaskResult> {
  const findings = await awaitChecks(job, commit);
  return findings ? { type: "ci.judged", verdict: verdictOf(findings) } : PUSH_FOUND;
}

/** Posts a role's verdict, if it is one. False when a person has pushed. */
export async function postReview(
  job: Job,
  hosted: HostedForge,
  stage: WorkStage,
  { ruling }: GateJudgement,
  review: string,
): Promise<boolean> {
  if (ruling.is !== "open" && ruling.is !== "returned" && ruling.is !== "critical") return true;
  const pull = await offer(job, hosted, job.item.head);
  const verdict = ruling.is === "open" ? "approve" : "request-changes";
  if (pull)
    await hosted.pulls.review(
      pull.number,
      job.item.head,
      verdict,
      `The ${STAGES[stage].role}'s verdict (${STAGES[stage].gate.id}):\n\n${quoted(mask(review))}`,
    );
  return pull !== undefined;
}

export async function mergePull(
  job: Job,
  hosted: HostedForge,
  { base, commit }: Extract<Task, { kind: "merge" }>,
): Promise<TaskResult> {
  const { item } = job;
  const { pulls, branches } = hosted;
  const known = await findPull(job, hosted, item);
  if (known?.mergedAs && known.head === commit)
    return { type: "merge.tried", landing: { is: "merged", as: known.mergedAs } };
  const isOnBase = async () => (await branches.fetchBase(item.branch)) === base;
  if (!(await isOnBase())) return { type: "merge.tried", landing: { is: "moved" } };

  const pull = await offer(job, hosted, commit, known);
  if (!pull) return PUSH_FOUND;
  const findObjection = async () => newObjection(item, await pulls.remarks(pull.number));
  const objection = await findObjection();
  if (objection) return { type: "objection.found", objection };

  await pulls.setStatuses(commit, statusesOf(item));
  const approve = () =>
    pulls.review(pull.number, commit, "approve", "The same patch that passed its gates, with today's base.");
  if (item.rules.land === "branch") {
    await approve();
    return { type: "merge.tried", landing: { is: "offered" } };
  }
  const landing = await land(pulls, {
    pull,
    commit,
    message: landsHistory(item) ? { title: pullTitle(item) } : squashed(item),
    minutes: job.config.commandMinutes,
    signal: job.signal,
    approve,
    isCurrent: async () => !(await findObjection()) && job.fence().then(isOnBase),
  });
  // The base may have moved because an earlier try of ours went through after all.
  const after = landing.is === "moved" ? await pulls.get(pull.number) : undefined;
  return {
    type: "merge.tried",
    landing: after?.mergedAs && after.head === commit ? { is: "merged", as: after.mergedAs } : landing,
  };
}

function squashed(item: Item): MergeMessage {
  const { title, text } = landingMessage(item);
  return { title: withoutClosingWords(title), squashedText: withoutClosingWords(text) };
}

/** The branch is taken as it is. A step of ours that it lacks is done again. */
export async function adopt(job: Job): Promise<TaskResult> {
  const { item, clone } = job;
  const { branches } = requireHostedForge(job);
  const head = (await branches.tipOfItem(item.id)) ?? item.head;
  if (head !== item.head) await branches.fetchCommit(head);
  const base = await git(clone.path, cloneArgs("merge-base", head, await branches.fetchBase(item.branch)));
  return { type: "push.adopted", commits: { base, head: await keep(clone, item.id, head) } };
}

/** What people said, for the developer. A request for changes comes as feedback. */
export async function commentsOn(job: Job): Promise<Remark[]> {
  const hosted = hostedForgeOf(job);
  const number = hosted && (await job.store.marks(job.item.id)).pull;
  const remarks = hosted && number ? await hosted.pulls.remarks(Number(number)) : [];
  return remarks.filter(({ requestsChanges }) => !requestsChanges).slice(-REMARKS_SHOWN);
}
