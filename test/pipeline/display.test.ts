import { expect, test } from "vitest";
import { readChecks } from "../../src/pipeline/forge-checks.ts";
import { newItem } from "../../src/pipeline/item.ts";
import { isOurLabel, labelsOf, statusesOf } from "../../src/pipeline/views/display.ts";

const itemAt = (stage, more) => ({ ...newItem({ id: "issue-1", rules: { design: false } }), stage, ...more });
const escalated = (escalation) => ({ state: { is: "escalated", escalation } });
const feedback = [{ from: "someone", text: "No." }];

test.for([
  [itemAt("analysis", { state: { is: "waiting" }, feedback }), "stage:analysis awaiting:owner"],
  [itemAt("analysis", { feedback }), "stage:analysis back-to:analysis"],
  [
    itemAt("development", { feedback, ...escalated({ cause: "returns" }) }),
    "stage:development back-to:dev escalation:returns escalation:human-needed",
  ],
  [itemAt("review", escalated({ cause: "rate-limit", until: "noon" })), "stage:review escalation:rate-limit"],
  [itemAt("done", { state: { is: "closed", outcome: "delivered" } }), "stage:done"],
])("labels %#", ([item, labels]) => {
  expect(labelsOf(item).join(" ")).toBe(labels);
  expect(labelsOf(item).every(isOurLabel)).toBe(true);
});

test("a user's label is theirs, even if it looks like ours", () =>
  expect(["stage:qa", "routelock"].filter(isOurLabel)).toEqual([]));

test("each gate is a status, and QG-6 is green only once the merge has begun", () => {
  const states = (item) =>
    statusesOf(item)
      .map(({ name, state }) => `${name.at(-1)}${state[0]}`)
      .join(" ");
  const doing = (kind) => ({ state: { is: "working", task: { kind } } });
  expect(
    [
      itemAt("development", { faults: [{}] }),
      itemAt("testing", doing("ci")),
      itemAt("testing", doing("merge")),
      itemAt("release", { merged: "c" }),
    ].map(states),
  ).toEqual(["0s 1s 2s 4f 5p 6p", "0s 1s 2s 4s 5s 6p", "0s 1s 2s 4s 5s 6s", "0s 1s 2s 4s 5s 6s 7p"]);
});

test.for([
  [{}, [], { awaited: ["any check"] }],
  [{ "routelock/QG-4": "success" }, [], { awaited: ["any check"] }],
  [{ lint: "success" }, ["lint", "test"], { awaited: ["test"] }],
  [
    { lint: "failure", test: "pending" },
    ["lint", "test"],
    { findings: [{ subject: "lint", status: "block" }] },
  ],
  [{ lint: "success", other: "failure" }, ["lint"], { findings: [{ subject: "lint", status: "pass" }] }],
])("the forge's checks %j, when %j are named", ([states, names, expected]) => {
  const statuses = Object.entries(states).map(([name, state]) => ({ name, state, says: "" }));
  expect(readChecks(statuses, names)).toMatchObject(expected);
});
