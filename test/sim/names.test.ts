import { expect, test } from "vitest";
import {
  branchesMeant,
  branchMatcher,
  mentions,
  namesDirective,
  skillDirective,
} from "../../src/sim/directive/names.ts";
import { readDirective } from "../../src/sim/directive/read.ts";
import { normalise } from "../../src/sim/directive/wording.ts";
import { directives } from "./shipping-flow.ts";

const SCOPE = "ai/flow/scope.directive.xml";
const SKILL = ".claude/skills/ship/SKILL.md";
const at = (path) => readDirective(path, "");

test.each([
  [
    SCOPE,
    [
      SCOPE,
      `./${SCOPE}`,
      `/tmp/box/${SCOPE}`,
      "flow/scope.directive.xml",
      "scope.directive",
      "scope",
      "ai/**",
      "sc*",
    ],
  ],
  [SKILL, ["ship", "/ship", "ship/", "ship/SKILL.md", "skills/*"]],
])("%s has many names", (path, names) => {
  expect(names.filter((name) => !namesDirective(name, path))).toEqual([]);
});

test.each(["", "cope", "flow", "scope.xml", "other/scope.directive.xml", "*.md"])("%j is not one", (name) => {
  expect(namesDirective(name, SCOPE)).toBe(false);
});

test("a slash command starts the project's skill, else its command, else any skill of that name", () => {
  const all = ["ai/skills/ship/SKILL.md", ".claude/commands/ship.md", SKILL].map(at);
  expect([3, 2, 1, 0].map((n) => skillDirective("/ship", all.slice(0, n)))).toEqual([
    all[2],
    all[1],
    all[0],
    undefined,
  ]);
  expect(skillDirective("/tools:ship", all)).toBe(all[2]);
  expect(skillDirective("/hip", all)).toBeUndefined();
});

test.each([
  [`LOAD("${SCOPE}")`, SCOPE, true],
  ["See ../flow/scope.directive.xml.", SCOPE, true],
  ["Read `$ROOT/ai/flow/scope.directive.xml`", SCOPE, true],
  ["Read [it](scope.directive.xml)", SCOPE, true],
  ["Read old/scope.directive.xml or multi-scope.directive.xml", SCOPE, false],
  ["Keep scope.directive.xml.bak in scope", SCOPE, false],
  ["Each skill has a SKILL.md", SKILL, false],
  ["Read ../ship/SKILL.md", SKILL, true],
])("%j mentions %s: %s", (text, path, expected) => {
  expect(mentions(text, at(path))).toBe(expected);
});

const { branches } = directives[1];

test.each([
  ["WHEN the lockfile is stale -> do whatever", [8]],
  ["`Lockfile` … stale.", [8]],
  ["kind=hotfix", [16, 18]],
  ["DEFAULT → the lockfile is stale", [9, 20]],
  ["default", [9, 20]],
  ["kind = hot", []],
  ["refresh it", []],
  ["WHEN", []],
])("the label %j may mean the cases on lines %j", (label, lines) => {
  expect(branches.filter(branchMatcher(label)).map(({ line }) => line)).toEqual(lines);
});

test.each([
  ["kind = hotfix", [16]],
  ["hotfix -> ask the release owner", [18]],
  ["DEFAULT -> go on", [9]],
  ["DEFAULT -> in other words", [9, 20]],
])("the label %j best fits the cases on lines %j", (label, lines) => {
  expect(branchesMeant(label, branches).map(({ line }) => line)).toEqual(lines);
});

test("normalised text keeps its words, flags and signs", () => {
  expect(normalise("**Run** `fix --write`\n  — a≠b => “STEP*1_GO”.")).toBe("run fix - write a ≠ b → step1go");
});
