import { expect, test } from "vitest";
import { outsideScope } from "../../src/core/write-scope.ts";
import { scopeOf } from "../../src/pipeline/stages/scope.ts";

const OWN = "docs/work-items/RL-1";
const NOBODYS = [
  `${OWN}/00-business-request.md`,
  `${OWN}/approval.md`,
  `${OWN}/06-adr/approval.md`,
  "approval.md",
  "a\nb/APPROVAL.md",
  OWN,
];
const CONFIG = [
  "routelock.json",
  "Routelock.JSON",
  ".routelock",
  ".routelock/allowed_signers",
  "prompts (ours)/tester.md",
];
const ALLOWED = {
  analysis: [`${OWN}/01-brd.md`, `${OWN}/04-test-plan.yaml`],
  architecture: [`${OWN}/06-adr/001-a.md`],
  design: [`${OWN}/07-ui-design.md`, `${OWN}/07-ui-design/list.svg`],
  development: [
    "src/a.ts",
    ".github/ci.yml",
    "line\nbreak",
    "docs/work-items/RL-10/01-brd.md",
    "examples/routelock.json",
  ],
  review: [`${OWN}/12-review.md`],
  testing: [`${OWN}/13-test-report.md`],
};

test.each(Object.keys(ALLOWED))("in %s, a role may change its own paths and no others", (stage) => {
  const all = [...NOBODYS, ...CONFIG, ...Object.values(ALLOWED).flat()];
  const outside = outsideScope(
    scopeOf("RL-1", stage, ["routelock.json", ".routelock", "prompts (ours)"]),
    all,
  );
  expect(all.filter((path) => !outside.includes(path))).toEqual(ALLOWED[stage]);
});
