import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { checkAnalysis } from "../../src/artifacts/analysis.ts";
import { readReview, readTestReport } from "../../src/artifacts/appraisal.ts";
import { checkAdrs, checkUiDesign } from "../../src/artifacts/design.ts";
import { decodeText } from "../../src/core/text.ts";
import { blocks } from "../../src/core/verdict.ts";
import * as valid from "../support/artifacts.mjs";

const ID = "RL-7";
const folder = (files) => ({
  item: ID,
  files: new Map(
    Object.entries({ ...valid.analysis(ID), ...files }).flatMap(([name, text]) =>
      text === null ? [] : [[name, decodeText(Buffer.from(text))]],
    ),
  ),
});
const faults = (findings) => findings.filter(blocks).map(({ subject, says }) => `${subject}: ${says}`);
const analysisFaults = (files) => faults(checkAnalysis(folder(files)));
const trz = (body) => ({ "02-trz.md": valid.artifact(ID, "trz", body) });
const criteria = (body) => ({ "03-acceptance-criteria.md": valid.artifact(ID, "acceptance-criteria", body) });
const plan = (...cases) => ({ "04-test-plan.yaml": valid.testPlan(ID, cases) });
const BRD = valid.analysis(ID)["01-brd.md"];

describe("front matter", () => {
  test.each([
    ["a byte-order mark and CRLF", `\uFEFF${BRD.replaceAll("\n", "\r\n")}`],
    ["trailing spaces", BRD.replaceAll("\n", "  \n")],
    ["a long log in a code block below it", `${BRD}\n~~~\n${"[a_b] *\n".repeat(4000)}~~~\n`],
    ["blank lines above it", `\n\n${BRD}`],
    ["other letter case", BRD.replace("type: brd", "Type: BRD").replace(ID, "rl-7")],
    [
      "plane_id and quotes",
      BRD.replace(`item: ${ID}`, `plane_id: "${ID}"`).replace("version: 1", "version: '12'"),
    ],
  ])("is read with %s", (_, text) => {
    expect(analysisFaults({ "01-brd.md": text })).toEqual([]);
  });

  test.each([
    [null, "The file is missing."],
    ["Only text.", "It has no front matter."],
    [BRD.replace("ready", "Draft"), '`status` is "Draft".', ":4"],
    [BRD.replace("status: ready\n", ""), "`status` has no value."],
    [BRD.replace("brd", "trz"), '`type` is "trz".', ":2"],
    [BRD.replace(ID, "RL-8"), '`item` is "RL-8".', ":3"],
    [BRD.replace("version: 1", "version: 0"), '`version` is "0".', ":5"],
    [BRD.replace("version: 1", "version: 1.5"), '`version` is "1.5".', ":5"],
    [BRD.replace("ready", "a: b"), expect.stringContaining("its YAML is broken"), ":4"],
    [`<!-- --- -->\n\n${BRD.replace("ready", "a: b")}`, expect.not.stringContaining("at line"), ":6"],
    [valid.artifact(ID, "brd", "# Title\n\n<!-- to do -->"), "It has no text below its front matter."],
    [`${BRD}${"\t".repeat(200)}- a`, "Cannot read it: its quotes or lists are nested more than 100 deep."],
    [BRD + "- a\n".repeat(10_000), "Cannot read it: it has more than 10000 lines outside code blocks."],
    [
      `${BRD}\n${"*a_ b\n".repeat(9000)}`,
      "Cannot read it: the paragraph on line 10 is too long for the markup in it, and belongs in a code block.",
    ],
    [`---\na: ${"{".repeat(20_000)}\n---\n`, "Cannot read it: its YAML is nested more than 100 deep."],
    [`---\n${"a: b # c\n".repeat(9000)}---\n`, "Cannot read it: its YAML has more than 50000 tokens."],
    [BRD + "> ".repeat(200_000), "Cannot read it: its quotes or lists are nested more than 100 deep."],
    [Buffer.from(`\uFEFF${BRD}`, "utf16le"), "Cannot read it: it is not UTF-8 text."],
  ])("is refused with its cause (%#)", (text, says, line = "") => {
    expect(checkAnalysis(folder({ "01-brd.md": text })).filter(blocks)).toMatchObject([
      { subject: `01-brd.md${line}`, says },
    ]);
  });
});

