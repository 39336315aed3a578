import type { Approval, Question } from "../core/approval.ts";
import type { Declaration } from "../core/declaration.ts";
import type { Fact } from "../core/fact.ts";
import type { Priority } from "../core/priority.ts";
import { sha256 } from "../core/sha256.ts";
import type { Finding } from "../core/verdict.ts";
import type { Route } from "./routes.ts";
import { type ApprovalStage, CODE_STAGE, type Stage, type WorkStage } from "./stages/stages.ts";

export type Cause = "returns" | "gate" | "agent-error" | "rate-limit" | "security";

/** One piece of work for the queue. Each starts from the item as stored, so each is safe to repeat. */
export type Task =
  | { readonly kind: "intake" }
  | { readonly kind: "agent"; readonly stage: WorkStage }
  | { readonly kind: "gate"; readonly stage: WorkStage }
  | { readonly kind: "commit-approval" }
  /** Takes what a person pushed to the item's branch as the work so far. */
  | { readonly kind: "adopt" }
  /** Merges in what the owner committed in their checkout of the item. */
  | { readonly kind: "join" }
  /** Merges the work with today's base in our own clone, and judges whether that commit may land. */
  | { readonly kind: "landing" }
  | { readonly kind: "ci"; readonly base: string; readonly commit: string }
  | { readonly kind: "merge"; readonly base: string; readonly commit: string }
  | { readonly kind: "deploy" }
  | { readonly kind: "accept" }
  | { readonly kind: "pause"; readonly until: string }
  | { readonly kind: "close"; readonly outcome: Outcome };

export type Outcome = "delivered" | "rejected" | "cancelled";

/** A place whose gate can send work back. */
export type Checkpoint = WorkStage | "landing";

export interface Escalation {
  readonly cause: Cause;
  readonly says: string;
  readonly findings: readonly Finding[];
  /** Whose gate has closed, if it has also sent the work back to another stage. */
  readonly closedAt?: Checkpoint;
  /** What a retry starts. */
  readonly resume: Task;
  /** When a usage limit ends, and the work resumes by itself. */
  readonly until?: string;
}

export type ItemState =
  | { readonly is: "working"; readonly task: Task }
  | { readonly is: "waiting"; readonly stage: ApprovalStage; readonly sha256: string }
  /** The role of the item's stage has stopped with a question or an objection. */
  | { readonly is: "asking"; readonly stage: WorkStage; readonly question: string }
  /** The pull request is ready, and its owner presses the merge button. */
  | { readonly is: "offered" }
  | { readonly is: "escalated"; readonly escalation: Escalation }
  | { readonly is: "closed"; readonly outcome: Outcome };

/** Settled when the item begins, so that a config edit cannot change them for work under way. */
export interface ItemRules {
  readonly maxAttempts: number;
  readonly maxReturns: number;
  readonly allowRedBase: boolean;
  /** Whether the forge's own checks must pass too. */
  readonly forgeCi: boolean;
  /** With `branch`, the finished work is left for the owner to merge. */
  readonly land: "merge" | "branch";
}

export interface ItemRequest {
  readonly id: string;
  readonly text: string;
  readonly priority: Priority;
  /** The branch that the result lands on. */
  readonly branch: string;
  readonly route: Route;
  readonly rules: ItemRules;
  readonly createdAt: string;
  /** The item whose rejected delivery this one mends. */
  readonly follows?: string;
  /** The item whose landed work this one takes out. */
  readonly reverts?: string;
}

/** Why the work came back, in the words of whoever sent it. */
export interface Feedback {
  readonly from: string;
  readonly text: string;
}

/** What the owner said while the work was under way. */
export interface Words {
  readonly id: string;
  readonly text: string;
  /** The question that they answer. */
  readonly answers?: string;
}

/** Where an item stands within its route. */
type Round = Pick<Item, "stage" | "state" | "passed" | "feedback" | "faults" | "attempts" | "drafted">;

/** By their names within the item's folder. */
export type Documents = Readonly<Record<string, Fact<string>>>;

export interface Item extends ItemRequest {
  readonly stage: Stage;
  readonly state: ItemState;
  /** Counts the changes of state. A task's result must quote it, so a late or repeated one changes nothing. */
  readonly serial: number;

  /** The work so far, and the commit of `branch` that it builds on. Both are empty until its first gate opens. */
  readonly head: string;
  readonly base: string;
  /** A newer base that the developer has to bring the work onto. */
  readonly onto: string | null;
  readonly merged: string | null;
  /** The commit that was left for the owner to merge, and the base that it was checked on. */
  readonly offer: { readonly base: string; readonly commit: string } | null;
  /** The last commit from the owner's checkout that has joined the work. */
  readonly joined: string | null;
  /** Whether the work has a person's commit, from there or pushed to the forge. */
  readonly isShared: boolean;
  /** The roles' documents, on a route that lands none. On any other they are in `head`. */
  readonly documents: Documents;

