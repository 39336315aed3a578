import fc from "fast-check";
import { expect, test } from "vitest";
import { readRoadmap } from "../../src/clear/roadmap.ts";

const table = (header, ...rows) =>
  [header, header.replace(/[^|]/g, "-"), ...rows].map((row) => `| ${row} |\n`).join("");
const four = (...rows) => table("Phase | Plans Complete | Status | Completed", ...rows);
const five = (...rows) => table("Phase | Milestone | Plans Complete | Status | Completed", ...rows);
const folded = (summary, body) => `<details>\n<summary>${summary}</summary>\n\n${body}\n</details>\n\n`;
const read = (...inputs) => readRoadmap(...inputs).value;
const complete = (text, stated = "") =>
  read(text, stated)
    .phases.filter(({ state }) => state === "complete")
    .map(({ phase }) => phase);

test.each([
  [
    "statuses as people write them",
    four(
      "01. A | 1/1 | ✅ Complete | -",
      "2. B | 1/1 | **Shipped** | -",
      "3. C | 1/1 | Complete (UAT open) | -",
      "4. D | 1/1 | ✓ | -",
    ),
    "",
    ["1", "2", "3", "4"],
  ],
  [
    "statuses that claim nothing",
    four(
      "1. A | 1/1 | Executed — verification partial | -",
      "2. B | 1/1 | Deferred | -",
      "3. C | 1/1 | Incomplete | -",
      "4. D | Done | In Progress | -",
    ),
    "",
    [],
  ],
  [
    "decimals, letters and ranges",
    four(
      "02.1. A | - | Complete | -",
      "14a | - | Complete | -",
      "5-6+7.1 | - | Complete | -",
      "16–17.1 | - | Complete | -",
    ),
    "",
    ["2.1", "5", "6", "7.1", "14a", "16", "17", "17.1"],
  ],
  ["Complete one cell to the left", five("9. A | v1.1 | Complete | 2026-02-26 | -"), "v1.1", ["9"]],
  [
    "Complete in either the table or the checklist",
    `- [x] **Phase 1: A**\n- [ ] **Phase 2: B**\n- [x] **Phase 2.1: Inserted**\n\n${four("1. A | 0/1 | Planned | -", "2. B | 1/1 | Complete | -")}`,
    "",
    ["1", "2", "2.1"],
  ],
  [
    "a table of requirements",
    table("Requirement | Phase | Status", "AUTH-1 | Phase 1 | Complete") +
      `\n## Progress\n\n${four("1. A | 0/1 | Planned | -")}`,
    "",
    [],
  ],
  [
    "examples",
    `\`\`\`\n${four("1 | - | Complete | -")}\`\`\`\n<!--\n- [x] Phase 2: B\n-->\n- [x] Phase 3: C\n`,
    "",
    ["3"],
  ],
  [
    "headings alone",
    "## Phase 1: A ✅\n\n## Phase 2: B\n**Status:** Complete (today)\n\n## Phase 3: Done lists\n",
    "",
    ["1", "2"],
  ],
  [
    "a three-part version",
    five("1 | v2.0 | - | Complete | -", "2 | v2.0.4 | - | Complete | -"),
    "v2.0.4",
    ["2"],
  ],
  [
    "a folded old milestone",
    `## v1.0-alpha\n\n${folded("Old", `### Progress (v1.0)\n\n${four("1 | - | Complete | -")}`)}## Progress\n\n${four("2 | - | Complete | -")}`,
    "v1.0",
    ["2"],
  ],
  [
    "a folded current milestone",
    folded("v1.0 — SHIPPED", "- [x] Phase 1: A") + folded("v1.1 —\nSHIPPED", "- [x] Phase 2: B"),
    "1.1",
    ["2"],
  ],
  [
    "milestones told only by ranges",
    `- ✅ **v1.0 MVP** — Phases 1-2\n- 🚧 **v1.1 More** — Phases 3-4\n\n${four("2.1 | - | Complete | -", "3 | - | Complete | -")}`,
    "",
    ["3"],
  ],
  [
    "numbering that starts again",
    `${folded("v1.0", "- [x] Phase 1: A\n- [x] Phase 2: B")}## v2.0\n\n- [ ] Phase 1: C\n\n## Progress\n\n${four("1. C | - | Complete | -")}`,
    "v2.0",
    ["1"],
  ],
  [
    "no key: the milestone in progress",
    five(
      "1 | v1.0 | - | Complete | -",
      "2 | v1.1 | - | Complete | -",
      "3 | v1.1 | - | In progress | -",
      "4 | v2.0 | - | Planned | -",
    ),
    "",
    ["2"],
  ],
  ["no key: the table's last", five("1 | v1.0 | - | Complete | -", "2 | v1.1 | - | Complete | -"), "", ["2"]],
  [
    "more ways to say it",
    four(
      "1 | - | ✅ Passed | -",
      "2 | - | 100% Complete | -",
      "3 | - | [x] | -",
      "4 | - | ✅ Planned | -",
      "5 | Complete | Jan 5 | -",
    ),
    "",
    ["1", "2", "3", "5"],
  ],
  [
    "a Complete range over bare headings",
    `### Phase 1: A\n\n### Phase 2: B\n\n${five("1-2 | v1.0 | - | Complete | -")}`,
    "",
    ["1", "2"],
  ],
  [
    "a range under way over a checklist",
    `- [x] Phase 1: A\n\n${four("1-2 | - | In progress | -")}`,
    "",
    ["1"],
  ],
  [
    "an overview before the progress table",
    `${table("Phase | Plans | Status", "1 | 2 | Pending")}\n## Progress\n\n${four("1 | - | Complete | -")}`,
    "",
    ["1"],
  ],
  [
    "ticked bullets, and a name that starts with a number",
    "- ✅ **Phase 1: A**\n- [x] Phase 4 - 10 new levels\n## Phase 5: B (COMPLETE — verified)",
    "",
    ["1", "4", "5"],
  ],
  [
    "a backlog, which is no milestone",
    five("1 | v1.1 | - | Complete | -", "999.1 | Backlog | - | Not started | -"),
    "",
    ["1"],
  ],
  [
    "a table divided by rows of dashes",
    four("1 | - | Complete | -", "--- | --- | --- | ---", "2 | - | Complete | -", "- | - | - | -"),
    "",
    ["1", "2"],
  ],
  [
    "underlined headings, and a rule below a status",
    "v1.0\n----\n\n- [x] Phase 1: A\n\nv1.1\n----\n\n### Phase 2: B\n\n**Status:** Complete\n---\n### Phase 3: C\n\nStatus: Done\n---\n",
    "v1.1",
    ["2", "3"],
  ],
  [
    "Russian, with its accents apart",
    table("Фаза | Статус", "1 | Завершён", "2 | Завершена").normalize("NFD"),
    "",
    ["1", "2"],
  ],
  ["a version that is no milestone", "## Migration to API v2\n- [x] Phase 1: A", "v1.0", ["1"]],
  [
    "a milestone folded down to its summary",
    folded("✅ v1.0 MVP (Phases 1-2) - SHIPPED", "See the archive."),
    "v1.0",
    ["1", "2"],
  ],
])("reads %s", (_, text, stated, expected) => {
  expect(complete(text, stated)).toEqual(expected);
});

