import { expect, test } from "vitest";
import { mergedDigest, taskOf } from "../../src/pipeline/item.ts";
import {
  apply,
  approval,
  builtIn,
  CLOSED,
  commits,
  fresh,
  hoped,
  judged,
  landed,
  objection,
  ran,
  upTo,
} from "../support/machine.ts";

function stepsOf(item) {
  if (item.state.is === "closed") return [];
  const task = taskOf(item);
  const step = task
    ? { agent: task.stage, merge: "land", deploy: "deploy" }[task.kind]
    : `${item.state.stage}?`;
  return [step ?? [], stepsOf(apply(item, hoped(item)))].flat();
}

test.for([
  ["full", "analysis analysis? architecture development review testing delivery? land deploy"],
  ["quick", "development review delivery? land deploy"],
  ["staged", "analysis analysis? architecture development review testing land deploy delivery?"],
])("the order of %s", ([name, steps]) => expect(stepsOf(fresh(builtIn(name))).join(" ")).toBe(steps));

test("a rejected delivery goes to the developer with its reason, and is asked for anew", () => {
  const back = apply(upTo("waiting", "delivery"), { type: "owner.rejected", reason: "Use semicolons." });
  expect(back).toMatchObject({
    returns: 0,
    feedback: [{ text: "Use semicolons." }],
    rejections: ["Use semicolons."],
  });
  expect(stepsOf(back).join(" ")).toBe("development review testing delivery? land deploy");
});

test("a delivery approval holds when only the base moves, and not for another patch", () => {
  const moved = apply(upTo("merge"), { type: "merge.tried", landing: { is: "moved" } });
  expect(stepsOf(moved)).toEqual(["land", "deploy"]);

  let reworked = apply(moved, landed({ is: "conflict", onto: "newer", feedback: {} }, CLOSED));
  while (taskOf(reworked)) reworked = apply(reworked, hoped(reworked, "B"));
  expect(reworked.state).toEqual({ is: "waiting", stage: "delivery", sha256: "B" });
});

test("a gate that keeps finding itself outdated calls the owner", () => {
  const outdated = (item) =>
    apply(upTo("gate", "review", item), judged("review", { is: "outdated", since: "development" }, CLOSED));
  const stopped = Array.from({ length: 10 }).reduce(outdated, fresh());
  expect(stopped.state.escalation.says).toBe(
    "The work has had to go back 10 times, this time because QG-4 no longer covers it.",
  );
  expect(apply(stopped, { type: "owner.retried" })).toMatchObject({ repeats: 0, state: { is: "working" } });
});

test("a usage limit spends no attempt, and the same role resumes when it ends", () => {
  const working = upTo("agent", "development");
  const paused = apply(working, ran("development", { is: "rate-limited", why: "Limit.", until: "noon" }));
  expect(taskOf(paused)).toEqual({ kind: "pause", until: "noon" });
  expect(apply(paused, { type: "pause.ended" })).toEqual({
    ...working,
    serial: working.serial + 2,
    costUsd: working.costUsd + 1,
  });
});

test("each stage has its own three attempts", () => {
  const fail = (item, stage) => apply(upTo("gate", stage, item), judged(stage, { is: "red" }, CLOSED));
  const twiceEach = ["analysis", "analysis", "development", "development"].reduce(fail, fresh());
  expect(twiceEach.state.is).toBe("working");
  expect(fail(twiceEach, "development").state.escalation).toMatchObject({
    cause: "gate",
    findings: CLOSED.findings,
  });
});

test("an approval counts only for the content and the stage that were asked about", () => {
  const waiting = upTo("waiting", "delivery", fresh(builtIn("staged")));
  const answer = (stage, sha256) =>
    apply(waiting, { type: "owner.approved", stage, approval: approval(sha256) });
  expect(answer("delivery", "another")).toBe(waiting);
  expect(answer("merge", mergedDigest(waiting))).toBe(waiting);
  expect(taskOf(answer("delivery", mergedDigest(waiting)))).toEqual({ kind: "accept" });
});

test("a merge under way cannot be cancelled", () => {
  const merging = upTo("merge");
  expect(apply(merging, { type: "owner.cancelled" })).toBe(merging);
});

test("a request for changes goes to the developer once, spends no return, and waits out an escalation", () => {
  const objected = { type: "person.objected", objection };
  const back = apply(upTo("agent", "testing"), objected);
  expect(back).toMatchObject({ stage: "development", returns: 0, feedback: [{ text: "Rename it." }] });
  expect(apply(back, objected)).toBe(back);

  const escalated = apply(upTo("gate", "review"), { type: "task.failed", findings: CLOSED.findings });
  for (const event of [objected, { type: "person.pushed" }]) expect(apply(escalated, event)).toBe(escalated);
});

test("after a push, finished work is judged anew and unfinished work goes on", () => {
  const next = (item) =>
    taskOf(apply(apply(item, { type: "person.pushed" }), { type: "push.adopted", commits }));
  expect(
    [upTo("agent", "architecture"), upTo("gate", "architecture"), upTo("agent", "testing")].map(next),
  ).toEqual([
    { kind: "agent", stage: "architecture" },
    { kind: "gate", stage: "architecture" },
    { kind: "gate", stage: "development" },
  ]);
});
