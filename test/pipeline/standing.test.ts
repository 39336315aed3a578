// What people are shown of an item that does not simply go on.
import { describe, expect, test } from "vitest";
import { shortTitleOf } from "../../src/artifacts/request.ts";
import { taskOf } from "../../src/pipeline/item.ts";
import { statusesOf } from "../../src/pipeline/views/display.ts";
import { queuedBehind } from "../../src/pipeline/views/queue.ts";
import { signalsOf, spendingOf } from "../../src/pipeline/views/signals.ts";
import { MIGRATIONS } from "../../src/store/migrations.ts";
import { apply, CLOSED, fresh, hoped, judged, landed, ran, upTo } from "../support/machine.ts";

const feedback = { from: "the reviewer", text: "Why." };
const cancel = { type: "owner.cancelled" };
const gatesThatAre = (wanted, item) =>
  signalsOf(item, []).flatMap(({ gate, aspect }) => (aspect === wanted ? gate.id : []));
const atLastReturn = (kind, stage) => ({ ...upTo(kind, stage), returns: 2, repeats: 9 });

describe("the closed gate is the one that sent the work back", () => {
  test.each([
    ["architecture", { is: "returned", to: "analysis" }, "QG-2", "QG-1"],
    ["review", { is: "returned", to: "development" }, "QG-5", "QG-4"],
    ["testing", { is: "returned", to: "development" }, "QG-6", "QG-5"],
    ["review", { is: "critical" }, "QG-5", "QG-4"],
    ["development", { is: "critical" }, "QG-4", "QG-2"],
  ])("%s rules %o", (stage, ruling, closed, lastOpen) => {
    const item = apply(atLastReturn("gate", stage), judged(stage, { ...ruling, feedback }, CLOSED));
    expect([gatesThatAre("closed", item), gatesThatAre("open", item).at(-1)]).toEqual([[closed], lastOpen]);
    const failed = statusesOf(item).filter(({ state }) => state === "failure");
    expect(failed.map(({ name }) => name)).toEqual([`routelock/${closed}`]);
    expect(gatesThatAre("closed", apply(item, { type: "owner.retried" }))).toEqual([]);
  });

  test.each(["failing", "critical", "conflict"])("landing rules %s, and no delivery was approved", (is) => {
    const item = apply(atLastReturn("landing"), landed({ is, feedback, onto: "newer" }, CLOSED));
    expect([gatesThatAre("closed", item), gatesThatAre("open", item).at(-1)]).toEqual([["Landing"], "QG-6"]);
  });

  test("in an item that 0.1.0 stored, too", () => {
    const state = { is: "escalated", escalation: { cause: "returns" } };
    const stored = { ...upTo("agent", "development"), feedback: [feedback], state };
    expect(gatesThatAre("closed", MIGRATIONS[1].item(stored))).toEqual(["QG-5"]);
  });

  test("and none is closed by a crash, a usage limit or a cancel", () => {
    const working = upTo("agent", "development");
    const cancelled = apply(working, cancel);
    const items = [
      apply(working, ran("development", { is: "failed", why: "Crash." })),
      apply(working, ran("development", { is: "rate-limited", why: "Limit.", until: "later" })),
      apply(cancelled, hoped(cancelled)),
    ];
    expect(items.flatMap((item) => gatesThatAre("closed", item))).toEqual([]);
  });
});

describe("a deploy keeps its task", () => {
  const deploying = upTo("deploy");
  const endings = [
    hoped(deploying),
    { type: "deploy.ended", verdict: CLOSED },
    { type: "task.failed", findings: CLOSED.findings },
  ];

  test.each([cancel, { type: "owner.reverted", by: "RL-2" }])(
    "through $type, and then the item closes",
    (event) => {
      const item = apply(deploying, event);
      expect([item.serial, taskOf(item)]).toEqual([deploying.serial, { kind: "deploy" }]);
      expect(apply(item, event)).toBe(item);
      for (const ending of endings)
        expect(taskOf(apply(item, ending))).toEqual({ kind: "close", outcome: "cancelled" });
    },
  );
});

test("a stopped run adds its time and cost, and changes nothing else", () => {
  const item = upTo("agent", "analysis");
  const stop = { type: "task.stopped", task: taskOf(item), seconds: 5, costUsd: 2 };
  expect(apply(item, stop)).toEqual({ ...item, costUsd: 2 });
  expect(
    spendingOf([stop, { ...stop, task: { kind: "deploy" } }, ran("analysis", { is: "finished" })]),
  ).toEqual([{ stage: "analysis", runs: 2, seconds: 6, costUsd: 3 }]);
});

test("a queued item is behind those that it takes turns with, the ones at work first", () => {
  const tasks = [
    ["urgent", "agent", false],
    ["running", "agent", true],
    ["checking", "gate", true],
    ["next", "agent", false],
    ["to check", "gate", false],
    ["to land", "landing", false],
    ["landing", "ci", true],
  ].map(([item, kind, isRunning]) => ({ item, kind, isRunning }));
  expect(
    Object.fromEntries(tasks.map(({ item: id }) => [id, queuedBehind({ ...fresh(), id }, tasks)])),
  ).toEqual({
    urgent: ["running"],
    running: undefined,
    checking: undefined,
    next: ["running", "urgent"],
    "to check": [],
    "to land": ["landing"],
    landing: undefined,
  });
});

test("a short title ends after a whole word or character, and says that it was cut", () => {
  expect(["\n Fits \nMore", "word ".repeat(99), "😀".repeat(101)].map(shortTitleOf)).toEqual([
    "Fits",
    `${"word ".repeat(19).trim()}…`,
    `${"😀".repeat(99)}…`,
  ]);
});
