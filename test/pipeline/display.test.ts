import { expect, test } from "vitest";
import { mayReportLater, readChecks } from "../../src/pipeline/forge-checks.ts";
import { isOurLabel, labelsOf, stagesOf, statusesOf } from "../../src/pipeline/views/display.ts";
import { progressOf } from "../../src/pipeline/views/progress.ts";
import { apply, builtIn, CLOSED, fresh, judged, landed, upTo } from "../support/machine.ts";

const itemAt = (stage, more) => ({ ...fresh(), stage, ...more });
const escalated = (escalation) => ({ state: { is: "escalated", escalation } });
const feedback = [{ from: "someone", text: "No." }];

test.for([
  [
    itemAt("analysis", { state: { is: "waiting", stage: "analysis" }, feedback }),
    "stage:analysis awaiting:owner",
  ],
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

const states = (item) =>
  statusesOf(item)
    .map(({ name, state }) => `${name.at(-1)}${state[0]}`)
    .join(" ");

test("each gate is a status, and the last before landing is green only once the merge has begun", () => {
  const staged = (...task) => upTo(task[0], task[1], fresh(builtIn("staged"), true));
  const red = apply(staged("gate", "development"), judged("development", { is: "red" }, CLOSED));
  expect([red, staged("ci"), staged("merge"), staged("deploy")].map(states)).toEqual([
    "0s 1s 2s 4f 5p 6p",
    "0s 1s 2s 4s 5s 6p",
    "0s 1s 2s 4s 5s 6s 3s",
    "0s 1s 2s 4s 5s 6s 3s 7p",
  ]);
});

test("a status that a branch may require, of a stage that the route lacks, turns green only with the merge", () => {
  const quick = (kind, stage) => states(upTo(kind, stage, fresh(builtIn("quick"))));
  expect(quick("waiting", "delivery")).toBe("0s 4s 5p 7p");
  expect(quick("merge")).toBe("0s 4s 5s 7s 1s 2s 3s 6s");
});

test("progress and a ticket's checklist follow the route", () => {
  const item = upTo("waiting", "delivery", fresh(builtIn("quick")));
  expect(stagesOf(item).map(({ name, state }) => `${name} ${state}`)).toEqual([
    "Development done",
    "Review done",
    "Release active",
  ]);
  expect(progressOf(item).map(({ gate, place }) => `${gate.id} ${place}`)).toEqual([
    "QG-0 past",
    "QG-4 past",
    "QG-5 past",
    "QG-7 at",
    "Landing ahead",
  ]);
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

test.for([
  ["failure", "success"],
  ["success", "failure"],
])("of two checks of one name, %s and %s, the red one counts", (states) => {
  const statuses = states.map((state) => ({ name: "test", state, says: "" }));
  expect(readChecks(statuses, ["test"])).toMatchObject({ findings: [{ status: "block" }] });
});

test("a landing that is held up before the owner is asked is not laid at the delivery's door", () => {
  const held = apply(upTo("landing"), landed({ is: "blocked" }, CLOSED));
  expect(
    progressOf(held)
      .slice(-2)
      .map(({ place }) => place),
  ).toEqual(["ahead", "at"]);
});

test.for([
  [[], 5, 5, true],
  [[], 100, 29, true],
  [["lint (push)", "routelock/QG-7"], 30, 30, false],
  [["lint (push)", "test (push)"], 179, 170, true],
  [["deploy"], 180, 170, false],
])(
  "with %j on the base, after %i s and %i s of quiet, more checks may come: %s",
  ([base, sinceStart, sinceNews, expected]) => {
    const passed = (name) => ({ name, state: "success", says: "" });
    expect(mayReportLater([passed("lint (pull_request)")], base.map(passed), { sinceStart, sinceNews })).toBe(
      expected,
    );
  },
);
