import type { AgentEvent } from "../core/agent.ts";
import type { Priority } from "../core/priority.ts";
import type { Subject } from "../core/webhook.ts";
import type { Item, ItemRequest, Task } from "../pipeline/item.ts";
import type { ItemEvent, OwnerEvent, Spent, TaskResult } from "../pipeline/machine/events.ts";
import type { Stage } from "../pipeline/stages/stages.ts";
import type { OpenTask } from "../pipeline/views/queue.ts";

/** It does one thing at a time: by asking for a task or a sync job, it gives up the one that it held. */
export interface Worker {
  readonly id: string;
  readonly host: string;
  readonly pid: number;
}

/** A worker's right to the task of one item. It ends when the worker dies, falls silent, or the item moves on. */
export interface Claim {
  readonly item: string;
  readonly serial: number;
  readonly task: Task;
  readonly attempt: number;
}

export interface Recorded {
  readonly at: string;
  /** Unique within the item. An event that arrives again under the same key is recorded once. */
  readonly key: string;
  readonly event: ItemEvent;
}

export interface LogLine {
  readonly at: string;
  /** The role, or the command line. */
  readonly source: string;
  readonly event: AgentEvent;
}

/** A server's lease on something that may have changed, while it reads the truth. Nobody else gets that subject. */
export interface SyncJob {
  readonly subject: Subject;
  /** Names this lease. */
  readonly lease: string;
  /** How many tries at it have failed in a row. */
  readonly failures: number;
}

/** Those that need a person come by how long they have waited, open ones by priority and age, and closed ones newest first. */
export type ItemList = "waiting" | "open" | "closed";

/** An item must match all that is given. */
export interface ItemFilter {
  /** Words that are all in its id or its request, in any letter case. */
  readonly search?: string | undefined;
  readonly status?: string | undefined;
  readonly stage?: string | undefined;
  readonly route?: string | undefined;
  readonly priority?: string | undefined;
}

export interface BrowsedLog {
  readonly total: number;
  readonly lines: readonly LogLine[];
}

export interface Browsed {
  /** Both count all that match, on any page. */
  readonly total: number;
  readonly stages: Readonly<Partial<Record<Stage, number>>>;
  readonly rows: readonly { readonly item: Item; readonly changedAt: string }[];
}

/** Every method takes and returns plain JSON and is safe to repeat, because it may be a call to another process. */
export interface Store {
  create(request: ItemRequest): Promise<Item>;
  /** Ids match in any letter case. Throws a Problem when there is no such item. */
  get(id: string): Promise<Item>;
  /** Oldest first. */
  list(): Promise<Item[]>;
  history(id: string): Promise<Recorded[]>;
  /** With `last`, only that many of the newest. */
  logs(id: string, last?: number): Promise<LogLine[]>;
  /** Oldest first. */
  browseLog(id: string, skip: number, take: number): Promise<BrowsedLog>;
  browse(list: ItemList, skip: number, take: number, filter?: ItemFilter): Promise<Browsed>;
  /** Of all items, in the order of the queue. */
  tasks(): Promise<OpenTask[]>;
  /** `applied` is false when the item was in no state for the event. Throws a Problem for an unsigned approval. */
  tell(id: string, key: string, event: OwnerEvent): Promise<{ item: Item; applied: boolean }>;
  /** No claim means that there is no task, that another worker has it, or that it is not this item's turn. */
  claim(worker: Worker, id: string, concurrency: number): Promise<{ item: Item; claim?: Claim }>;
  /** False once the claim is lost; the worker must then stop. If it dies, the last `spent` is recorded as a stop. */
  heartbeat(claim: Claim, lines: readonly LogLine[], spent?: Spent): Promise<boolean>;
  /** The result of a lost claim is dropped. `bundle` replaces the item's in the same transaction. */
  finish(claim: Claim, result: TaskResult, bundle?: string): Promise<{ item: Item; applied: boolean }>;
  /** Puts the task back for whoever comes next. */
  release(claim: Claim): Promise<void>;
  /** Records a go at a task that left no result. The claim may be lost, and the item closed. */
  recordStop(claim: Claim, spent: Spent): Promise<void>;

  /** Like `get`, but undefined when there is no such item. */
  find(id: string): Promise<Item | undefined>;
  /** The ids of the items that are not closed. */
  unfinished(): Promise<string[]>;
  /** Changes its place in the queue, and leaves its serial and a running task alone. */
  prioritise(id: string, priority: Priority): Promise<void>;
  /**
   * The first task in line, of whatever item. On all machines together at most `concurrency` agents run at once, and
   * one item at a time goes from its landing checks to its merge.
   */
  claimNext(worker: Worker, concurrency: number): Promise<{ item: Item; claim: Claim } | undefined>;
  /** The item's commits as a git bundle in base64, for a machine whose clone lacks them. Dropped when it closes. */
  bundle(id: string): Promise<string | undefined>;
  /** Keeps a PNG file of the item's evidence for good, under its digest. */
  keepPicture(id: string, sha256: string, base64: string): Promise<void>;
  picture(id: string, sha256: string): Promise<string | undefined>;
  /**
   * Answers once there may be a new task or sync job since the count `seen`, or after `seconds`, with today's count.
   * A count that this store did not give is answered at once.
   */
  nextChange(seen: number, seconds: number): Promise<number>;

  /**
   * Makes a sync job of each subject; one that is under way is done again afterwards. Every change to an item also
   * does this for it. False, and nothing done, when a `delivery` with this key came before.
   */
  requestSync(subjects: readonly Subject[], delivery?: string): Promise<boolean>;
  /** When the last webhook was stored, if there was one lately. */
  lastDelivery(): Promise<string | undefined>;
  /** The oldest sync job that is due. The lease ends when its worker dies or does not renew it for 15 seconds. */
  takeSyncJob(worker: Worker): Promise<SyncJob | undefined>;
  /** False once the lease is lost. */
  renewSyncJob(job: SyncJob): Promise<boolean>;
  /**
   * With `retryAfterSeconds` it has failed, and is due again then. A sync request brings that forward to 5 seconds after
   * the failure, but never into the `askedSeconds` that a service asked for, which by default are the whole wait.
   */
  endSyncJob(job: SyncJob, retryAfterSeconds?: number, askedSeconds?: number): Promise<void>;
  /** What has been done for an item outside the store, such as the comment that asked a question. */
  marks(id: string): Promise<Record<string, string>>;
  /** The first value stays, and is the answer. */
  mark(id: string, key: string, value: string): Promise<string>;

  close(): Promise<void>;
}