describe("coverage", () => {
  test.each([
    ["headings", "## REQ-1 Doubling\n\nText.", "### AC-1\n\nProves REQ-1.\n\n## Notes"],
    ["emphasis, boxes and numbers", "1. **REQ-01:** a", "- [ ] `ac-1` proves _REQ‑1_"],
    ["nested details", "- REQ-1: a", "- AC-1: a\n  - Proves: REQ-1"],
    ["tables", "| Id | Text |\n|-|-|\n| REQ-1 | a |", "| Id | For |\n|-|-|\n| AC-1 | REQ-1 |"],
    ["a summary beside the headings", "- REQ-1\n\n## REQ-1\n\nText.", "AC-1 (REQ-1): a"],
    [
      "examples in code and comments",
      "- REQ-1: a\n\n```\n- REQ-2: b\n```\n\n<!-- - REQ-3 -->",
      "- AC-1 (REQ-1)",
    ],
  ])("reads %s", (_, requirements, proofs) => {
    expect(analysisFaults({ ...trz(requirements), ...criteria(proofs) })).toEqual([]);
  });

  test.each([
    [trz("- REQ-1: a\n- REQ-10: b"), ["02-trz.md:9: REQ-10 has no acceptance criterion."]],
    [trz("REQ-1: a\nREQ-2: b"), ["02-trz.md:9: REQ-2 has no acceptance criterion."]],
    [trz("- REQ-1: a\n- REQ-1: b"), ["02-trz.md:9: REQ-1 is defined twice."]],
    [
      criteria("- AC-1 (REQ-1, REQ-9)"),
      ["03-acceptance-criteria.md:8: It refers to REQ-9, which 02-trz.md does not define."],
    ],
    [
      criteria("## AC-1\n\nA.\n\n## Notes\n\nREQ-1 matters."),
      [
        "02-trz.md:8: REQ-1 has no acceptance criterion.",
        "03-acceptance-criteria.md:8: AC-1 names no requirement.",
      ],
    ],
    [criteria("- AC-1 (REQ-1)\n  - AC-2 (REQ-1)"), ["03-acceptance-criteria.md:9: AC-2 has no test case."]],
    [
      plan("{ id: A, level: unit, covers: [AC-1, AC-5] }"),
      ["04-test-plan.yaml:6: It refers to AC-5, which 03-acceptance-criteria.md does not define."],
    ],
    [
      plan("{ id: A, covers: AC-1 }", "{ id: a, level: e2e, covers: [AC-1] }"),
      ["04-test-plan.yaml:5: Case A has no `level`.", "04-test-plan.yaml:5: Two cases are called a."],
    ],
    [
      trz("- REQ-1: a, see AC-7"),
      ["02-trz.md:8: It refers to AC-7, which 03-acceptance-criteria.md does not define."],
    ],
    [trz("- REQ-1: a\n- REQ-NF-1: b"), ["02-trz.md:9: REQ-NF-1 has no acceptance criterion."]],
    [plan(), ["04-test-plan.yaml:5: It lists no cases."]],
    [
      { ...trz("Prose."), ...criteria("- AC-1: a") },
      ["02-trz.md: It defines no REQ-n.", "03-acceptance-criteria.md:8: AC-1 names no requirement."],
    ],
  ])("names what is wrong (%#)", (files, expected) => {
    expect(analysisFaults(files)).toEqual(expected);
  });

  test("holds exactly when every link of the chain is there", () => {
    const numbers = fc.uniqueArray(fc.integer({ min: 1, max: 3 }), { minLength: 1 });
    const outcomes = new Set();
    fc.assert(
      fc.property(
        numbers,
        fc.array(numbers, { minLength: 1, maxLength: 2 }),
        numbers,
        (requirements, proofs, covered) => {
          const same = (a, b) => String([...new Set(a)].sort()) === String(b.toSorted());
          const whole =
            same(proofs.flat(), requirements) &&
            same(
              proofs.map((_, index) => index + 1),
              covered,
            );
          const files = {
            ...trz(requirements.map((n) => `- REQ-${n}: text`).join("\n")),
            ...criteria(
              proofs.map((some, index) => `- AC-${index + 1}: ${some.map((n) => `REQ-${n}`)}`).join("\n"),
            ),
            ...plan(...covered.map((n) => `{ id: T${n}, level: unit, covers: [AC-${n}] }`)),
          };
          outcomes.add(whole);
          expect(analysisFaults(files).length === 0).toBe(whole);
        },
      ),
      { numRuns: 200 },
    );
    expect(outcomes.size).toBe(2);
  });
});

