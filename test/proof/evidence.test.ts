import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { blocks, headlineOf } from "../../src/core/verdict.ts";
import { hiddenCommand } from "../../src/proof/evidence/exit.ts";
import { judgeFiles } from "../../src/proof/evidence/files.ts";
import { fromRoot } from "../../src/proof/evidence/folders.ts";
import { compareMeasures, readMeasures } from "../../src/proof/evidence/measures.ts";
import { readSarif } from "../../src/proof/evidence/sarif.ts";
import { judgeScans } from "../../src/proof/evidence/scans.ts";
import { result, sarif } from "../support/evidence.ts";

const IN_PROJECT = { tree: "/project", mask: (text) => text };
const alertsIn = (text) => readSarif(text, IN_PROJECT).value.alerts;
const fixture = (tool) => readFileSync(join(import.meta.dirname, `../fixtures/sarif/${tool}.sarif`), "utf8");

describe("reading SARIF", () => {
  test.each(
    Object.entries({
      "ast-grep": ["src/calc.js:2 no-eval error"],
      axe: ["http://127.0.0.1/:button button-name error", "http://127.0.0.1/:img image-alt error"],
      bandit: ["src/tasks.py:2 B404 note", "src/tasks.py:6 B602 error"],
      biome: ["src/loose.js:2 lint/suspicious/noDebugger error"],
      eslint: [
        "src/page.js:2 no-unsanitized/property error",
        "src/page.js:11 no-unused-vars warning",
        "src/page.js:7 no-eval error suppressed",
      ],
      oxlint: ["src/calc.js:2 eslint(no-eval) error", "src/calc.js:11 eslint(no-debugger) warning"],
      ruff: ["src/tasks.py:1 F401 error", "src/tasks.py:6 S602 error"],
      zizmor: ["greet.yml:7 zizmor/template-injection error"],
    }),
  )("as %s wrote it", (tool, expected) => {
    const read = alertsIn(fixture(tool)).map(
      ({ file, line, name, rule, level, isSuppressed }) =>
        `${file}:${line ?? name} ${rule} ${level}${isSuppressed ? " suppressed" : ""}`,
    );
    expect(read).toEqual(expected);
  });

  const rules = [
    { id: "plain" },
    { id: "grave", defaultConfiguration: { level: "error" }, messageStrings: { m: { text: "Not {0}." } } },
    { id: "hole", properties: { "security-severity": "9.8" } },
  ];
  const run = {
    tool: { driver: { name: "T", rules }, extensions: [{ name: "plugin", rules: rules.toReversed() }] },
  };
  test.each([
    [{ ruleId: "plain" }, { level: "warning", isCritical: false, file: "" }],
    [{ ruleId: "grave" }, { level: "error" }],
    [{ ruleId: "grave/part" }, { level: "error" }],
    [{ ruleId: "grave", level: "note" }, { level: "note" }],
    [
      { ruleIndex: 1, message: { id: "m", arguments: ["this"] } },
      { rule: "grave", message: "Not this." },
    ],
    [{ rule: { index: 0, toolComponent: { index: 0 } } }, { rule: "hole", isCritical: true }],
    [{ rule: { index: 0, toolComponent: { name: "plugin" } } }, { isCritical: true }],
    [{ ruleId: "hole", properties: { "security-severity": 8.9 } }, { isCritical: false }],
    [{ suppressions: [] }, { isSuppressed: false }],
    [{ suppressions: [{ kind: "external" }] }, { isSuppressed: true }],
    [{ suppressions: [{ kind: "inSource", status: "rejected" }] }, { isSuppressed: false }],
    [
      result("r", "file:///project/a%20b/100%.js", 3),
      { file: expect.stringMatching(/^a.*b\/100%\.js$/), line: 3 },
    ],
    [result("r", "./a%20b.js", 3), { file: "a b.js" }],
  ])("%j", (given, expected) => {
    expect(alertsIn(sarif([given], run))).toMatchObject([expected]);
  });

  test("a run's own settings, folders and list of files count", () => {
    const more = {
      ...run,
      invocations: [
        { ruleConfigurationOverrides: [{ descriptor: { index: 0 }, configuration: { level: "error" } }] },
      ],
      originalUriBaseIds: { SRC: { uri: "src/", uriBaseId: "WEB" }, WEB: { uri: "file:///project/web/" } },
      artifacts: [{ location: { uri: "a.js", uriBaseId: "SRC" } }],
    };
    const found = { ruleId: "plain", locations: [{ physicalLocation: { artifactLocation: { index: 0 } } }] };
    const others = [{ kind: "pass" }, { baselineState: "absent" }];
    expect(alertsIn(sarif([found, ...others], more))).toMatchObject([
      { level: "error", file: "web/src/a.js" },
    ]);
  });

  test.each([
    [" \n", "it is empty"],
    [sarif([]).slice(0, -4), "cut short"],
    ['{ "version": "1.0.0", "runs": [] }', "it is not SARIF 2.1.0 (version"],
    ['{ "version": "2.1.0", "runs": [] }', "no run"],
    [sarif(null), "did not finish"],
    [sarif([], { invocations: [{ executionSuccessful: false }] }), "did not finish"],
    [sarif([{ level: "fatal" }]), "runs.0.results.0.level"],
    [sarif(Array(50_001).fill({})), "more than 50000"],
  ])("names why it cannot: %#", (text, why) => {
    expect(readSarif(text, IN_PROJECT)).toEqual({ is: "unreadable", why: expect.stringContaining(why) });
  });

  test("no value at any place of a real report makes it throw", () => {
    const places = (value, path = []) => [
      path,
      ...Object.entries(typeof value === "object" && value ? value : {}).flatMap(([key, inner]) =>
        places(inner, [...path, key]),
      ),
    ];
    const reports = ["eslint", "bandit", "zizmor"].map(fixture);
    fc.assert(
      fc.property(
        fc.constantFrom(...reports),
        fc.nat(),
        fc.jsonValue({ maxDepth: 1 }),
        (text, nth, value) => {
          const log = JSON.parse(text);
          const all = places(log).slice(1);
          const path = all[nth % all.length];
          path.slice(0, -1).reduce((inner, key) => inner[key], log)[path.at(-1)] = value;
          expect(["present", "unreadable"]).toContain(readSarif(JSON.stringify(log), IN_PROJECT).is);
        },
      ),
      { numRuns: 400 },
    );
  });
});