  /** The digest of what each stage's gate last opened for: the documents that the owner approves, or the patch. */
  readonly passed: Partial<Record<WorkStage, string>>;
  readonly approvals: Partial<Record<ApprovalStage, Approval>>;
  /** The commits at which the owner last approved and rejected a stage's documents, for showing what changed since. */
  readonly lastRead: Partial<
    Record<ApprovalStage, { readonly approved?: string; readonly rejected?: string }>
  >;

  /** Red gates in this round of this stage. */
  readonly attempts: number;
  readonly returns: number;
  /** Ways back that were no role's fault: a conflict, a base that moved, a gate that had to judge again. */
  readonly repeats: number;
  /** Whether `head` holds work from this round of this stage. */
  readonly drafted: boolean;
  readonly feedback: readonly Feedback[];
  /** What the gate found wrong with the last attempt. */
  readonly faults: readonly Finding[];
  /** Why the owner rejected earlier patches. That amends the request, so every later role is told. */
  readonly rejections: readonly string[];

  /** It belongs to the request, so every later role is told. */
  readonly told: readonly Words[];
  /** How many of those were in the prompt of each role's last finished run. */
  readonly heard: Partial<Record<WorkStage, number>>;
  /** Where the work goes on, if the owner's words leave the documents that they approved as they are. */
  readonly interrupted: Round | null;

  /** From the author of the code to the owner. */
  readonly note: string;
  /** What the author of the code says of it, in place of a test that fails first. */
  readonly declaration: Declaration | null;
  /** What code could not prove, as the owner was last asked about it. */
  readonly doubts: readonly Finding[];

  /** The ids of the people's requests for changes that have been acted on. */
  readonly handledObjections: readonly string[];

  readonly costUsd: number;
  readonly followUp: string | null;
  readonly revertedBy: string | null;
  /** It was cancelled at its deploy, which is never cut short. It closes when that has ended. */
  readonly isCancelling: boolean;
}

export function newItem(request: ItemRequest): Item {
  return {
    ...request,
    stage: request.route.stages[0] ?? CODE_STAGE,
    state: { is: "working", task: { kind: "intake" } },
    serial: 0,
    head: "",
    base: "",
    onto: null,
    merged: null,
    offer: null,
    joined: null,
    isShared: false,
    documents: {},
    passed: {},
    approvals: {},
    lastRead: {},
    attempts: 0,
    returns: 0,
    repeats: 0,
    drafted: false,
    feedback: [],
    faults: [],
    rejections: [],
    told: [],
    heard: {},
    interrupted: null,
    note: "",
    declaration: null,
    doubts: [],
    handledObjections: [],
    costUsd: 0,
    followUp: null,
    revertedBy: null,
    isCancelling: false,
  };
}

/** What the queue should hold for this item. It follows from the state, so a lost queue can be rebuilt. */
export function taskOf({ state }: Item): Task | undefined {
  if (state.is === "working") return state.task;
  const until = state.is === "escalated" ? state.escalation.until : undefined;
  return until === undefined ? undefined : { kind: "pause", until };
}

export const isDeploying = (item: Item): boolean => taskOf(item)?.kind === "deploy";

export function questionOf({ id, state }: Item): (Question & { readonly stage: ApprovalStage }) | undefined {
  return state.is === "waiting" ? { id, stage: state.stage, sha256: state.sha256 } : undefined;
}

/** A revert that no agent has touched is git's work alone, and has no tests of its own to prove. */
export const isPlainRevert = ({ reverts, heard, isShared }: Item): boolean =>
  reverts !== undefined && heard[CODE_STAGE] === undefined && !isShared;

/** Whether it waits for its owner in the ordinary course of things, as an escalated one does not. */
export const waitingFor = ({ state }: Item): ApprovalStage | "answer" | "pull-request" | undefined => {
  if (state.is === "waiting") return state.stage;
  return state.is === "asking" ? "answer" : state.is === "offered" ? "pull-request" : undefined;
};

/** What a delivery approval covers when it is asked after the deploy. */
export function mergedDigest({ merged }: Item): string {
  return sha256(`commit ${merged}`);
}

/** The commit that holds its finished work: on the base, or on a branch that its owner may have merged. */
export function resultOf({ merged, offer, state }: Item): string | undefined {
  return merged ?? (state.is === "closed" && state.outcome === "delivered" ? offer?.commit : undefined);
}