describe("ADRs", () => {
  const [[NAME, ADR]] = Object.entries(valid.adr(ID));

  test.each([
    [{ [NAME]: ADR, "06-adr/README.md": "Index", "06-adr/flow.mmd": "graph" }, []],
    [{ [NAME]: ADR.replace("Context", "1. Контекст").replace("Decision", "DECISION outcome") }, []],
    [{}, ["undefined: There is no ADR."]],
    [{ "06-adr/first.md": ADR }, ["06-adr/first.md: It is misnamed."]],
    [{ [NAME]: ADR.replace("None.", "") }, [`${NAME}: Its Consequences section is missing or empty.`]],
    [valid.adr(ID, "verdict: back-to-analyst\n"), [`${NAME}:6: \`verdict\` is "back-to-analyst".`]],
  ])("are checked (%#)", (files, expected) => {
    expect(faults(checkAdrs(folder(files)).findings)).toEqual(expected);
  });

  test("an objection is heard", () => {
    expect(checkAdrs(folder(valid.adr(ID, "verdict: Back to analysis\n"))).objections).toMatchObject([
      { name: NAME },
    ]);
  });
});

test("the UI design must be there and valid", () => {
  expect(faults(checkUiDesign(folder({})))).toEqual(["07-ui-design.md: The file is missing."]);
  expect(faults(checkUiDesign(folder(valid.uiDesign(ID))))).toEqual([]);
});

test.each([
  ["verdict: Approved\n", "yes"],
  ["verdict: changes_requested\n", "no"],
  ["verdict: approved with nits\n", "invalid"],
  ["", "invalid"],
  ["verdict: approved\nsecurity: { severity: critical }\n", "invalid"],
  ["security: CRITICAL\n", "critical"],
  ["verdict: approved\nsecurity: none\n", "yes"],
])("a review with %j says %s", (keys, says) => {
  expect(readReview(folder(valid.review(ID, keys, "verdict: approved"))).says).toBe(says);
});

test.each([
  ["verdict: pass\nresults: { tc-1: PASS }\n", "yes", []],
  ["verdict: fail\n", "no", ["Its verdict is fail."]],
  ["verdict: pass\n", "invalid", ["It has no result for TC-1."]],
  ["verdict: pass\nresults: { TC-1: skipped }\n", "invalid", ['It says pass, but TC-1 is "skipped".']],
  [
    "verdict: pass\nresults: { TC-1: pass, extra: fail }\n",
    "invalid",
    ['It says pass, but extra is "fail".'],
  ],
])("a report with %j says %s", (keys, says, expected) => {
  const report = readTestReport(folder(valid.report(ID, keys)));
  expect([report.says, report.findings.filter(blocks).map((finding) => finding.says)]).toEqual([
    says,
    expected,
  ]);
});

test("whatever an agent writes, each reader answers with findings", () => {
  const all = { ...valid.analysis(ID), ...valid.adr(ID), ...valid.review(ID), ...valid.report(ID) };
  const junk = fc.oneof(
    fc.string(),
    fc.constantFrom("\n---\n", "*a", "&a [*a]", "\n- ", ": ", "{", "\n\t", "!!set ", "__proto__: ", "\0"),
  );
  fc.assert(
    fc.property(
      fc.constantFrom(...Object.keys(all)),
      fc.nat(130),
      fc.nat(20),
      junk,
      (name, at, cut, inserted) => {
        const damaged = folder({
          ...all,
          [name]: all[name].slice(0, at) + inserted + all[name].slice(at + cut),
        });
        for (const findings of [
          checkAnalysis(damaged),
          ...[checkAdrs, readReview, readTestReport].map((read) => read(damaged).findings),
        ]) {
          expect(findings).not.toEqual([]);
        }
      },
    ),
    { numRuns: 200 },
  );
});

test("a case has its result whichever of the two files spells its accent apart", () => {
  const [composed, apart] = ["TC-caf\u00E9", "TC-cafe\u0301"];
  const says = (planned, reported) =>
    readTestReport(
      folder({
        ...plan(`{ id: ${planned}, level: unit, covers: [AC-1] }`),
        ...valid.report(ID, `verdict: pass\nresults: { ${reported}: pass }\n`),
      }),
    ).says;
  expect([says(composed, apart), says(apart, composed)]).toEqual(["yes", "yes"]);
});

