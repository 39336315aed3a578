// What a store does on either database. test/faults and test/services each run it on theirs.

import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { sha256 } from "../../src/core/sha256.ts";
import { until } from "../support/cli.ts";
import { builtIn } from "../support/machine.ts";

export const hasValidSignature = async (_question, { signature }) => signature === "good";
export const request = (id, priority = "medium") => ({
  id,
  text: "NUL \0, a lone \ud800 and \\u0000",
  priority,
  branch: "main",
  createdAt: "then",
  route: builtIn("staged"),
  rules: { maxAttempts: 3, maxReturns: 3, allowRedBase: false, forgeCi: false },
});
export const worker = (more = {}) => ({ id: randomUUID(), host: hostname(), pid: process.pid, ...more });
export const deadPid = () => spawnSync("true").pid;
export const subject = (id) => ({ is: "item", id });
export const line = (text) => ({ at: "now", source: "analyst", event: { type: "notice", text } });

const verdict = { open: true, findings: [] };
export const admitted = { type: "intake.judged", verdict, commits: { base: "b", head: "h" } };
const covers = sha256("content");

/** The result with which a task goes well. */
export function success({ kind, stage }) {
  return {
    intake: admitted,
    agent: { type: "agent.ended", stage, costUsd: 0, outcome: { is: "finished" } },
    gate: { type: "gate.judged", stage, verdict, ruling: { is: "open", covers } },
    landing: { type: "landing.judged", verdict, ruling: { is: "mergeable", covers, base: "b", commit: "c" } },
    "commit-approval": { type: "approval.committed", head: "h" },
    merge: { type: "merge.tried", landing: { is: "merged" } },
    deploy: { type: "deploy.ended", verdict },
    close: { type: "item.closed" },
  }[kind];
}

export const approve = (store, { id, state }) =>
  store.tell(id, "approval", {
    type: "owner.approved",
    stage: state.stage,
    approval: { sha256: state.sha256, signature: "good" },
  });

/** Creates the item and takes it as far as its first task of that kind, in that stage if one is named. */
export async function bring(store, id, kind, priority = "medium", stage = undefined) {
  let item = await store.create(request(id, priority));
  while (item.state.task?.kind !== kind || (stage && item.stage !== stage)) {
    const { claim } = await store.claim(worker(), id, 99);
    ({ item } = await (claim ? store.finish(claim, success(claim.task)) : approve(store, item)));
  }
  return item;
}

export async function close(store, id) {
  await store.tell(id, "cancel", { type: "owner.cancelled" });
  const { claim } = await store.claim(worker(), id, 1);
  await store.finish(claim, success(claim.task));
}

/** Does every sync job that is due, and answers with their subjects. */
export async function drain(store) {
  const job = await store.takeSyncJob(worker());
  if (!job) return [];
  await store.endSyncJob(job);
  return [job.subject, ...(await drain(store))];
}

