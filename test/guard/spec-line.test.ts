import fc from "fast-check";
import { expect, test } from "vitest";
import { LAYOUTS } from "../../src/guard/layout.ts";
import { specOf } from "../../src/guard/spec-line.ts";

const read = (text, plan = "docs/superpowers/plans/a.md", layout = LAYOUTS.openspec) =>
  specOf(plan, `# Plan\n\n${text}\n\nSee openspec/changes/later.\n`, layout, ["demo", "вход"]);
const changes = (...ids) => ({ is: "changes", ids });

test.each([
  "**Spec:** openspec/changes/demo",
  "**Spec:** openspec/changes/demo.",
  "**Spec**\u00A0: openspec/changes/demo",
  "Spec: openspec/changes/demo",
  "- **Specs:** `openspec/changes/demo/`",
  "Spec: docs/old.md\n\n**Spec:** openspec/changes/demo",
  "**Spec:** _openspec/changes/demo_",
  "**Spec:** openspec/changes/demoの設計",
  "**Spec:** `openspec/changes/demo/` (supersedes `openspec/changes/archive/2025-01-01-x/`)",
  "**Spec:** openspec/changes/demo\nTasks: as in openspec/changes/вход/tasks.md",
  "**Spec**: `./openspec/changes/demo/`",
  "**spec:**`openspec/changes/demo/specs/login/spec.md`",
  "**Spec: openspec/changes/demo**",
  "> - **Spec reference:** `/home/me/app/openspec/changes/demo/{proposal,design}.md`",
  "**Spec：** openspec/changes/demo（设计）。",
  "**Spec:** openspec\\changes\\demo\\design.md",
  "**Spec:** [design](../../../openspec/changes/demo/design.md)",
  "**Spec:** [demo](https://example.com/doc)",
  "**Spec:** the approved design, in\n`openspec/changes/demo/`\n**Replaces:** openspec/changes/old",
  "**Date**: today | **Spec**: openspec/changes/demo | **Was**: openspec/changes/old",
  "**Spec:**\n\n- `openspec/changes/demo/design.md`",
  "```\n**Spec:** openspec/changes/example\n```\n\n<!-- **Spec:** openspec/changes/no -->\n\n**Spec:** openspec/changes/demo",
])("reads %j", (text) => {
  expect(read(text)).toEqual(changes("demo"));
});

test.each([
  ["No line, only openspec/changes/demo in prose.", { is: "missing" }],
  ["Use `**Spec:** openspec/changes/demo` here.", { is: "missing" }],
  [
    "**Spec:** docs/superpowers/specs/demo-design.md",
    { is: "legacy", value: "docs/superpowers/specs/demo-design.md" },
  ],
  ["**Spec:** openspec/changes/demo and `openspec/changes/вход`", changes("demo", "вход")],
  ["**Spec:** openspec/changes/{a,b}/design.md", changes("a", "b")],
  ["**Spec:** openspec/changes/demo/../other", changes("other")],
  ["**Spec:** openspec/changes/archive/2026-01-02-demo/", { is: "archived", name: "2026-01-02-demo" }],
])("tells %j apart", (text, expected) => {
  expect(read(text)).toEqual(expected);
});

test("a plan in a change's folder belongs to it, and also to what it names", () => {
  expect(read("", "openspec/changes/own/plan.md")).toEqual(changes("own"));
  expect(read("**Spec:** [design](../demo/design.md)", "openspec/changes/own/plan.md")).toEqual(
    changes("own", "demo"),
  );
});

test("the other layouts have their own places", () => {
  expect(
    read("**Spec:** `docs/superpowers/specs/2026-01-02-login-design.md`", undefined, LAYOUTS.superpowers),
  ).toEqual(changes("2026-01-02-login"));
  expect(
    read(
      "**Branch**: `001-login` | **Spec**: [spec.md](./spec.md)",
      "specs/001-login/plan.md",
      LAYOUTS["spec-kit"],
    ),
  ).toEqual(changes("001-login"));
});

test("whatever follows the paragraph, and however the file is saved, the change is the same", () => {
  fc.assert(
    fc.property(
      fc.stringMatching(/^[a-z0-9][a-z0-9-]{0,20}[0-9]$/),
      fc.string(),
      fc.constantFrom("\n", "\r\n"),
      (id, rest, ending) => {
        const text = `\uFEFF**Spec:** \`openspec/changes/${id}/\`  \n\n${rest}`.replaceAll("\n", ending);
        expect(specOf("a.md", text, LAYOUTS.openspec, [])).toEqual(changes(id));
      },
    ),
  );
});

test.each([
  ["openspec/changes/Demo/", "demo"],
  ["`openspec/changes/caf\u00E9`", "cafe\u0301"],
  ["openspec/changes/cafe\u0301.", "caf\u00E9"],
  ["openspec/changes/लॉगिन/design.md", "लॉगिन"],
  ["`openspec/changes/add login/`", "add login"],
  ["[design](../../../openspec/changes/add%20login/design.md)", "add login"],
  ["[`DEMO`](https://example.com/doc)", "demo"],
])("%j names the change that the disk spells %j", (value, id) => {
  expect(
    specOf("docs/superpowers/plans/a.md", `**Spec:** ${value}`, LAYOUTS.openspec, [id, "other"]),
  ).toEqual(changes(id));
});
