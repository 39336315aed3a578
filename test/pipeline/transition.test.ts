import fc from "fast-check";
import { expect, test } from "vitest";
import { deliveryDigest, newItem, taskOf } from "../../src/pipeline/item.ts";
import { transition } from "../../src/pipeline/machine/transition.ts";
import { positionOf } from "../../src/pipeline/views/status.ts";

const OPEN = { open: true, findings: [] };
const CLOSED = { open: false, findings: [{ check: "any", status: "block", says: "No.", fix: "Mend it." }] };
const feedback = { from: "someone", text: "Why." };
const commits = { base: "base", head: "head" };
const objection = { id: "7", author: "collaborator", text: "Rename it." };
const approval = (sha256) => ({ by: "owner", at: "then", sha256, signature: "signed" });
const fresh = (design = false, forgeCi = false) =>
  newItem({
    id: "RL-1",
    text: "Do it",
    priority: "medium",
    branch: "main",
    createdAt: "then",
    rules: { design, maxAttempts: 3, maxReturns: 3, allowRedBase: false, forgeCi },
  });

const ran = (stage, outcome) => ({ type: "agent.ended", stage, outcome, seconds: 1, costUsd: 1 });
const judged = (stage, ruling, verdict = OPEN) => ({ type: "gate.judged", stage, ruling, verdict });
const opened = (stage, covers) =>
  judged(
    stage,
    stage === "testing" ? { is: "mergeable", covers, base: "base", commit: covers } : { is: "open", covers },
  );

/** What happens next when all goes well. */
function hoped(item, covers = "A") {
  if (item.state.is === "waiting")
    return { type: "owner.approved", stage: item.state.stage, approval: approval(item.state.sha256) };
  const { kind, stage } = taskOf(item) ?? {};
  return (
    {
      intake: { type: "intake.judged", verdict: OPEN, commits },
      agent: ran(stage, { is: "finished", commits }),
      gate: opened(stage, covers),
      "commit-approval": { type: "approval.committed", head: "head" },
      adopt: { type: "push.adopted", commits },
      ci: { type: "ci.judged", verdict: OPEN },
      merge: { type: "merge.tried", landing: { is: "merged" } },
      deploy: { type: "deploy.ended", verdict: OPEN },
      accept: { type: "delivery.judged", verdict: OPEN },
      pause: { type: "pause.ended" },
      close: { type: "item.closed" },
    }[kind] ?? { type: "owner.retried" }
  );
}

const apply = (item, event) => transition(item, { serial: item.serial, ...event });

function upTo(kind, stage, item = fresh()) {
  const task = taskOf(item);
  return task?.kind === kind && task.stage === stage ? item : upTo(kind, stage, apply(item, hoped(item)));
}

const stages = fc.constantFrom("analysis", "architecture", "design", "development", "review", "testing");
const digests = fc.constantFrom("A", "B");
const verdicts = fc.constantFrom(OPEN, CLOSED);
const anyRuling = fc.record({
  is: fc.constantFrom(
    "open",
    "mergeable",
    "sensitive",
    "red",
    "returned",
    "conflict",
    "critical",
    "outdated",
  ),
  covers: digests,
  to: stages,
  since: stages,
  ...Object.fromEntries(
    Object.entries({ feedback, base: "base", onto: "newer" }).map(([key, value]) => [
      key,
      fc.constant(value),
    ]),
  ),
});
const anyOutcome = fc.constantFrom(
  { is: "finished", commits },
  { is: "breach", verdict: CLOSED },
  { is: "failed", why: "Crash.", commits },
  { is: "rate-limited", why: "Limit.", until: "later" },
);

