import type { SeenTests } from "../../artifacts/cases.ts";
import type { Approval } from "../../core/approval.ts";
import type { CommandRun } from "../../core/command-run.ts";
import type { Declaration } from "../../core/declaration.ts";
import type { Evidence } from "../../core/evidence.ts";
import type { MergeResult } from "../../core/forge.ts";
import type { Remark } from "../../core/pulls.ts";
import type { Finding, Verdict } from "../../core/verdict.ts";
import type { Documents, Feedback, Task, Words } from "../item.ts";
import type { ApprovalStage, WorkStage } from "../stages/stages.ts";

/** What an earlier gate opened for is no longer what is there. */
type Outdated = { readonly is: "outdated"; readonly since: WorkStage };

/** What follows from a stage's verdict. `covers` is the digest of what was judged. */
export type GateRuling =
  | { readonly is: "open"; readonly covers: string }
  | { readonly is: "red" }
  | { readonly is: "returned"; readonly to: WorkStage; readonly feedback: Feedback }
  | { readonly is: "critical"; readonly feedback: Feedback }
  | Outdated;

/** `covers` is the digest of the patch. */
export type LandingRuling =
  /** `commit` is the patch merged with `base`, and the checks passed on it. */
  | { readonly is: "mergeable"; readonly covers: string; readonly base: string; readonly commit: string }
  | { readonly is: "unapproved"; readonly covers: string; readonly doubts?: readonly Finding[] }
  /** The developer has to bring the work onto that base. */
  | { readonly is: "conflict" | "failing" | "critical"; readonly feedback: Feedback; readonly onto: string }
  /** The fault is the base's, so only a person can clear the way. */
  | { readonly is: "blocked" }
  | Outdated;

/** What `setup` and `checks` said when they all passed. `digest` is of those lines and the files that they ran on. */
export interface PassedChecks {
  readonly digest: string;
  readonly runs: readonly CommandRun[];
}

/** What a patch's proof found, when it was not refused. `digest` is of the patch, its base and the checks. */
export interface ProofRecord extends SeenTests {
  readonly digest: string;
  readonly findings: readonly Finding[];
  readonly evidence: Evidence;
}

interface Judgement<Ruling> {
  readonly verdict: Verdict;
  readonly ruling: Ruling;
  readonly checks?: PassedChecks | undefined;
  readonly proof?: ProofRecord | undefined;
}

export type GateJudgement = Judgement<GateRuling>;
export type LandingJudgement = Judgement<LandingRuling>;

interface Commits {
  readonly head: string;
  readonly base: string;
}

export type RunOutcome =
  | { readonly is: "finished"; readonly commits: Commits }
  /** The run wrote outside its scope and was thrown away. */
  | { readonly is: "breach"; readonly verdict: Verdict }
  /** With `commits` when unfinished work was worth keeping. */
  | { readonly is: "asked"; readonly question: string; readonly commits?: Commits }
  | { readonly is: "failed"; readonly why: string; readonly commits?: Commits }
  | { readonly is: "rate-limited"; readonly why: string; readonly until: string; readonly commits?: Commits };

/** A person's review that asks for changes. */
export type Objection = Pick<Remark, "id" | "author" | "text">;

/** How a task ended. */
export type TaskResult =
  | { readonly type: "intake.judged"; readonly verdict: Verdict; readonly commits?: Commits }
  | {
      readonly type: "agent.ended";
      readonly stage: WorkStage;
      readonly outcome: RunOutcome;
      /** On a route that lands no documents: all of them, when the run's work was kept. */
      readonly documents?: Documents;
      /** Of the role that writes the code. Null when it declares nothing. */
      readonly declaration?: Declaration | null;
      readonly note?: string;
      /** How many of the owner's words were in its prompt. */
      readonly heard?: number;
      readonly seconds: number;
      readonly costUsd: number;
    }
  | ({ readonly type: "gate.judged"; readonly stage: WorkStage } & GateJudgement)
  | { readonly type: "approval.committed"; readonly head: string }
  /** Any task may end so: it found that a person has pushed, or has asked for changes. */
  | { readonly type: "push.found" }
  | { readonly type: "objection.found"; readonly objection: Objection }
  | { readonly type: "push.adopted"; readonly commits: Commits }
  /** Any task that works on the item's commits may end so, before it has begun. */
  | { readonly type: "commits.found" }
  /** `tip` is the owner's last commit. */
  | {
      readonly type: "commits.joined";
      readonly commits: Commits;
      readonly tip: string;
      readonly conflict?: Feedback;
    }
  | ({ readonly type: "landing.judged" } & LandingJudgement)
  | { readonly type: "ci.judged"; readonly verdict: Verdict }
  | { readonly type: "merge.tried"; readonly landing: MergeResult }
  | { readonly type: "deploy.ended"; readonly verdict: Verdict; readonly isCalledOff?: true }
  | { readonly type: "delivery.judged"; readonly verdict: Verdict }
  | { readonly type: "pause.ended" }
  | { readonly type: "item.closed"; readonly followUp?: string; readonly findings?: readonly Finding[] }
  | { readonly type: "task.failed"; readonly findings: readonly Finding[] };

export type OwnerEvent =
  | { readonly type: "owner.approved"; readonly stage: ApprovalStage; readonly approval: Approval }
  /** `serial` is that of the item as the owner saw it, so that a rejection cannot hit a later question. */
  | { readonly type: "owner.rejected"; readonly reason: string; readonly serial: number }
  | { readonly type: "owner.told"; readonly words: Words }
  | { readonly type: "owner.committed"; readonly serial: number }
  | { readonly type: "owner.reverted"; readonly by: string }
  /** The owner has merged the pull request at `head`. */
  | { readonly type: "owner.merged"; readonly head: string; readonly as: string }
  /** The pull request that waits for its owner was closed, or its base has moved. */
  | { readonly type: "offer.outdated"; readonly serial: number }
  | { readonly type: "owner.revoked"; readonly stage: ApprovalStage }
  | { readonly type: "owner.retried"; readonly allowRedBase?: boolean }
  | { readonly type: "owner.cancelled" }
  /** `serial` is that of the item whose commits the branch was compared with. */
  | { readonly type: "person.pushed"; readonly serial: number }
  | { readonly type: "person.objected"; readonly objection: Objection };

export interface Spent {
  readonly seconds: number;
  readonly costUsd: number;
}

/** An agent or a deploy was cut short, and left no result. */
export type TaskStop = { readonly type: "task.stopped"; readonly task: Task } & Spent;

/** A result quotes the serial of the item that its task started from. */
export type ItemEvent = (TaskResult & { readonly serial: number }) | OwnerEvent | TaskStop;