/** `newPlace` makes an empty store, and gives the way to open it. */
export function storeBehaviour(newPlace) {
  /** Two ways into one store, as two processes would have. */
  async function pair() {
    const open = await newPlace();
    const [first, second] = [open(), open()];
    onTestFinished(() => second.close().then(first.close));
    await first.list();
    return [second, first];
  }
  const next = async (store, concurrency = 1) => (await store.claimNext(worker(), concurrency))?.claim;

  test("tasks go by priority, then age, and a step does not wait for an agent", async () => {
    const [store] = await pair();
    for (const [id, priority] of [
      ["old", "medium"],
      ["new", "medium"],
      ["first", "urgent"],
      ["raised", "low"],
    ])
      await bring(store, id, "agent", priority);
    await store.create(request("step", "low"));
    await store.prioritise("RAISED", "high");

    const running = await next(store);
    expect([running.item, (await next(store)).item, await next(store)]).toEqual(["first", "step", undefined]);
    await store.prioritise("first", "low");
    expect(await store.get("first")).toMatchObject({ priority: "low", serial: running.serial });
    expect(await store.heartbeat(running, [])).toBe(true);
    await store.release(running);
    for (const id of ["raised", "old", "new", "first"]) expect((await next(store, 9)).item).toBe(id);
  });

  test("the limits on agents and merges hold for claims that race", async () => {
    const stores = await pair();
    const ids = ["m1", "m2", "m3", "a1", "a2", "a3", "a4"];
    for (const id of ids) await bring(stores[0], id, id < "m" ? "agent" : "merge");
    const racing = stores.flatMap((store) =>
      ids.flatMap((id) => [next(store, 2), store.claim(worker(), id, 2).then(({ claim }) => claim)]),
    );
    const claims = (await Promise.all(racing)).filter(Boolean);
    expect(claims.map(({ task }) => task.kind).sort()).toEqual(["agent", "agent", "merge"]);

    const merge = claims.find(({ task }) => task.kind === "merge");
    await stores[0].finish(merge, success(merge.task));
    const after = [await next(stores[1], 2), await next(stores[1], 2), await next(stores[1], 2)];
    expect(after.map((claim) => claim?.task.kind).sort()).toEqual(["deploy", "merge", undefined]);
  });

  test("one item at a time goes from landing to its merge, and holds up no other gate", async () => {
    const [store] = await pair();
    for (const id of ["first", "second"]) await bring(store, id, "landing");
    await bring(store, "earlier", "gate", "low");
    const gate = await next(store);
    expect([gate.item, (await next(store)).item, await next(store)]).toEqual(["first", "earlier", undefined]);

    await store.prioritise("second", "urgent");
    await store.finish(gate, success(gate.task));
    const merge = await next(store);
    expect([merge.task.kind, await next(store)]).toEqual(["merge", undefined]);
    await store.finish(merge, success(merge.task));
    expect((await next(store)).item).toBe("second");
  });

  test("a command that waits for its item's agent keeps its place in line", async () => {
    const [store] = await pair();
    for (const [id, priority] of [
      ["busy", "low"],
      ["later", "low"],
      ["waited", "high"],
      ["unattended", "urgent"],
    ])
      await bring(store, id, "agent", priority);
    const claimOf = async (id) => (await store.claim(worker(), id, 1)).claim;
    const busy = await claimOf("busy");
    expect(await claimOf("waited")).toBeUndefined();
    await store.release(busy);
    expect(await claimOf("later")).toBeUndefined();
    expect(await claimOf("waited")).toBeDefined();
  });

  test("what a dead process held is free at once, if it was on this host", async () => {
    const [store, other] = await pair();
    await store.create(request("here"));
    await store.create(request("there"));
    const [here, there] = [worker({ pid: deadPid() }), worker({ pid: deadPid(), host: "elsewhere" })];
    await store.claim(there, "there", 1);
    const { claim: lost } = await store.claimNext(here, 1);
    expect([await next(other), await next(other)]).toEqual([{ ...lost, attempt: 1 }, undefined]);
    expect((await store.finish(lost, admitted, "bG9zdA==")).applied).toBe(false);
    await store.release(lost);
    expect([await store.bundle("here"), await next(other)]).toEqual([undefined, undefined]);

    await store.takeSyncJob(there);
    const job = await store.takeSyncJob(here);
    expect(await drain(other)).toEqual([job.subject]);
    expect(await store.renewSyncJob(job)).toBe(false);
  });

  test("a silent worker loses its task and its sync job, and one that renews them does not", async () => {
    const [store, other] = await pair();
    for (const id of ["kept", "lost"]) await store.create(request(id));
    const far = () => worker({ host: "elsewhere" });
    const [kept, lost] = [(await store.claimNext(far(), 1)).claim, (await store.claimNext(far(), 1)).claim];
    const [keptErrand, lostErrand] = [await store.takeSyncJob(far()), await store.takeSyncJob(far())];

    const taken = await until(async () => {
      await Promise.all([store.heartbeat(kept, []), store.renewSyncJob(keptErrand), sleep(500)]);
      return next(other);
    });
    expect(taken).toEqual({ ...lost, attempt: 1 });
    expect(await drain(other)).toEqual([lostErrand.subject]);
    expect([await store.heartbeat(kept, []), await store.heartbeat(lost, [])]).toEqual([true, false]);
    expect((await store.finish(lost, admitted)).applied).toBe(false);
    expect((await other.finish(taken, admitted)).applied).toBe(true);
  });

  test("an item keeps its marks, its pictures, its log once, and its last bundle until it closes", async () => {
    const [store, other] = await pair();
    await Promise.all([store.create(request("A-1")), other.create(request("A-1"))]);
    await store.create(request("A-2", "low"));
    expect([(await store.find("a-1")).id, await store.find("A-3")]).toEqual(["A-1", undefined]);
    expect([await store.mark("A-1", "asked", "\0 7"), await other.mark("A-1", "asked", "8")]).toEqual([
      "\0 7",
      "\0 7",
    ]);

    const claim = await next(store);
    const lines = [line("twice"), line("twice"), line("\0")];
    for (const each of [store, other]) await each.heartbeat(claim, lines);
    await store.finish(claim, admitted, "b25l");
    const agent = await next(store);
    await store.finish(agent, success(agent.task), undefined);
    expect([await other.bundle("A-1"), await other.logs("A-1")]).toEqual(["b25l", lines]);

    for (const each of [store, other]) await each.keepPicture("A-1", "digest", "cG5n");
    await close(store, "A-1");
    expect([await store.bundle("A-1"), await store.unfinished()]).toEqual([undefined, ["A-2"]]);
    expect([await other.picture("A-1", "digest"), await other.picture("A-2", "digest")]).toEqual([
      "cG5n",
      undefined,
    ]);
    expect(await store.marks("A-1")).toEqual({ asked: "\0 7" });
  });

  test("a subject is one sync job at a time, done again after a sync request, and a delivery counts once", async () => {
    const [store, other] = await pair();
    const odd = { is: "ticket", reference: `\0${randomUUID().repeat(200)}` };
    const answers = await Promise.all(
      [store, other, other].map((each) => each.requestSync([odd, odd], "\0 key")),
    );
    expect(answers.filter(Boolean)).toHaveLength(1);
    expect(await drain(store)).toEqual([odd]);
    expect([await store.requestSync([odd], "\0 key"), await drain(store)]).toEqual([false, []]);

    await store.requestSync([subject("a-1")], undefined);
    const job = await store.takeSyncJob(worker());
    await other.create(request("A-1"));
    await other.requestSync([{ is: "pull", number: 1 }]);
    expect(await drain(other)).toEqual([{ is: "pull", number: 1 }]);
    await store.endSyncJob(job, undefined);
    await store.endSyncJob(job, 300);
    expect(await drain(other)).toEqual([subject("A-1")]);
  });

  test("a sync request shortens our own back-off, but not the wait that a service asked for", async () => {
    const [store] = await pair();
    const waits = { mended: [300, 0], unhinted: [300, 0], limited: [300, 120], firm: [300] };
    for (const [id, wait] of Object.entries(waits)) {
      await store.requestSync([subject(id)]);
      await store.endSyncJob(await store.takeSyncJob(worker()), ...wait);
    }
    await store.requestSync(["mended", "limited", "firm"].map(subject));
    expect(await until(() => store.takeSyncJob(worker()))).toMatchObject({
      subject: subject("mended"),
      failures: 1,
    });
    await sleep(1000);
    expect(await drain(store)).toEqual([]);
  });

  test("a waiting process is woken by each kind of new work, and by nothing else", async () => {
    const [store, other] = await pair();
    let seen = await store.nextChange(-1, 30);
    expect(await store.nextChange(seen, 0.1)).toBe(seen);
    for (const change of [
      () => other.create(request("A-1")),
      async () => other.release(await next(other)),
      () => other.requestSync([subject("A-2")]),
      async () => other.finish(await next(other), admitted),
    ]) {
      const [count] = await Promise.all([store.nextChange(seen, 30), change()]);
      expect(count).toBeGreaterThan(seen);
      seen = count;
    }
  });

  test("a list is counted, ordered and searched as a whole, and what is typed is only ever text", async () => {
    const [store] = await pair();
    await bring(store, "A-1", "agent", "low", "development");
    await store.create({ ...request("A-2"), text: "Größe\n100% of_it" });
    await store.create({ ...request("A-3", "urgent"), route: builtIn("quick") });
    await store.create(request("A-4"));
    await close(store, "A-4");
    const found = async (filter, list = "open") =>
      (await store.browse(list, 0, 9, filter)).rows.map(({ item }) => item.id).join();

    expect(await store.browse("open", 0, 1)).toMatchObject({
      total: 3,
      stages: { analysis: 1, development: 2 },
      rows: [{ item: { id: "A-3" } }],
    });
    for (const [filter, ids] of [
      [{}, "A-3,A-2,A-1"],
      [{ search: "OF_IT  grÖße" }, "A-2"],
      [{ search: "%" }, "A-2"],
      [{ search: "a-1" }, "A-1"],
      [{ search: "NUL \0 \\u0000" }, "A-3,A-1"],
      [{ search: "' OR true --" }, ""],
      [{ route: "quick\0" }, ""],
      [{ route: "staged", stage: "development", status: "working", priority: "low" }, "A-1"],
    ])
      expect(await found(filter), JSON.stringify(filter)).toBe(ids);
    expect(await found({ status: "cancelled" }, "closed")).toBe("A-4");
  });

  test("the tasks say which are claimed, and a stop is counted once, even after the item has closed", async () => {
    const [store] = await pair();
    await bring(store, "A-1", "agent");
    const { claim } = await store.claim(worker(), "A-1", 1);
    await bring(store, "A-2", "agent", "urgent");
    expect(await store.tasks()).toEqual([
      { item: "A-2", kind: "agent", isRunning: false },
      { item: "A-1", kind: "agent", isRunning: true },
    ]);

    await close(store, "A-1");
    await store.recordStop(claim, { seconds: 5, costUsd: 2 });
    await store.recordStop(claim, { seconds: 5, costUsd: 2 });
    expect(await store.get("A-1")).toMatchObject({ costUsd: 2, state: { is: "closed" } });
  });

  test("what a dead worker had spent is counted once, whether its item goes on or is cancelled", async () => {
    const [store] = await pair();
    async function died(id, host = hostname()) {
      await bring(store, id, "agent");
      const { claim } = await store.claim(worker({ pid: deadPid(), host }), id, 1);
      for (const costUsd of [1, 2]) await store.heartbeat(claim, [], { seconds: 5, costUsd });
      return claim;
    }
    const costOf = async (id) => (await store.get(id)).costUsd;
    await died("A-1", "elsewhere");
    await close(store, "A-1");
    const lost = await died("A-2");
    expect((await next(store)).attempt).toBe(lost.attempt + 1);
    expect([await costOf("A-1"), await costOf("A-2")]).toEqual([2, 2]);

    for (const costUsd of [2, 3, 3]) await store.recordStop(lost, { seconds: 6, costUsd });
    const stops = (await store.history("A-2")).filter(({ event }) => event.type === "task.stopped");
    expect([await costOf("A-2"), stops]).toMatchObject([3, [{ event: { seconds: 6, costUsd: 3 } }]]);
  });
}