/** A scanner that objects to each `eval`, and `describe` adds to its result. */
function scan(files, describe = () => ({})) {
  const results = Object.entries(files).flatMap(([path, text]) =>
    text
      .split("\n")
      .flatMap((line, at) =>
        /eval\(/.test(line) ? result("no-eval", path, at + 1, describe(line, at)) : [],
      ),
  );
  return [{ from: 0, file: "scan.sarif", is: "scan", scan: readSarif(sarif(results), IN_PROJECT).value }];
}

function judged(before, after, sides, checks = []) {
  const files = Object.keys({ ...before, ...after })
    .filter((path) => before[path] !== after[path])
    .map((path) => ({
      path,
      kinds: [path.endsWith(".md") ? "prose" : "code"],
      before: before[path] && { text: before[path] },
      after: after[path] && { text: after[path] },
    }));
  const placed = fromRoot(sides, { tracked: Object.keys(after), files, checks });
  return [...judgeScans(files, placed), ...judgeFiles(placed)];
}

const held = (before, after, describe) =>
  judged(before, after, { base: scan(before, describe), head: scan(after, describe) })
    .filter(blocks)
    .map(({ status, subject }) => `${status} ${subject}`);

describe("what a patch made worse", () => {
  const OLD = { "a.js": "one\neval(x)\ntwo\nthree\nfour" };
  test.each([
    ["moved down", { "a.js": `new\n${OLD["a.js"]}` }, []],
    ["moved past others", { "a.js": "one\ntwo\nthree\nfour\neval(x)" }, []],
    ["indented", { "a.js": "one\n  eval(x)\ntwo\nthree\nfour" }, []],
    ["edited", { "a.js": "one\neval(y);\ntwo\nthree\nfour" }, []],
    ["in a renamed file", { "b.js": OLD["a.js"] }, []],
    ["mended", { "a.js": "one\ntwo\nthree\nfour" }, []],
    ["joined by its like", { "a.js": `${OLD["a.js"]}\neval(x)` }, ["block a.js:6"]],
    ["copied to another file", { ...OLD, "b.js": "eval(x)" }, ["block b.js:1"]],
    ["mended, with another elsewhere", { "a.js": "one\ntwo\nthree\neval(y)\nfour" }, ["block a.js:4"]],
  ])("an old finding, %s", (_title, after, expected) => {
    expect(held(OLD, after)).toEqual(expected);
  });

  test("however clean lines come and go, exactly the added findings are new", () => {
    const line = fc.tuple(fc.boolean(), fc.constantFrom("kept", "kept", "added", "removed"));
    fc.assert(
      fc.property(fc.array(line, { maxLength: 14 }), (plan) => {
        const lines = plan
          .map(([isFaulty, fate], at) => ({
            fate,
            text: isFaulty && fate !== "removed" ? `eval(${at})` : `f(${at})`,
          }))
          .concat({ fate: "kept", text: "end" });
        const side = (gone) => lines.filter(({ fate }) => fate !== gone);
        const [before, after] = ["added", "removed"].map((gone) => ({
          "a.js": side(gone)
            .map(({ text }) => text)
            .join("\n"),
        }));
        const added = side("removed").flatMap(({ fate, text }, at) =>
          fate === "added" && text.startsWith("eval") ? `block a.js:${at + 1}` : [],
        );
        expect(held(before, after)).toEqual(added);
      }),
    );
  });

  test("fingerprints decide where there are any", () => {
    const byArgument = (line) => ({ partialFingerprints: { "hash/v1": /\((\w)/.exec(line)[1] } });
    expect(held(OLD, { "b.js": "return eval(x, 1)" }, byArgument)).toEqual([]);
    expect(held(OLD, { "a.js": "one\neval(y)\ntwo\nthree\nfour" }, byArgument)).toEqual(["block a.js:2"]);
    const placeholder = () => ({ fingerprints: { id: "requires login" } });
    expect(held(OLD, { "b.js": "eval(y)" }, placeholder)).toEqual(["block b.js:1"]);
  });

  test("a whole fingerprint counts before a partial one", () => {
    const both = (line) => ({ fingerprints: { id: "1" }, partialFingerprints: { text: line } });
    expect(held(OLD, { "a.js": "eval(y)" }, both)).toEqual([]);
  });

  test("an old finding that was mended from another line does not pay for one on a new line", () => {
    const [before, after] = [OLD, { "a.js": "safe\neval(x)\ntwo\nthree\neval(y)\nfour" }];
    const sides = {
      base: scan(before),
      head: scan(after, (_line, at) => (at === 1 ? { kind: "pass" } : {})),
    };
    expect(judged(before, after, sides)).toMatchObject([{ status: "block", subject: "a.js:5" }]);
  });

  test.each([
    [{ level: "warning" }, {}, OLD, "unknown scan"],
    [{ suppressions: [{}] }, {}, OLD, "unknown scan"],
    [{ level: "warning" }, {}, { "a.js": "one\neval(y)\ntwo" }, "block scan"],
    [{}, { properties: { "security-severity": 9.8 } }, OLD, "block security-scan"],
    [
      { message: { text: "CVE-2020-1" } },
      { message: { text: "CVE-2019-7" } },
      { "a.js": "one\neval(y)" },
      "block scan",
    ],
  ])("an old finding that becomes graver, or another, counts: %j to %j", (was, is, after, expected) => {
    const findings = judged(OLD, after, { base: scan(OLD, () => was), head: scan(after, () => is) });
    expect(findings.map(({ status, check }) => `${status} ${check}`)).toEqual([expected]);
  });

  test("a file that the scanner could not parse is an error", () => {
    const toolExecutionNotifications = [result(undefined, "a.js", 2, { message: { text: "Parsing error" } })];
    expect(alertsIn(sarif([], { invocations: [{ toolExecutionNotifications }] }))).toMatchObject([
      { level: "error", file: "a.js", message: "Parsing error" },
    ]);
  });

  test("a message may name a line", () => {
    const naming = (_line, at) => ({ message: { text: `See line ${at}.` } });
    expect(held(OLD, { "a.js": "new\none\neval(y)\ntwo\nthree\nfour" }, naming)).toEqual([]);
  });

  test("on a page, a finding is known by its element, whatever the server's port", () => {
    const page = (port, ...elements) => {
      const results = elements.map(([name, text]) => ({
        ...result("image-alt"),
        locations: [
          {
            physicalLocation: {
              artifactLocation: { uri: `http://localhost:${port}/` },
              region: { startLine: 1, snippet: { text } },
            },
            logicalLocations: [{ fullyQualifiedName: name }],
          },
        ],
      }));
      return [{ from: 0, file: "axe.sarif", is: "scan", scan: readSarif(sarif(results), IN_PROJECT).value }];
    };
    const base = page(1, ["img", "<img src=a>"]);
    const told = (...elements) =>
      judged({}, {}, { base, head: page(2, ...elements) })
        .filter(blocks)
        .map(headlineOf);
    expect(told(["img", "<img src=a class=b>"])).toEqual([]);
    expect(told(["img[src=b]", "<img src=b>"], ["img[src=a]", "<img src=a>"])).toEqual([
      "http://localhost/: A new error of ESLint image-alt at img[src=b]: image-alt is broken.",
    ]);
    expect(told(["#other", "<img src=b>"])).toHaveLength(1);
  });

  test("a warning holds nothing up, unless it is critical", () => {
    const added = { ...OLD, "b.js": "eval(y)" };
    expect(held(OLD, added, () => ({ level: "warning" }))).toEqual([]);
    const critical = () => ({ level: "warning", properties: { "security-severity": "9.0" } });
    expect(held(OLD, added, critical)).toEqual(["block b.js:1"]);
  });

  test("a suppression that the patch adds is for the owner, once, and an old one is not", () => {
    const reported = (line) => ({
      suppressions: line.includes("eslint-disable") ? [{ kind: "inSource" }] : [],
    });
    const quiet = { "a.js": "one\neval(x) // eslint-disable-line\ntwo\nthree\nfour" };
    expect(held(OLD, quiet, reported)).toEqual(["unknown a.js:2"]);
    expect(held(quiet, { "a.js": `new\n${quiet["a.js"]}` }, reported)).toEqual([]);
    expect(held(quiet, OLD, reported)).toEqual(["block a.js:2"]);
  });

  test("so is a comment or a setting that keeps a finding out of the report", () => {
    const commented = { "a.js": "run(x) // eslint-disable-line" };
    expect(held({ "a.js": "f()" }, commented)).toEqual(["unknown a.js:1"]);
    expect(held({}, { "web/eslint.config.js": "[]" })).toEqual(["unknown web/eslint.config.js"]);
    expect(held(commented, { "b.js": commented["a.js"] })).toEqual([]);
    expect(held(commented, { "a.js": "run(y) // eslint-disable-line" })).toEqual([]);
    expect(held(commented, { "b.js": "run(y) // eslint-disable-line" })).toEqual(["unknown b.js:1"]);
    const harmless = {
      "a.py": "import os # noqa",
      "a.md": "Add // eslint-disable",
      "c.js": 'f("eslint-disable")',
    };
    expect(held({}, harmless)).toEqual([]);
  });

  test.each([
    ["Ruff", "pyproject.toml", "[tool.ruff]\n", '[tool.ruff.lint]\nignore = ["S602"]', 1],
    ["Ruff", "pyproject.toml", '[project]\nname = "a"', '[project]\nname = "b"', 0],
    ["flake8", "setup.cfg", "[flake8]\nignore = E1", "[flake8]\nignore = E1,E2", 1],
    ["clippy", "Cargo.toml", "\n", '[lints.clippy]\nall = "allow"', 1],
    ["ESLint", "package.json", "{}", '{ "eslintIgnore": ["a.js"] }', 1],
    [
      "ESLint",
      "package.json",
      '{"scripts":{"a":"eslint -f sarif ."}}',
      '{"scripts":{"a":"eslint -f sarif b"}}',
      1,
    ],
    [
      "ESLint",
      "package.json",
      "{}",
      '{ "devDependencies": { "eslint": "9" }, "scripts": { "a": "eslint" } }',
      0,
    ],
  ])("so are the settings of %s in a shared %s: from %j to %j", (name, path, before, after, count) => {
    const [report] = scan({});
    const reports = [{ ...report, scan: { tools: [name], alerts: [] } }];
    const findings = judged({ [path]: before }, { [path]: after }, { base: reports, head: reports });
    expect(findings.filter(blocks)).toMatchObject(Array(count).fill({ status: "unknown", subject: path }));
  });

  test.each([
    ["one\ntwo\nthree\neval(y)\nfour", ["web/a.js:4"]],
    [`new\n${OLD["a.js"]}`, []],
  ])("a scanner's paths may be from a subfolder, whose files have namesakes: %j", (text, expected) => {
    const others = { "a.js": "", "api/a.js": "" };
    const sides = { base: scan(OLD), head: scan({ "a.js": text }) };
    const findings = judged({ ...others, "web/a.js": OLD["a.js"] }, { ...others, "web/a.js": text }, sides);
    expect(findings.filter(blocks).map(({ subject }) => subject)).toEqual(expected);
  });

  test.each([
    ["cd ./packages/website && lint", { status: "block", subject: "packages/website/a.js:1" }],
    ["(cd packages/api && make) && lint", { status: "unknown" }],
    ["npm run lint -w @shop/website", { status: "block", subject: "packages/website/a.js:1" }],
    [
      "make lint",
      { status: "unknown", says: expect.stringMatching(/fit both packages.api. and packages.website/) },
    ],
  ])("where the patch changes two namesakes, the folder is that which %j names", (line, expected) => {
    const [before, after] = ["f(x)", "eval(x)"].map((text) => ({
      "packages/api/a.js": `// ${text}`,
      "packages/website/a.js": text,
    }));
    const sides = { base: scan({}), head: scan({ "a.js": "eval(x)" }) };
    expect(judged(before, after, sides, [line]).filter(blocks)).toMatchObject([expected]);
  });

  test.each([
    ["cd web && npm run build && eslint -f sarif", undefined],
    ["eslint -f sarif -o r; code=$?; cp r $OUT; exit $code", undefined],
    ["eslint -f sarif $(git ls-files '*.js')", undefined],
    ["eslint -f sarif $(git ls-files) && out=$(tsc)", "tsc"],
    ["eslint -f sarif && tsc", "tsc"],
    ["eslint -f sarif && ruff --output-format sarif", "ruff --output-format sarif"],
    ["tsc || code=1; eslint -f sarif || code=1; exit $code", "tsc"],
    ["npm run lint", "tsc"],
  ])("the exit code of `%s` may hide %s", (line, expected) => {
    const named = (name) => ({ lint: "sh lint.sh" })[name];
    const file = (path) => ({ "lint.sh": "set -e\neslint -f sarif\ntsc" })[path];
    expect(hiddenCommand(scan(OLD), line, { named, file })).toBe(expected);
  });

  test("with no report from the base, only the errors on the patch's lines are its author's", () => {
    const after = { ...OLD, "b.js": "eval(y)" };
    expect(judged(OLD, after, { base: [], head: scan(after) })).toMatchObject([
      { status: "block", subject: "b.js:1" },
      { status: "unknown", detail: expect.stringContaining("a.js:2") },
    ]);
  });
});

describe("measures", () => {
  test.each([
    [100, 110, false],
    [0.3, 0.33, false],
    [100, 110.01, true],
    [100, 20, false],
    [0, 0, false],
    [0, 1, true],
    [-10, -5, true],
  ])("from %d to %d", (before, after, isWorse) => {
    const [old, now] = [before, after].map((value) => [{ name: "n", unit: "", value }]);
    expect(compareMeasures("f", { base: [old], head: [now] }, 10)).toMatchObject([
      { before, after, isWorse },
    ]);
  });

  test.each([
    ["[]", "it holds none"],
    ['[{ "name": "a", "unit": "s", "value": "1" }]', "0.value"],
    ['[{ "name": "a", "unit": "s", "value": 1e999 }]', "0.value"],
    [JSON.stringify([1, 2].map((value) => ({ name: "a", unit: "s", value }))), "the same name"],
  ])("%s is refused", (text, why) => {
    expect(readMeasures(text).why).toContain(why);
  });
});
