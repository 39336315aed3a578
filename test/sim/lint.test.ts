import { expect, test } from "vitest";
import { lintCard } from "../../src/sim/checks/lint.ts";
import { readDirective } from "../../src/sim/directive/read.ts";
import { cardOf, directives } from "./shipping-flow.ts";

const QUOTE = "«Choose exactly one route»";
const lint = (...card) =>
  lintCard({ path: "ship.md", card: cardOf(...card), directives, fileOf: (path) => `src/${path}` });
const brief = (findings) => findings.map(({ status, check, subject }) => `${status} ${check} ${subject}`);

test("a clean card gives one finding that says what was checked", () => {
  expect(
    lint([[`In STEP_1_ROUTE: ${QUOTE}`, "present branch `kind = hotfix`", "absent directive `release`"]]),
  ).toEqual([
    {
      check: "card",
      subject: "ship.md",
      status: "pass",
      says: "Found its 1 quote and 3 names in 4 directives.",
    },
  ]);
});

test("a reworded quote blocks, and points at what is left of it", () => {
  expect(lint([["«Name the incident and wait for a signature»", "present ask"]])).toEqual([
    {
      check: "quote",
      subject: "ship.md:11",
      status: "block",
      says: "Checkpoint 1 quotes words that are in no directive.",
      detail: "Name the incident and wait for a signature",
      fix: "Quote the directive as it reads today. A part of the quote is at src/flow/hotfix.directive.xml:2.",
    },
  ]);
});

test.each([
  ["step", "STEP_2_PATCHES", "present ask", "STEP_2_PATCH"],
  ["step", "STEP*1_CONFRIM", "present ask", "STEP_1_CONFIRM"],
  ["step", "", "present ask in step `STEP_0_LOOKS`", "STEP_0_LOOK"],
  ["step", "STEP_2", "absent step `STEP_2`", "STEP_2_PATCH"],
  ["halt", "`H_NO_TESTS`", "present ask", "H_NO_TEST"],
  ["halt", "", "absent halt `H_DIRTY`", "H_DIRTY_TREE"],
  ["directive", "`flow/hotfixes.directive.xml`", "present ask", "flow/hotfix.directive.xml"],
  ["directive", "flow/router.xml.", "present ask", "flow/router.directive.xml"],
  ["directive", "", "absent directive `releases.directive`", "release.directive.xml"],
  ["branch", "", "present branch `the lockfile is old`", "WHEN the lockfile is stale"],
])("a %s that is gone blocks: %s %s", (check, prose, rule, nearest) => {
  expect(lint([[`${QUOTE} ${prose}`, rule]])).toMatchObject([
    {
      check,
      status: "block",
      subject: "ship.md:11",
      fix: expect.stringContaining(`The nearest is \`${nearest}\`.`),
    },
  ]);
});

test.each([
  "STEP*1_CONFIRM's question, STEP\\_2\\_PATCH, **STEP_0_LOOK** and STEP_2",
  "no `H_*`, `H*\\*` or `H_NO_*`, and `step: <STEP_ID>`",
  "`hotfix.directive`, `<ROOT>/flow/router.directive.xml`, `flow/<name>.directive.xml` and `*.directive.xml`",
  "`docs/plan.md`, `flow/own.xml` and `flow/made.xml`",
])("this is no drift: %s", (prose) => {
  const fixture = { files: [{ path: "flow/own.xml" }], mounts: [] };
  expect(brief(lint([[`${QUOTE} ${prose}`, "present write `flow/made.xml`"]], { fixture }))).toEqual([
    "pass card ship.md",
  ]);
});

test.each([
  ["«Name the incident»", "present ask in step `STEP_1_CONFIRM`", "block"],
  ["In STEP_1_CONFIRM: «Name the incident»", undefined, "block"],
  ["«Name the incident»", "absent step `STEP_1_CONFIRM`", "pass"],
  ["«Name the incident», then «Show the changelog»", "present step `STEP_1_CONFIRM`", "pass"],
  [QUOTE, "present step `STEP_1_CONFIRM`", "pass"],
])("when the hotfix renames a step that the release keeps: %s %s", (prose, rule, status) => {
  const renamed = directives.map(({ path, text }) =>
    readDirective(path, path.includes("hotfix") ? text.replace("STEP_1_CONFIRM", "STEP_1_ASK") : text),
  );
  const card = cardOf([rule ? [prose, rule] : [prose]]);
  expect(lintCard({ path: "ship.md", card, directives: renamed })[0].status).toBe(status);
});

test("the Stop and the allowed commits are checked too", () => {
  const commits = [{ subject: "Fix", step: "STEP_7_COMMIT", line: 5 }];
  expect(brief(lint([], { stop: "after halt `H_GONE`", commits }))).toEqual([
    "block halt ship.md:7",
    "block step ship.md:5",
  ]);
});

test("an entry skill that is not mounted blocks", () => {
  expect(lint([], { entry: { skill: "/shop", message: "", line: 3 } })).toMatchObject([
    { check: "entry", status: "block", subject: "ship.md:3", fix: expect.stringContaining("`/ship`") },
  ]);
});

test.each([
  ["It asks.", "no quote"],
  ["It asks «a yes».", "its quote is too short to prove anything"],
])("rules need a quote: %s", (prose, fault) => {
  expect(lint([[prose, "present ask"]])).toMatchObject([
    { status: "block", says: `Checkpoint 1 has rules, but ${fault}.` },
  ]);
});

test("with no directives there is one blocker, not one for each name", () => {
  const card = cardOf([[`STEP_1_ROUTE ${QUOTE}`, "present ask"]]);
  expect(brief(lintCard({ path: "ship.md", card, directives: [] }))).toEqual(["block directives ship.md:3"]);
});

test("a Stop or a checkpoint with no rule, and each repair, warn", () => {
  expect(
    brief(lint([[QUOTE]], { stop: "", repairs: [{ line: 4, says: "This fence was closed." }] })),
  ).toEqual(["warn stop ship.md:7", "warn rule ship.md:11", "warn repair ship.md:4"]);
});
