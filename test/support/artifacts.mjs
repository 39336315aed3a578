// Valid artifacts of each role, by their name within the item's folder.

const keys = (item, type) => `type: ${type}\nitem: ${item}\nstatus: ready\nversion: 1\n`;

export const artifact = (item, type, body, more = "") => `---\n${keys(item, type)}${more}---\n\n${body}\n`;

export const testPlan = (item, cases) =>
  `${keys(item, "test-plan")}cases:\n${cases.map((line) => `  - ${line}\n`).join("")}`;

export const analysis = (item) => ({
  "01-brd.md": artifact(item, "brd", "Callers need to double a number."),
  "02-trz.md": artifact(item, "trz", "- REQ-1: double(n) returns twice n."),
  "03-acceptance-criteria.md": artifact(item, "acceptance-criteria", "- AC-1 (REQ-1): double(21) is 42."),
  "04-test-plan.yaml": testPlan(item, ["{ id: TC-1, level: unit, covers: [AC-1] }"]),
});

export const adr = (item, more = "", context = "It is small.") => ({
  "06-adr/001-one-function.md": artifact(
    item,
    "adr",
    `## Context\n\n${context}\n\n## Decision\n\nOne function.\n\n## Consequences\n\nNone.`,
    more,
  ),
});

export const review = (item, more = "verdict: approved\n", body = "Good.") => ({
  "12-review.md": artifact(item, "review", body, more),
});

export const report = (
  item,
  more = "verdict: pass\nresults: { TC-1: pass }\ntests: { TC-1: works }\n",
  body = "Ran it.",
) => ({
  "13-test-report.md": artifact(item, "test-report", body, more),
});

export const uiDesign = (item) => ({ "07-ui-design.md": artifact(item, "ui-design", "No screen changes.") });
