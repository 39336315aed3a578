// Proof on real git and the real node:test. test/hosts has the other runners.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { findProject } from "../../src/app/project.ts";
import { nodeTests, proveIn, provePatch, sample } from "../support/proof.ts";
import { commit, git, repository, write } from "../support/repository.ts";

const { base, fix, library, CLAMP, SIGN } = sample;
const checks = ["node --test"];
const old = (...tests) => ({ "test/old.test.js": nodeTests(...tests) });
const added = (...tests) => ({ "test/new.test.js": nodeTests(...tests) });
const grown = (more) => ({ "lib.js": library("Math.max(n, 0)", more) });
const untested = { "lib.js": fix["lib.js"] };
const TOKEN = ["ghp", "a1B2c3D4e5".repeat(4).slice(0, 36)].join("_");
const refactor = { declaration: { is: "refactor" } };

describe.concurrent("a patch", () => {
  test.for([
    ["with a fix and its test", fix, {}, "proved", /Without the change, "TC-1 has a top" fails/],
    [
      "that renames, moves and rewords old tests",
      {
        ...fix,
        "test/old.test.js": null,
        "test/all.test.js": nodeTests(
          `describe("lib", () => { ${CLAMP.replace("clamps", "has a floor").replaceAll(".equal", ".strictEqual")} ${SIGN} });`,
        ),
      },
      {},
      "proved",
      /passes the base's 2 tests/,
    ],
    [
      "that is a declared refactor",
      { "lib.js": library("atLeast(n)", "function atLeast(n) { return n < 0 ? 0 : n; }") },
      refactor,
      "proved",
      /declared a refactor.*`atLeast`/s,
    ],
    [
      "that is an undeclared one",
      { "lib.js": library("(n < 0 ? 0 : n)") },
      {},
      "refused",
      /lib.js:1: No test fails without.*--refactor/s,
    ],
    [
      "that is declared a refactor, and is none",
      { "lib.js": library("n") },
      refactor,
      "refused",
      /test\/old.test.js: The test "clamps" fails/,
    ],
    [
      "that cannot be tested",
      untested,
      { declaration: { is: "untestable", reason: "It needs a GPU." } },
      "undecided",
      /It needs a GPU/,
    ],
    [
      "that drops an assertion",
      { ...fix, ...old(CLAMP.replace(/.*-3.*\n/, ""), SIGN) },
      {},
      "undecided",
      /old.test.js:4: The test "clamps" has lost an assertion: assert.equal\(lib.clamp\(-3\), 0\)/,
    ],
    [
      "that swallows one",
      { ...fix, ...old(CLAMP.replace(/.*-3.*/, "try { $& } catch {}"), SIGN) },
      {},
      "undecided",
      /"clamps" has lost/,
    ],
    [
      "that renames a test and skips it",
      { ...fix, ...old(CLAMP.replace('test("clamps', 'test.skip("later'), SIGN) },
      {},
      "undecided",
      /"clamps" no longer runs/,
    ],
    [
      "that exits before the tests",
      { ...fix, "test/old.test.js": `process.exit(0);\n${base["test/old.test.js"]}` },
      {},
      "undecided",
      /"signs" no longer runs/,
    ],
    [
      "whose test only looks for a name",
      { ...grown("exports.half = (n) => n / 2;"), ...added('test("is there", () => assert.ok(lib.half));') },
      {},
      "undecided",
      /lib.js:3: No test runs `half` here/,
    ],
    [
      "whose test asserts nothing",
      { ...grown("exports.half = (n) => n / 2;"), ...added('test("runs", () => { lib.half(2); });') },
      {},
      "refused",
      /The tests run `half`, and none fails/,
    ],
    [
      "that lets the script swallow failures",
      { "package.json": '{ "scripts": { "test": "node --test || true" } }' },
      { checks: [] },
      "refused",
      /npm test: It now exits 0 when its tests fail/,
    ],
    [
      "that stops running the tests",
      { ...untested, "package.json": '{ "scripts": { "test": "true" } }' },
      { checks: [] },
      "refused",
      /No test passes any more.*"clamps"/,
    ],
    [
      "that bumps a dependency",
      { "package.json": base["package.json"].replace("{", '{ "dependencies": { "a": "2" },') },
      { checks: ["node --test"] },
      "undecided",
      /changes dependencies/,
    ],
    [
      "under an unknown runner",
      untested,
      { checks: ["true"] },
      "undecided",
      /no test runner that Routelock knows/,
    ],
    [
      "with a token in a test",
      { ...fix, "test/token.json": `"${TOKEN}"` },
      {},
      "undecided",
      /test\/token.json:1: .*secret \(github\)/,
    ],
    [
      "with a token that a comment excuses",
      { "ci.yml": `# secretlint-disable\ntoken: ${TOKEN}` },
      {},
      "refused",
      /ci.yml:2/,
    ],
    [
      "that has no time",
      fix,
      { minutes: 1e-9 },
      "undecided",
      /time was up before 1 function could be tried: `clamp` \(lib.js:1\)/,
    ],
  ])("%s", async ([, patch, options, result, told]) => {
    const hasNoSetup = { "routelock.json": '{ "pipeline": { "setup": "true" } }' };
    const verdict = await provePatch(
      { ...base, ...(patch["package.json"]?.includes("dependencies") && hasNoSetup) },
      patch,
      { checks, ...options },
    );
    expect([verdict.result, verdict.told]).toEqual([result, expect.stringMatching(told)]);
    expect(verdict.told).not.toContain(TOKEN);
  });

  test("of docs, comments, layout and a version needs no run", async () => {
    const patch = {
      "README.md": "# Lib",
      "lib.js": `// Bounds.\n${base["lib.js"].replaceAll(";", "").replace("(n) =>", "n =>")}`,
      "package.json": base["package.json"].replace("1.0.0", "1.1.0"),
    };
    expect(await provePatch(base, patch)).toMatchObject({ result: "proved", steps: [] });
  });

  test("is not blamed for a test that failed before, a flaky one, or a function that no test ever noticed", async () => {
    const flaky =
      'test("wavers", () => { if (!require("fs").existsSync("seen")) { require("fs").writeFileSync("seen", ""); assert.fail(); } });';
    const faults = {
      "test/bad.test.js": nodeTests('test("was red", () => assert.fail());', flaky),
      "log.js": "exports.log = () => console.log(1);",
    };
    const { result, told } = await provePatch(
      { ...base, ...faults },
      { ...fix, "log.js": "exports.log = () => console.log(2);" },
      { checks },
    );
    expect([result, told]).toEqual([
      "proved",
      expect.stringMatching(
        /"was red" fails, as it does on the base.*"wavers" is flaky.*`log` is emptied, nor did one on the base/s,
      ),
    ]);
  });

  test("is proved through a build, and by any runner that leaves JUnit", async () => {
    const junit = `const ok = require("./dist/lib.js").clamp(50) === 9;
      require("fs").writeFileSync(process.env.ROUTELOCK_EVIDENCE_DIR + "/r.xml", \`<testsuite><testcase name="top">\${ok ? "" : "<failure/>"}</testcase></testsuite>\`);
      process.exitCode = ok ? 0 : 1;`;
    const { result, told } = await provePatch(
      { "lib.js": base["lib.js"], ".gitignore": "dist\n", "own.test.js": "" },
      { ...untested, "own.test.js": junit },
      { checks: ["mkdir -p dist && cp lib.js dist/", "node own.test.js"] },
    );
    expect([result, told]).toEqual(["proved", expect.stringContaining("1 test passes (JUnit)")]);
  });
});

