import fc from "fast-check";
import { expect, test } from "vitest";
import { taskOf } from "../../src/pipeline/item.ts";
import { transition } from "../../src/pipeline/machine/transition.ts";
import { ownRouteFaults } from "../../src/pipeline/routes.ts";
import { APPROVAL_STAGES, STAGES, WORK_STAGES } from "../../src/pipeline/stages/stages.ts";
import { positionOf } from "../../src/pipeline/views/status.ts";
import {
  apply,
  approval,
  CLOSED,
  commits,
  fresh,
  hoped,
  judged,
  landed,
  OPEN,
  objection,
  ran,
  told,
} from "../support/machine.ts";

const feedback = { from: "someone", text: "Why." };
const digests = fc.constantFrom("A", "B");
const verdicts = fc.constantFrom(OPEN, CLOSED);

const routes = fc.record({
  name: fc.constant("any"),
  stages: fc.subarray(WORK_STAGES).filter((stages) => ownRouteFaults("own", stages).length === 0),
  delivery: fc.constantFrom("before-landing", "after-deploy"),
});
const items = fc.tuple(routes, fc.boolean()).map((given) => fresh(...given));

const rulings = (...kinds) => fc.tuple(fc.constantFrom(...kinds), digests, fc.nat(), verdicts);

/** Any ruling that a judge could give. None names a stage off the route, or one that is yet to come. */
function rulingFor({ route, stage }, is, covers, nth) {
  const reached = route.stages.slice(0, route.stages.indexOf(stage) + 1 || undefined);
  const to = STAGES[stage]?.returnsTo ?? stage;
  return {
    is,
    covers,
    commit: covers,
    to,
    since: reached[nth % reached.length],
    feedback,
    base: "base",
    onto: "newer",
  };
}

const gateMoves = rulings("open", "red", "returned", "critical", "outdated").map(
  ([is, covers, nth, verdict]) =>
    (item) => {
      const judgesCode = WORK_STAGES.indexOf(item.stage) >= WORK_STAGES.indexOf("development");
      return judged(
        item.stage,
        rulingFor(item, is === "critical" && !judgesCode ? "red" : is, covers, nth),
        verdict,
      );
    },
);
const landingMoves = rulings(
  "mergeable",
  "unapproved",
  "conflict",
  "failing",
  "critical",
  "blocked",
  "outdated",
).map(
  ([is, covers, nth, verdict]) =>
    (item) =>
      landed(rulingFor(item, is, covers, nth), verdict),
);
const runMoves = fc
  .constantFrom(
    { is: "breach", verdict: CLOSED },
    { is: "failed", why: "Crash.", commits },
    { is: "asked", question: "Which?", commits },
    { is: "rate-limited", why: "Limit.", until: "later" },
  )
  .map((outcome) => (item) => ({ ...ran(item.stage, outcome), heard: item.told.length }));
const always = (...events) => fc.constantFrom(...events).map((event) => () => event);
const mishaps = always(
  ...["moved", "blocked", "offered"].map((is) => ({
    type: "merge.tried",
    landing: { is, why: "", fix: "" },
  })),
  { type: "task.failed", findings: CLOSED.findings },
  { type: "ci.judged", verdict: CLOSED },
);
const people = always(
  ...APPROVAL_STAGES.map((stage) => ({ type: "owner.approved", stage, approval: approval("B") })),
  ...APPROVAL_STAGES.map((stage) => ({ type: "owner.revoked", stage })),
  { type: "merge.tried", landing: { is: "merged" } },
  { type: "approval.committed", head: "head" },
  { type: "owner.rejected", reason: "No." },
  { type: "owner.retried" },
  { type: "push.found" },
  { type: "commits.found" },
  { type: "owner.committed" },
  { type: "offer.outdated" },
  { type: "person.pushed" },
  { type: "person.objected", objection },
);

/** Each makes the next event from the item and all that was sent before. Most fit, so that runs get far. */
const move = fc.oneof(
  { weight: 24, arbitrary: fc.constant((item) => hoped(item)) },
  { weight: 2, arbitrary: fc.constant((item) => hoped(item, "B")) },
  { weight: 4, arbitrary: fc.nat().map((nth) => (item, sent) => sent[nth % sent.length] ?? hoped(item)) },
  { weight: 4, arbitrary: gateMoves },
  { weight: 4, arbitrary: landingMoves },
  { weight: 1, arbitrary: runMoves },
  {
    weight: 2,
    arbitrary: fc.tuple(fc.constantFrom(...WORK_STAGES), digests).map(
      ([stage, covers]) =>
        () =>
          judged(stage, { is: "open", covers }),
    ),
  },
  { weight: 1, arbitrary: mishaps },
  { weight: 2, arbitrary: people },
  { weight: 1, arbitrary: fc.constant(told) },
  {
    weight: 1,
    arbitrary: fc.nat(9).map((dice) => (item) => (dice === 0 ? { type: "owner.cancelled" } : hoped(item))),
  },
);