describe("near misses", () => {
  test.each([
    "- REQ 2: b",
    "- REQ2. b",
    "- req_2 - b",
    "- REQ #2: b",
    "- REQ - 2: b",
    "- REQ−2 b",
    "- REQ\u00A02: b",
    "- REQ 2 the export is sorted",
    "- **REQ 2** Sorted",
    "## REQ 2",
    "-\u00A0REQ-2: b",
    "##\u00A0REQ-2",
    "REQ: 2",
    "| Id |\n|-|\n| REQ 2 |",
  ])("%j is a requirement", (line) => {
    const requirements = trz(`- REQ-1: a\n\n${line}`);
    expect(analysisFaults(requirements)).toEqual([
      expect.stringMatching(/:\d+: REQ-2 has no acceptance criterion/),
    ]);
    expect(analysisFaults({ ...requirements, ...criteria("- AC-1 (REQ-1, REQ 2): a") })).toEqual([]);
  });

  test.each(["- AC 2 (REQ-1): b", "- AC2: b, for REQ-1", "- АС-2 (REQ-1): b", "- AC 2 proves REQ-1"])(
    "%j is a criterion",
    (line) => {
      const proofs = criteria(`- AC-1 (REQ-1): a\n${line}`);
      expect(analysisFaults(proofs)).toEqual(["03-acceptance-criteria.md:9: AC-2 has no test case."]);
      expect(analysisFaults({ ...proofs, ...plan("{ id: A, level: unit, covers: [AC-1, AC 2] }") })).toEqual(
        [],
      );
    },
  );

  test.each([
    "- RQE-2: b",
    "- REQS-2: b",
    "- Requirement 2: b",
    "- REQ-two: b",
    "- REQ (2): b",
    "- REQ/2: b",
    "- REQ No. 2: b",
    "- REQ-SECURITY-1: b",
    "### 2.1 REQ 2: b",
    "<table><tr><td>REQ-2</td></tr></table>",
  ])("%j is named", (line) => {
    expect(analysisFaults(trz(`- REQ-1: a\n\n${line}`))).toEqual([expect.stringMatching(/^02-trz.md:10: /)]);
  });

  test("prose that resembles an id is prose", () => {
    const prose = [
      "- AC 220 V mains, with AC3 audio",
      "- req 2 times at most, or 10 req/s",
      "- REQ 1 matters most",
      "- REF-1: a book\n- REF-2: a paper",
      "- TC-2: a case",
      "- Requirement 1: see above",
      "- AC-DC: either",
    ].join("\n");
    expect(
      analysisFaults({ ...trz(`- REQ-1: a\n${prose}`), ...criteria(`- AC-1 (REQ-1): a\n${prose}`) }),
    ).toEqual([]);
  });

  test.each([
    ["security:\u00A0critical", "critical"],
    ["securty: critical", "critical"],
    ["security: 🔴 Critcal", "critical"],
    ["security: критично", "critical"],
    ["security: no critical issues", "yes"],
    ["security: non-critical", "yes"],
    ["Verdict: changes-requested", "invalid"],
  ])("a review that approves and has %j says %s", (line, says) => {
    expect(readReview(folder(valid.review(ID, `${line}\nverdict: approved\n`))).says).toBe(says);
  });

  test("a failed case counts when no-break spaces indent it, or when its id is repeated in another case", () => {
    for (const line of ["\u00A0\u00A0TC-2: fail", "  tc-1: fail"]) {
      const report = valid.report(ID, `verdict: pass\nresults:\n${line}\n  TC-1: pass\n`);
      expect(readTestReport(folder(report)).says).toBe("invalid");
    }
  });

  test.each(["verdcit: back-to-analysis", "decision: back to analysis"])(
    "an ADR with %j does not consent",
    (line) => {
      expect(faults(checkAdrs(folder(valid.adr(ID, `${line}\n`))).findings)).toEqual([
        expect.stringMatching(/001-one-function.md:6: /),
      ]);
    },
  );

  test.each(["draft.", "Draft (WIP)", "черновик"])("the status %j is a draft", (status) => {
    expect(analysisFaults({ "01-brd.md": BRD.replace("ready", status) })).toEqual([
      `01-brd.md:4: \`status\` is "${status}".`,
    ]);
  });

  test("UTF-16 without its mark is refused by name", () => {
    expect(analysisFaults({ "01-brd.md": Buffer.from(BRD, "utf16le") })).toEqual([
      "01-brd.md: Cannot read it: it is not UTF-8 text (it holds NUL bytes).",
    ]);
  });
});