test("what claims completion and names no phase is reported by line", () => {
  expect(
    read(four("1 | - | Complete | -", "Polish | - | Complete | -", "Total | - | Complete | -"), "").unread,
  ).toEqual([4]);
  expect(read("# Plan\n\n- [x] Build the thing\n", "").unread).toEqual([3]);
  expect(read("### Phase 1: A\n- [x] 01-01-PLAN.md\n", "").unread).toEqual([2]);
  expect(read("Legend: ✅ done\n- ✅ v1.0 MVP - shipped\n", "v1.1").unread).toEqual([]);
  expect(read(five("1 | MVP | - | Complete | -"), "v1.0")).toMatchObject({
    phases: [],
    overtakenBy: ["mvp"],
  });
  expect(read(five("1 | MVP | - | Complete | -"), "v1.0", "MVP").phases).toHaveLength(1);
});

test("column order, padding and outer pipes change nothing, and no text makes the reader throw", () => {
  const rows = fc.uniqueArray(fc.tuple(fc.integer({ min: 0, max: 99 }), fc.boolean()), {
    selector: ([n]) => n,
    minLength: 1,
  });
  fc.assert(
    fc.property(
      rows,
      fc.shuffledSubarray([1, 2, 3], { minLength: 3 }),
      fc.constantFrom("", " ", "   "),
      fc.constantFrom("", "|"),
      fc.string(),
      (phases, order, pad, edge, junk) => {
        const line = (cells) =>
          `${edge}${[0, ...order].map((at) => pad + cells[at] + pad).join("|")}${edge}\n`;
        const body = phases
          .map(([n, done]) => line([`${n}. Work`, "1/2", done ? "Complete" : "Not started", "-"]))
          .join("");
        const text = line(["PHASE", "Plans", "status", "Completed"]) + line(["---", ":-:", "--", "-"]) + body;
        expect(complete(text)).toEqual(
          phases
            .filter(([, done]) => done)
            .map(([n]) => n)
            .sort((a, b) => a - b)
            .map(String),
        );
        expect(read(text.replace("1/2", junk) + junk, junk).others).toBeGreaterThanOrEqual(0);
      },
    ),
  );
});

test("a heading's status is read after a formatter has wrapped the lines below it", () => {
  const text = [
    "### Phase 1: A\n**Goal**: Log in **Status**: Complete **Plans**: 2",
    "### Phase 2: B\n**Goal**: Log out **Status**:\nComplete",
    "### Phase 3: C\n**Goal**: The Order Status: page\n**Status**: Complete",
    "### Phase 4: D\n**Goal**: Pay **Status**: Not started",
  ];
  expect(complete(text.join("\n\n"))).toEqual(["1", "2", "3"]);
});

