import { randomUUID } from "node:crypto";
import { problem } from "../../core/problem.ts";
import { findingsOf, type Verdict, verdictOf } from "../../core/verdict.ts";
import { type Item, isDeploying, taskOf } from "../../pipeline/item.ts";
import type { OwnerEvent } from "../../pipeline/machine/events.ts";
import { canJoin } from "../../pipeline/machine/owner.ts";
import type { ApprovalStage } from "../../pipeline/stages/stages.ts";
import { deployWarning, isFreeToRetry, nothingTo } from "../../pipeline/views/status.ts";
import { narrate } from "../../pipeline/views/timeline.ts";
import { newWorker } from "../../store/liveness.ts";
import { signAsAllowed } from "../approvals/signer.ts";
import type { ItemApprovalView } from "./approval-view.ts";
import { drive } from "./drive.ts";
import { unjoinedTip } from "./edits.ts";
import type { Pipeline } from "./pipeline.ts";
import { publish } from "./publish.ts";
import { type Driving, work } from "./work.ts";

const MOST_WORDS = 20_000;
const QUIETLY: Driving = { signal: new AbortController().signal, patient: false, onProgress() {} };

/** Open when the owner's word was taken. */
export interface Answered {
  readonly item: Item;
  readonly verdict: Verdict;
}

/** Signs for the digest that was shown. If the item has moved on since, the store does not take it. */
export async function approve(
  pipeline: Pipeline,
  item: Item,
  { question }: ItemApprovalView,
): Promise<Answered> {
  const { stage } = question;
  const approval = await signAsAllowed(pipeline.project, question, { root: pipeline.rulesRoot });
  if ("findings" in approval) return { item, verdict: approval };
  return tell(pipeline, item, { type: "owner.approved", stage, approval });
}

export function revoke(pipeline: Pipeline, item: Item, stage: ApprovalStage): Promise<Answered> {
  return tell(pipeline, item, { type: "owner.revoked", stage });
}

export function reject(pipeline: Pipeline, item: Item, reason: string): Promise<Answered> {
  return tell(pipeline, item, { type: "owner.rejected", reason, serial: item.serial });
}

export function say(pipeline: Pipeline, item: Item, text: string): Promise<Answered> {
  if (text.trim() === "" || text.length > MOST_WORDS) {
    const says = text.trim()
      ? `That is longer than the limit of ${MOST_WORDS} characters.`
      : "That says nothing.";
    throw problem("usage", says, `routelock item tell ${item.id} "<words>"`);
  }
  return tell(pipeline, item, { type: "owner.told", words: { id: randomUUID(), text } });
}

export function retry(pipeline: Pipeline, item: Item, allowRedBase = false): Promise<Answered> {
  return tell(pipeline, item, { type: "owner.retried", allowRedBase });
}

export function cancel(pipeline: Pipeline, item: Item): Promise<Answered> {
  return tell(pipeline, item, { type: "owner.cancelled" });
}

/** Continuing an item says that its owner has cleared the way. A try that costs an agent's time must be asked for. */
export async function resume(
  pipeline: Pipeline,
  item: Item,
  asked: { readonly retry: boolean; readonly allowRedBase: boolean },
): Promise<Item> {
  if (canJoin(item) && (await unjoinedTip(pipeline, item)))
    return (
      await pipeline.store.tell(item.id, randomUUID(), { type: "owner.committed", serial: item.serial })
    ).item;
  return asked.retry || isFreeToRetry(item) ? (await retry(pipeline, item, asked.allowRedBase)).item : item;
}

const VERBS = {
  "owner.approved": "approve",
  "owner.revoked": "revoke",
  "owner.rejected": "reject",
  "owner.told": "tell",
  "owner.retried": "retry",
  "owner.cancelled": "cancel",
};

type Steering = Extract<OwnerEvent, { type: keyof typeof VERBS }>;

async function tell(pipeline: Pipeline, { id }: Item, event: Steering): Promise<Answered> {
  const verb = VERBS[event.type];
  const told = await pipeline.store.tell(id, randomUUID(), event);
  if (!told.applied) return { item: told.item, verdict: nothingTo(told.item, verb) };

  const said = findingsOf(verb).pass(`${id}: ${narrate(event).says.replace(/(?<![.?!])$/, ".")}`);
  const item = told.item.isCancelling ? await callOffDeploy(pipeline, told.item) : told.item;
  if (!["accept", "close"].includes(taskOf(item)?.kind ?? "")) {
    await publish(pipeline, item);
    const warnings = item.isCancelling && isDeploying(item) ? [deployWarning(item)] : [];
    return { item, verdict: verdictOf([said, ...warnings]) };
  }

  // Closing takes no agent and no time, so it does not wait for the next `run`.
  const now = await drive(pipeline, id, QUIETLY);
  const closing = (await pipeline.store.history(id)).flatMap(({ event }) =>
    event.type === "item.closed" ? (event.findings ?? []) : [],
  );
  return { item: now, verdict: verdictOf([said, ...closing]) };
}

/** A deploy that can be claimed is not running, and the task of a cancelled item does not begin it. */
async function callOffDeploy(pipeline: Pipeline, { id }: Item): Promise<Item> {
  const { store, config } = pipeline;
  const { item, claim } = await store.claim(newWorker(), id, config.concurrency);
  if (claim) await work(pipeline, item, claim, QUIETLY);
  return store.get(id);
}
