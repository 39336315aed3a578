import { describe, expect, test } from "vitest";
import { absent, present } from "../../src/core/fact.ts";
import { firstUnproved, judgeLanding, mayBeBaseFault } from "../../src/pipeline/landing.ts";
import { judgeDocuments } from "../../src/pipeline/stages/gates.ts";
import { settleRun } from "../../src/pipeline/stages/run.ts";
import { scopeOf } from "../../src/pipeline/stages/scope.ts";
import * as valid from "../support/artifacts.mjs";
import { approval, builtIn, CLOSED, fresh, upTo } from "../support/machine.ts";

const ID = "RL-1";
const patch = { sha256: "A", paths: ["a.js"] };
const [RED] = CLOSED.findings;
const folderWith = (files) => ({
  item: ID,
  files: new Map(
    Object.entries({ ...valid.analysis(ID), ...files }).map(([name, text]) => [name, present(text)]),
  ),
});

describe("landing", () => {
  const ready = (route) => upTo("landing", undefined, fresh(builtIn(route)));
  const signedFor = (sha256, signed = true) => present({ ...approval(sha256), signed });
  const facts = {
    patch,
    signed: new Map(),
    base: "newer",
    commit: "merged",
    conflicts: [],
    checks: [],
    baseChecks: [],
    sensitive: [],
    doubts: [],
    approval: absent,
  };

  test.for([
    ["full", {}, { is: "unapproved", covers: "A" }],
    ["full", { approval: signedFor("A") }, { is: "mergeable", covers: "A", base: "newer", commit: "merged" }],
    ["full", { approval: signedFor("A"), sensitive: ["ci.yml"] }, { is: "mergeable" }],
    ["full", { approval: signedFor("B") }, { is: "unapproved" }],
    ["full", { approval: signedFor("A", false) }, { is: "unapproved" }],
    ["full", { approval: signedFor("A"), checks: [RED] }, { is: "failing", onto: "newer" }],
    ["full", { checks: [RED], baseChecks: [RED] }, { is: "blocked" }],
    ["full", { conflicts: ["a.js"] }, { is: "conflict", onto: "newer" }],
    ["full", { conflicts: ["docs/work-items/RL-1/01-brd.md"] }, { is: "blocked" }],
    ["full", { signed: new Map([["analysis", RED]]) }, { is: "outdated", since: "analysis" }],
    ["staged", { doubts: [RED] }, { is: "unapproved", doubts: [RED] }],
    ["staged", { doubts: [RED], approval: signedFor("A") }, { is: "unapproved" }],
    ["staged", {}, { is: "mergeable" }],
    ["staged", { sensitive: ["ci.yml"] }, { is: "unapproved" }],
    ["staged", { sensitive: ["ci.yml"], approval: signedFor("A") }, { is: "mergeable" }],
  ])("on %s, with %j", ([route, differs, expected]) => {
    const { ruling, verdict } = judgeLanding({ ...facts, item: ready(route), ...differs });
    expect(ruling).toMatchObject(expected);
    expect(verdict.open).toBe(expected.is === "mergeable");
  });

  test("the base is suspected only when it has moved, and was not known to be red", () => {
    const item = ready("quick");
    const mending = { ...item, rules: { ...item.rules, allowRedBase: true } };
    const cases = [
      [item, "newer", [RED]],
      [item, "base", [RED]],
      [item, "newer", []],
      [mending, "newer", [RED]],
    ];
    expect(cases.map(([item, base, checks]) => mayBeBaseFault({ item, base, checks }))).toEqual([
      true,
      false,
      false,
      false,
    ]);
  });

  test("the interlock asks for the stages of the item's route, and no others", () => {
    const [full, quick] = ["full", "quick"].map(ready);
    expect([full, quick].map((item) => firstUnproved(item, "A"))).toEqual([undefined, undefined]);
    expect(firstUnproved(quick, "B")).toBe("development");
    expect(firstUnproved({ ...full, approvals: {} }, "A")).toBe("analysis");
    expect(firstUnproved({ ...quick, route: full.route }, "A")).toBe("analysis");
  });
});

describe("a test report", () => {
  const judge = (files, passed = "A") =>
    judgeDocuments("testing", { passed: { development: passed } }, folderWith(files), patch).ruling;

  test.for([
    ["verdict: pass\nresults: { TC-1: pass }\n", { is: "open", covers: "A" }],
    ["verdict: pass\n", { is: "red" }],
    ["verdict: perhaps\n", { is: "red" }],
    [
      "verdict: fail\nresults: { TC-1: fail }\n",
      { is: "returned", to: "development", feedback: { from: "the tester" } },
    ],
    ["verdict: pass\nresults: { TC-1: pass }\nsecurity: critical\n", { is: "critical" }],
  ])("with %j", ([keys, ruling]) => expect(judge(valid.report(ID, keys))).toMatchObject(ruling));

  test("that is missing opens nothing", () => expect(judge({})).toEqual({ is: "red" }));
  test("does not count for other code", () =>
    expect(judge(valid.report(ID), "B")).toEqual({ is: "outdated", since: "development" }));
});

describe("a run", () => {
  const [FINISHED, FAILED] = [{ is: "finished" }, { is: "failed", why: "Crash." }];
  const REVIEW = "docs/work-items/RL-1/12-review.md";
  const critical = valid.review(ID, "verdict: approved\nsecurity: critical\n");

  test.for([
    ["development", { ending: FINISHED, changed: ["a.js"] }, true, "finished"],
    ["development", { ending: FINISHED, changed: ["a.js", "routelock.json"] }, false, "breach"],
    ["development", { ending: FINISHED, changed: [], denied: ["Write"] }, false, "failed"],
    ["development", { ending: FAILED, changed: ["a.js"] }, true, "failed"],
    ["development", { ending: FAILED, changed: ["routelock.json"] }, false, "failed"],
    [
      "development",
      { ending: { is: "rate-limited", why: "Limit." }, changed: ["a.js"] },
      true,
      "rate-limited",
    ],
    ["review", { ending: FAILED, changed: [REVIEW] }, false, "failed"],
    [
      "review",
      { ending: FAILED, changed: [REVIEW, "poc.sh"], folder: folderWith(critical) },
      true,
      "finished",
    ],
  ])("in %s, with %j", ([stage, facts, keeps, is]) => {
    const usual = {
      stage,
      scope: scopeOf(ID, stage, ["routelock.json"]),
      denied: [],
      folder: folderWith({}),
      until: "noon",
    };
    expect(settleRun({ ...usual, ...facts })).toMatchObject({ keeps, outcome: { is } });
  });
});
