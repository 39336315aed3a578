import type { Approval, Question } from "../core/approval.ts";
import { problem } from "../core/problem.ts";
import { type Item, newItem, taskOf } from "../pipeline/item.ts";
import type { ItemEvent, Spent } from "../pipeline/machine/events.ts";
import { transition } from "../pipeline/machine/transition.ts";
import { startBoss } from "./boss.ts";
import { watchChanges } from "./changes.ts";
import { claimsOn } from "./claims.ts";
import type { Database, Sql } from "./database.ts";
import { browse, loadTasks } from "./lists.ts";
import { queueOn } from "./queue.ts";
import * as rows from "./rows.ts";
import type { Claim, LogLine, Store } from "./store.ts";
import { syncJobsOn } from "./sync-jobs.ts";
import { batchSyncRequests, lastDelivery } from "./sync-requests.ts";
import { queueErrands, upgradeDatabase } from "./upgrade.ts";

/** Says whether an approval carries an allowed signer's signature. The store itself signs nothing. */
export type SignatureCheck = (question: Question, approval: Approval) => Promise<boolean>;

export interface Engine extends Store {
  /** The revision of every item, by its id, in the order of arrival. */
  revisions(): Promise<Map<string, number>>;
  /** Their digests. */
  pictures(id: string): Promise<string[]>;
  snapshot(id: string): Promise<rows.Snapshot>;
  /** Takes the item as the snapshot has it, unless ours is further on, and adds whatever else we lack. */
  restore(snapshot: rows.Snapshot, logs?: readonly LogLine[], bundle?: string): Promise<void>;
}

/**
 * The pipeline on a database.
 *
 * Every transaction locks in one order, so none deadlocks: the turn to claim, the item, its job, its worker, the
 * turn to sync.
 */