test("a sentence about some other status says nothing of its phase", () => {
  const text = [
    "### Phase 1: A\n**Goal**: New orders show Status: Pending in the list\n**Status:** Complete",
    "### Phase 2: B ✅\n**Goal**: Show `**Status**: Pending`",
    "### Phase 3: C\n**Goal**: Paid orders show Status: Complete",
    "### Phase 4: D\n**Goal**: Show Status: Pending **Status**: Complete",
  ];
  expect(complete(text.join("\n\n"))).toEqual(["1", "2", "4"]);
});

test.each([
  ["2-01. A", ["2-01"]],
  ["Phase 02-01: A", ["2-01"]],
  ["2-1", ["2-01"]],
  ["2-01.1. A", ["2-01.1"]],
  ["2-04-01. A", ["2-04-01"]],
  ["2-01–2-03", ["2-01", "2-02", "2-03"]],
  ["2-01, 2-03", ["2-01", "2-03"]],
  ["Phase 2-01 - 10 new levels", ["2-01"]],
  ["APP-03. A", ["APP-3"]],
  ["AUTH. Log in", ["AUTH"]],
  ["[APP.02] 05: A", ["2-05"]],
  ["10-12", ["10", "11", "12"]],
  ["01-03", ["1", "2", "3"]],
])("the row %s is %j", (cell, expected) => {
  expect(complete(four(`${cell} | - | Complete | -`))).toEqual(expected);
});

test("where phases are numbered by milestone, 2-10 is one phase, and 1-03 an earlier milestone's", () => {
  const text =
    "- [x] Phase 1-03: Old\n- [x] Phase 2-09: A\n- [x] Phase 2-10: B\n### [APP] Phase 2-11: C ✅\n";
  expect(complete(text, "v2.1")).toEqual(["2-09", "2-10", "2-11"]);
  expect(read(four("2-10 | - | Complete | -"), "", "", true).phases).toMatchObject([{ phase: "2-10" }]);
});

test("a tick that may be about something else does not overrule the progress table", () => {
  const text = `- Phase 1: 5 requirements ✓\n\n### Phase 1: A (complete rewrite)\n\n${table("Phase | Status", "1 | ✓ Mapped")}\n${four("1 | - | Planned | -")}`;
  expect(complete(text)).toEqual([]);
  expect(complete("- [✓] Phase 1: A\n- [ ] Phase 2: B\n")).toEqual(["1"]);
});

test.each([
  ["unknown", ["Compelte", "Fertig", "完成", "🎉", "3/3", "Unblocked", "Nothing left", "2026-02-26"]],
  ["unknown", ["Executed & verified", "Planned and completed", "In progress → Complete", "Gaps closed"]],
  ["complete", ["~~In progress~~ Complete", "✅ Executed, verified", "Complete, verified"]],
  [
    "other",
    [
      "~~Complete~~ Reopened",
      "Not built and verified",
      "Paused (built and verified)",
      "Gaps found",
      "Verification pending",
    ],
  ],
  [
    "other",
    ["Needs Review", "Executed", "On hold", "Incomplete", "⏳", "1/3", "0%", "-", "N/A", "Не начата"],
  ],
])("these statuses are %s: %j", (state, statuses) => {
  const rows = four(...statuses.map((status, index) => `${index + 1} | - | ${status} | -`));
  const headings = statuses
    .map((status, index) => `### Phase ${index + 1}: A\n**Status:** ${status}\n`)
    .join("\n");
  for (const text of [rows, headings])
    expect(read(text, "").phases.map((phase) => phase.state)).toEqual(statuses.map(() => state));
});

test("a status below a heading that is not understood counts, though the box is open", () => {
  const text = "- [ ] Phase 1: A\n\n### Phase 1: A\n**Status:** Compelte\n";
  expect(read(text, "").phases).toMatchObject([{ state: "unknown", status: "Compelte" }]);
});

test("a box may be ticked with a v or a Russian х", () => {
  expect(complete("- [v] Phase 1: A\n- [х] Phase 2: B\n- [~] Phase 3: C\n")).toEqual(["1", "2"]);
});

test.each([
  ["- [x] Phases 1-999\n".repeat(21), "it names phases more than 20000 times"],
  [`- [x] Phases ${"1-999, ".repeat(21)}`, "it names phases more than 20000 times"],
  ["a\n".repeat(250_000), "it has more than 250000 lines, cells and tags"],
  [`- [x] Phase ${"1.".repeat(50_000)}`, "it has a line or cell of more than 100000 characters"],
])("a roadmap past a limit is not read (%#)", (text, why) => {
  expect(readRoadmap(text, "")).toEqual({ is: "unreadable", why });
});