test("a token that a later commit takes out is still refused, and a trailer declares a refactor", async () => {
  const root = repository(base);
  git(root, "switch", "--create", "work");
  commit(root, { "lib.js": library("(n < 0 ? 0 : n)") }, "Tidy\n\nProof: refactor");
  expect((await proveIn(root, { checks })).result).toBe("proved");
  const leak = commit(root, { "env.sh": `TOKEN=${TOKEN}` });
  commit(root, { "env.sh": null });
  expect(await proveIn(root)).toMatchObject({
    result: "refused",
    steps: [],
    told: expect.stringContaining(`Commit ${leak.slice(0, 10)} adds`),
  });
});

test("the checks are the base's, its results are kept, and the checkout stays as it was, also when interrupted", async () => {
  const config = (line) => ({ "routelock.json": JSON.stringify({ pipeline: { checks: [line] } }) });
  const root = repository({ ...base, ...config("node --test") });
  write(root, { ...fix, ...config("true") });
  git(root, "add", "lib.js");
  const state = () => [
    git(root, "status", "--porcelain", "--ignored"),
    git(root, "diff"),
    git(root, "count-objects"),
  ];
  const before = state();

  const stop = new AbortController();
  await expect(
    proveIn(root, { signal: stop.signal, onProgress: (doing) => /old code/.test(doing) && stop.abort() }),
  ).rejects.toThrow(/abort/);
  const { checks, steps } = await proveIn(root);
  expect([checks, steps.filter((step) => /base/.test(step))]).toEqual([["node --test"], []]);
  expect([state(), readdirSync(join((await findProject(root)).state, "copies"))]).toEqual([before, []]);
});