/** Each makes the next event from the item and all that was sent before. Most fit, so that runs get far. */
const move = fc.oneof(
  { weight: 24, arbitrary: fc.constant((item) => hoped(item)) },
  { weight: 2, arbitrary: fc.constant((item) => hoped(item, "B")) },
  { weight: 4, arbitrary: fc.nat().map((nth) => (item, sent) => sent[nth % sent.length] ?? hoped(item)) },
  {
    weight: 4,
    arbitrary: fc.tuple(anyRuling, verdicts).map(
      ([ruling, verdict]) =>
        (item) =>
          judged(item.stage, { ...ruling, commit: ruling.covers }, verdict),
    ),
  },
  { weight: 1, arbitrary: anyOutcome.map((outcome) => (item) => ran(item.stage, outcome)) },
  { weight: 2, arbitrary: fc.tuple(stages, digests).map((given) => () => opened(...given)) },
  {
    weight: 2,
    arbitrary: fc
      .constantFrom(
        ...["moved", "blocked", "merged"].map((is) => ({
          type: "merge.tried",
          landing: { is, why: "", fix: "" },
        })),
        ...["analysis", "merge", "delivery"].map((stage) => ({
          type: "owner.approved",
          stage,
          approval: approval("B"),
        })),
        { type: "approval.committed", head: "head" },
        { type: "task.failed", findings: CLOSED.findings },
        { type: "owner.rejected", reason: "No." },
        { type: "owner.retried" },
        { type: "push.found" },
        { type: "person.pushed" },
        { type: "person.objected", objection },
        { type: "ci.judged", verdict: CLOSED },
        { type: "owner.revoked", stage: "analysis" },
        { type: "owner.revoked", stage: "merge" },
      )
      .map((event) => () => event),
  },
  {
    weight: 1,
    arbitrary: fc.nat(9).map((dice) => (item) => (dice === 0 ? { type: "owner.cancelled" } : hoped(item))),
  },
);

function forEachStep(check) {
  fc.assert(
    fc.property(
      fc.boolean(),
      fc.boolean(),
      fc.array(move, { minLength: 40, maxLength: 120 }),
      (design, forgeCi, moves) => {
        let item = fresh(design, forgeCi);
        const [sent, accepted] = [[], []];
        for (const next of moves) {
          const event = { serial: item.serial, ...next(item, sent) };
          const after = transition(item, event);
          sent.push(event);
          if (after !== item) accepted.push(event);
          check({ before: item, event, accepted, item: after });
          item = after;
        }
      },
    ),
    { numRuns: 600 },
  );
}

test("no order or repetition of events reaches a merge without QG-1, 4, 5 and 6 open for that code", () => {
  let merges = 0;
  // Judged from the accepted events alone, so that it does not rest on the item's own bookkeeping.
  forEachStep(({ before, accepted, item }) => {
    const task = taskOf(item);
    if (item === before || task?.kind !== "merge") return;
    merges += 1;
    const sinceLastWork = (stage) =>
      accepted.slice(accepted.findLastIndex((event) => event.stage === stage && event.outcome?.commits) + 1);
    const openedFor = (stage, after) =>
      sinceLastWork(after).findLast(
        (event) =>
          event.type === "gate.judged" &&
          event.stage === stage &&
          event.verdict.open &&
          /open|mergeable/.test(event.ruling.is),
      )?.ruling.covers;

    const code = task.commit;
    expect(["development", "review", "testing"].map((stage) => openedFor(stage, "development"))).toEqual([
      code,
      code,
      code,
    ]);
    // Whatever a person pushed or asked for, the code was checked and reviewed after it.
    const sincePerson = accepted.slice(
      accepted.findLastIndex(({ type }) => /^(push|person|objection)/.test(type)) + 1,
    );
    expect(sincePerson.filter(({ type }) => type === "gate.judged").map(({ stage }) => stage)).toEqual(
      expect.arrayContaining(["development", "review", "testing"]),
    );
    if (item.rules.forgeCi && accepted.at(-1).type !== "owner.retried")
      expect(accepted.at(-1)).toMatchObject({ type: "ci.judged", verdict: OPEN });
    const approved = accepted.findLast(
      ({ type, stage }) => /owner.(approved|revoked)/.test(type) && stage === "analysis",
    );
    expect(openedFor("analysis", "analysis")).toBe(approved.approval.sha256);
  });
  expect(merges).toBeGreaterThan(200);
});

test("an event changes nothing the second time, a closed item stays closed, and none is left without a next step", () => {
  forEachStep(({ before, event, item }) => {
    if (item === before) return;
    expect(before.state.is).not.toBe("closed");
    expect(transition(item, event)).toBe(item);
    expect(item.serial).toBe(before.serial + 1);
    if (item.state.is !== "closed") expect(positionOf(item).fix).toMatch(/routelock .*RL-1/);
  });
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
  const waiting = apply(upTo("deploy", undefined), { type: "deploy.ended", verdict: OPEN });
  const answer = (stage, sha256) =>
    apply(waiting, { type: "owner.approved", stage, approval: approval(sha256) });
  expect(answer("delivery", "another")).toBe(waiting);
  expect(answer("merge", deliveryDigest(waiting))).toBe(waiting);
  expect(taskOf(answer("delivery", deliveryDigest(waiting)))).toEqual({ kind: "accept" });
});

test("a merge under way cannot be cancelled", () => {
  const merging = upTo("merge", undefined);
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