function forEachStep(check) {
  fc.assert(
    fc.property(items, fc.array(move, { minLength: 40, maxLength: 120 }), (first, moves) => {
      let item = first;
      const [sent, accepted] = [[], []];
      for (const next of moves) {
        const event = { serial: item.serial, ...next(item, sent) };
        const after = transition(item, event);
        sent.push(event);
        if (after !== item) accepted.push(event);
        check({ before: item, event, accepted, item: after });
        item = after;
      }
    }),
    { numRuns: 600 },
  );
}

test("on no route does any order of events reach a merge without every gate open, and every approval given, for that code", () => {
  let merges = 0;
  // Judged from the accepted events alone, so that it does not rest on the item's own bookkeeping.
  forEachStep(({ before, accepted, item }) => {
    const task = taskOf(item);
    if (item === before || task?.kind !== "merge") return;
    merges += 1;
    const since = (isIt) => accepted.slice(accepted.findLastIndex(isIt) + 1);
    const openedFor = (stage, events) =>
      events.findLast(
        (event) =>
          event.type === "gate.judged" &&
          event.stage === stage &&
          event.verdict.open &&
          event.ruling.is === "open",
      )?.ruling.covers;
    const workOf = (stage) => (event) => event.stage === stage && event.outcome?.commits;
    const approvedFor = (stage) =>
      accepted.findLast((event) => /owner.(approved|revoked)/.test(event.type) && event.stage === stage)
        ?.approval?.sha256;

    const { stages, delivery } = item.route;
    const code = task.commit;
    for (const stage of stages.slice(stages.indexOf("development"))) {
      expect(openedFor(stage, since(workOf("development")))).toBe(code);
      // Whatever a person pushed or asked for, the code was judged after it.
      expect(
        openedFor(
          stage,
          since(({ type }) => /^(push|person|objection|commits|owner.committed)/.test(type)),
        ),
      ).toBe(code);
    }
    if (stages.includes("analysis"))
      expect(openedFor("analysis", since(workOf("analysis")))).toBe(approvedFor("analysis") ?? "an approval");
    const heardBy = (stage) =>
      accepted.findLast((event) => event.stage === stage && event.outcome?.is === "finished")?.heard ?? 0;
    expect(heardBy("development")).toBe(item.told.length);
    if (stages.includes("analysis")) expect(heardBy("analysis")).toBe(item.told.length);
    if (delivery === "before-landing") expect(approvedFor("delivery")).toBe(code);
    if (item.rules.forgeCi && accepted.at(-1).type !== "owner.retried")
      expect(accepted.at(-1)).toMatchObject({ type: "ci.judged", verdict: OPEN });
  });
  expect(merges).toBeGreaterThan(200);
});

test("an event changes nothing the second time, a closed item stays closed, and none is left off its route or without a next step", () => {
  forEachStep(({ before, event, item }) => {
    if (item === before) return;
    expect(before.state.is).not.toBe("closed");
    expect(transition(item, event)).toBe(item);
    expect(item.serial).toBe(
      before.serial + (event.type === "owner.told" && item.state === before.state ? 0 : 1),
    );
    expect([...item.route.stages, "release", "done"]).toContain(item.stage);
    if (item.state.is !== "closed") expect(positionOf(item).fix).toMatch(/routelock .*RL-1/);
  });
});

test("every route ends in a delivery when all goes well", () => {
  fc.assert(
    fc.property(items, (first) => {
      const last = Array.from({ length: 30 }).reduce((item) => apply(item, hoped(item)), first);
      expect(last).toMatchObject({ state: { is: "closed", outcome: "delivered" }, merged: "A" });
    }),
  );
});

function answered(item, answerTo) {
  const task = taskOf(item);
  const setback = answerTo[task?.kind === "gate" ? task.stage : task?.kind];
  const after = setback ? apply(item, setback(item)) : item;
  return after === item ? apply(item, hoped(item)) : after;
}

test("whatever its tasks keep answering, no route goes on for ever without its owner", () => {
  const setbacks = fc.oneof(
    gateMoves,
    landingMoves,
    runMoves,
    mishaps,
    fc.constant((item) => hoped(item, "B")),
  );
  // The same task always gets the same answer, which is how a loop would come about.
  const answers = fc.dictionary(
    fc.constantFrom("agent", "landing", "ci", "merge", ...WORK_STAGES),
    setbacks,
    { maxKeys: 3 },
  );
  fc.assert(
    fc.property(items, answers, (first, answerTo) => {
      let [item, approvals] = [first, 0];
      // An owner who is asked again and again is in the loop, and can end it.
      for (let steps = 0; approvals < 30 && !["closed", "escalated"].includes(item.state.is); steps += 1) {
        if (steps > 1000) expect.unreachable(`It goes round at ${JSON.stringify(item.state)}.`);
        if (item.state.is !== "working") approvals += 1;
        item = answered(item, answerTo);
      }
    }),
    { numRuns: 2000 },
  );
});