export async function startEngine(database: Database, hasValidSignature: SignatureCheck): Promise<Engine> {
  await upgradeDatabase(database);
  const boss = await startBoss(database);
  const [queue, syncJobs] = [queueOn(boss), syncJobsOn(boss)];
  await queueErrands(database, syncJobs).catch(async (error) => {
    await boss.stop({ graceful: false });
    throw error;
  });
  const claims = claimsOn(database, queue, recordStop);
  const changes = watchChanges(database);

  const get = async (id: string) => (await rows.loadItem(database, id)) ?? refuseUnknown(id);
  const lock = async (sql: Sql, id: string) => (await rows.lockItem(sql, id)) ?? refuseUnknown(id);
  const requestSync = (sql: Sql, { id }: Item) => syncJobs.add(sql, [{ is: "item", id }]);
  const snapshot = (id: string) =>
    database.transaction(async (sql) => rows.loadSnapshot(sql, await lock(sql, id)));

  /** False when the id is taken. */
  async function insert(sql: Sql, item: Item): Promise<boolean> {
    const position = await rows.insertItem(sql, item);
    if (position !== undefined) await queue.add(sql, item, position);
    return position !== undefined;
  }

  async function replace(sql: Sql, before: Item, item: Item): Promise<void> {
    await queue.remove(sql, before);
    await queue.add(sql, item, await rows.updateItem(sql, item));
  }

  /** Records the event, updates the item, changes the queue and makes a sync job. */
  async function apply(sql: Sql, id: string, key: string, event: ItemEvent, claim?: Claim, bundle?: string) {
    const before = await lock(sql, id);
    if (await rows.isRecorded(sql, before.id, key)) return { item: before, applied: true };
    const item = transition(before, event);
    if (item === before || (claim && !(await queue.renew(sql, claim))))
      return { item: before, applied: false };

    await (item.serial === before.serial ? rows.updateItem(sql, item) : replace(sql, before, item));
    await rows.record(sql, item.id, { at: new Date().toISOString(), key, event });
    await rows.saveBundle(sql, item, bundle);
    await requestSync(sql, item);
    return { item, applied: true };
  }

  /** What a heartbeat had noted is recorded first, and a worker that is still alive then corrects it. */
  async function recordStop(sql: Sql, claim: Claim, spent: Spent): Promise<void> {
    const item = await lock(sql, claim.item);
    const key = `stop ${claim.serial}.${claim.attempt}`;
    const event = { type: "task.stopped", task: claim.task, ...spent } as const;
    const earlier = (await rows.loadHistory(sql, item.id)).find((each) => each.key === key);
    if (earlier?.event.type !== "task.stopped") return void (await apply(sql, item.id, key, event));

    await rows.correctRecord(sql, item.id, { ...earlier, event });
    await rows.updateItem(
      sql,
      transition(item, { ...event, costUsd: spent.costUsd - earlier.event.costUsd }),
    );
    await requestSync(sql, item);
  }

  return {
    get,
    snapshot,
    revisions: () => rows.loadRevisions(database),
    find: (id) => rows.loadItem(database, id),
    list: () => rows.loadItems(database),
    unfinished: () => rows.loadUnfinished(database),
    history: (id) => rows.loadHistory(database, id),
    logs: (id, last) => rows.loadLogs(database, id, last),
    browseLog: (id, skip, take) => rows.browseLog(database, id, skip, take),
    browse: (list, skip, take, filter) => browse(database, list, skip, take, filter),
    tasks: () => loadTasks(database),
    bundle: (id) => rows.loadBundle(database, id),
    keepPicture: (id, sha256, base64) => rows.savePicture(database, id, sha256, base64),
    picture: (id, sha256) => rows.loadPicture(database, id, sha256),
    pictures: (id) => rows.listPictures(database, id),
    marks: (id) => rows.loadMarks(database, id),
    claimNext: claims.next,
    release: claims.release,
    nextChange: changes.next,
    requestSync: batchSyncRequests(database, syncJobs),
    lastDelivery: () => lastDelivery(database),
    takeSyncJob: (worker) => database.transaction((sql) => syncJobs.take(sql, worker)),
    renewSyncJob: (job) => syncJobs.renew(database, job),

    endSyncJob: (job, retryAfterSeconds, askedSeconds) =>
      database.transaction((sql) =>
        retryAfterSeconds === undefined
          ? syncJobs.succeed(sql, job)
          : syncJobs.fail(sql, job, retryAfterSeconds, askedSeconds ?? retryAfterSeconds),
      ),

    create: (request) =>
      database.transaction(async (sql) => {
        const item = newItem(request);
        if (await insert(sql, item)) await requestSync(sql, item);
        return lock(sql, item.id);
      }),

    async tell(id, key, event) {
      if (event.type === "owner.approved") {
        const { stage, approval } = event;
        if (!(await hasValidSignature({ id, stage, sha256: approval.sha256 }, approval))) {
          throw problem(
            "approval",
            "The approval has no valid signature of an allowed signer.",
            "routelock init",
          );
        }
      }
      return database.transaction(async (sql) => {
        const running = await claims.notedOn(sql, (await lock(sql, id)).id);
        const told = await apply(sql, id, `owner ${key}`, event);
        // The event has ended the task, whose worker may be dead and never say what it spent.
        if (running?.spent && running.serial !== told.item.serial)
          await recordStop(sql, running, running.spent);
        return told;
      });
    },

    prioritise: (id, priority) =>
      database.transaction(async (sql) => {
        const before = await lock(sql, id);
        if (before.priority === priority) return;
        const item = { ...before, priority };
        await queue.rerank(sql, item, await rows.updateItem(sql, item));
        await requestSync(sql, item);
      }),

    mark: (id, key, value) =>
      database.transaction(async (sql) => {
        const item = await lock(sql, id);
        await rows.addMark(sql, item.id, key, value);
        return (await rows.loadMarks(sql, item.id))[key] ?? value;
      }),

    async claim(worker, id, concurrency) {
      const item = await get(id);
      return (taskOf(item) && (await claims.of(worker, item.id, concurrency))) ?? { item };
    },

    heartbeat: (claim, lines, spent) =>
      database.transaction(async (sql) => {
        await rows.appendLogs(sql, claim.item, lines);
        const isHeld = await queue.renew(sql, claim);
        if (isHeld && spent) await claims.noteSpent(sql, claim, spent);
        return isHeld;
      }),

    finish: (claim, result, bundle) =>
      database.transaction((sql) => {
        const { item, serial, attempt } = claim;
        return apply(sql, item, `task ${serial}.${attempt}`, { ...result, serial }, claim, bundle);
      }),

    recordStop: (claim, spent) => database.transaction((sql) => recordStop(sql, claim, spent)),

    restore: (theirs, logs = [], bundle = undefined) =>
      database.transaction(async (sql) => {
        const { item, revision } = theirs;
        const ours = await rows.lockItem(sql, item.id);
        const isNewer = !ours || isBehind(await rows.loadSnapshot(sql, ours), theirs);
        if (isNewer) await (ours ? replace(sql, ours, item) : insert(sql, item));
        await rows.mergeRecords(sql, theirs, logs);
        if (!isNewer) return;
        await rows.saveBundle(sql, item, bundle);
        await rows.setRevision(sql, item.id, revision);
        await requestSync(sql, item);
      }),

    async close() {
      changes.wakeAll();
      await boss.stop({ graceful: false });
      await database.close();
    },
  };
}

function refuseUnknown(id: string): never {
  throw problem("item", `There is no work item ${id}.`, "routelock item list");
}

function isBehind(ours: rows.Snapshot, theirs: rows.Snapshot): boolean {
  return (ours.item.serial - theirs.item.serial || ours.revision - theirs.revision) < 0;
}
