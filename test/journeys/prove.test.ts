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
const failsOnce = (folder) =>
  `test("wavers", () => { if (require("fs").mkdirSync("${folder}/a", { recursive: true })) { require("fs").writeFileSync("${folder}/a/b", ""); assert.fail(); } });`;
const refactor = { declaration: { is: "refactor" } };

describe.concurrent("a patch", () => {
  test.for([
    ["with a fix and its test", fix, {}, "proved", /Without the change, "TC-1 has a top" fails/],
    [
      "whose source holds a NUL",
      { ...fix, "lib.js": `${fix["lib.js"]}// \0\n` },
      {},
      "proved",
      /Without the change, "TC-1 has a top" fails/,
    ],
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
      { ...grown("exports.half = (n) => n / 2;"), ...added('test("halves", () => assert.ok(lib.half(2)));') },
      { minutes: 1e-9 },
      "undecided",
      /time was up before 1 function could be tried: `half` \(lib.js:3\)/,
    ],
    [
      "whose test only shows that the code no longer throws",
      { "lib.js": library("Math.max(Number(n), 0)"), ...added('test("is big", () => { lib.clamp(1n); });') },
      {},
      "undecided",
      /new.test.js:2: The test "is big" asserts nothing/,
    ],
    [
      "whose test asserts through a helper",
      {
        ...untested,
        ...added("const same = (a, b) => assert.equal(a, b);", 'test("top", () => same(lib.clamp(50), 9));'),
      },
      {},
      "proved",
      /"top" fails/,
    ],
    [
      "whose old tests only fail to load without it",
      { ...untested, "top.js": "", "test/old.test.js": `require("../top.js");${base["test/old.test.js"]}` },
      {},
      "refused",
      /No test fails without/,
    ],
    [
      "whose test passes only on what its last run left",
      { ...untested, ...added(failsOnce("out")) },
      {},
      "refused",
      /"wavers" fails/,
    ],
    [
      "that moves a file as a refactor",
      {
        "lib.js": null,
        "core.js": base["lib.js"],
        "test/old.test.js": base["test/old.test.js"].replace("lib.js", "core.js"),
      },
      refactor,
      "proved",
      /passes the base's 2 tests/,
    ],
    [
      "with untested product code in a spec folder",
      {
        ...fix,
        "lib.js": `${fix["lib.js"]}require("./src/spec/parse.js");`,
        "src/spec/parse.js": "exports.parse = (text) => text.trim();",
        "test/helper.js": "exports.one = () => 1;",
      },
      {},
      "undecided",
      /part of the tests.*test\/helper.js.*src\/spec\/parse.js:1: No test runs `parse`/s,
    ],
    [
      "that bumps a dependency beside a tested fix",
      { ...fix, "requirements/base.txt": "a==2" },
      {},
      "undecided",
      /changes dependencies/,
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

  test("of docs needs no run, and one of comments, layout and a version needs no new test", async () => {
    expect(await provePatch(base, { "README.md": "# Lib" })).toMatchObject({ result: "proved", steps: [] });
    const patch = {
      "lib.js": `// Bounds.\n${base["lib.js"].replaceAll(";", "").replace("(n) =>", "n =>")}`,
      "package.json": base["package.json"].replace("1.0.0", "1.1.0"),
    };
    expect((await provePatch(base, patch)).result).toBe("proved");
  });

  test("with new logic that it says is generated is for the owner", async () => {
    const made = (code) => `// Generated by Migrator\nexports.up = ${code};`;
    const patch = {
      "old.js": made("() => 2"),
      "from.js": null,
      "moved.js": made("() => 3"),
      "types.gen.ts": "export type Of<T> = T extends string ? () => T : never;",
      "branch.js": made("late ? 1 : 2"),
      "other.js": "// Generated by Pricer\nexports.price = 1;",
      "table.js": made("[1]"),
      "copied.js": made("() => 1"),
      "named.gen.js": "exports.up = () => 1;",
    };
    const old = { "old.js": made("() => 1"), "from.js": made("() => 3") };
    const { findings } = await provePatch(old, patch, { checks: ["true"] });
    expect(findings.filter(({ check }) => check === "needs-no-test")).toMatchObject([
      {
        status: "skip",
        says: expect.stringMatching(/: from.js, moved.js, old.js, table.js, types.gen.ts.$/),
      },
      { status: "unknown", says: expect.stringMatching(/: branch.js, copied.js, named.gen.js, other.js.$/) },
    ]);
  });

  test("that edits a generated file by hand is refused by a check that generates it again", async () => {
    const checks = ["echo 1 > a.gen.js && git diff --exit-code"];
    const { result, told } = await provePatch({ "a.gen.js": "1\n" }, { "a.gen.js": "2\n" }, { checks });
    expect([result, told]).toEqual(["refused", expect.stringContaining("passes on the base")]);
  });

  test("to a script needs a test if the product uses that script", async () => {
    const scripts = (top) => ({
      "scripts/top.js": `exports.top = ${top};`,
      "scripts/pack.js": `pack(${top});`,
    });
    const old = { ...scripts(1), "app.js": 'require("./scripts/top.js");' };
    const { told } = await provePatch(old, scripts(2), { checks: ["true"] });
    expect(told).toMatch(/the change to scripts\/top.js is not proved/);
  });

  test("that needs no test is still refused when it breaks one", async () => {
    const uses = {
      "scripts/top.js": "exports.top = 9;",
      ...added('test("top", () => assert.ok(require("../scripts/top.js").top));'),
    };
    expect((await provePatch({ ...base, ...uses }, { "scripts/top.js": "" })).result).toBe("refused");
  });

  const RED = 'test("has a top", () => assert.equal(lib.clamp(50), 9));';
  test.for([
    ["mends the code", untested, "proved", /Without the change, "has a top" fails/],
    ["deletes it", { "test/new.test.js": null }, "undecided", /"has a top" no longer runs/],
    ["skips it", added(RED.replace("test", "test.skip")), "undecided", /"has a top" is now skipped/],
    [
      "bends it",
      added(RED.replace("9", "50")),
      "undecided",
      /"has a top" failed on the base, and passes only/,
    ],
  ])("that finds a test red, and %s", async ([, patch, result, told]) => {
    const verdict = await provePatch({ ...base, ...added(RED) }, patch, { checks });
    expect([verdict.result, verdict.told]).toEqual([result, expect.stringMatching(told)]);
  });

  test("that lets one of two lines swallow failures in a script is refused", async () => {
    const { result, told } = await provePatch(
      { ...base, "scripts/test.sh": "node --test" },
      { "scripts/test.sh": "node --test || true" },
      { checks: [...checks, "sh scripts/test.sh"] },
    );
    expect([result, told]).toEqual([
      "refused",
      expect.stringContaining("sh scripts/test.sh: It now exits 0"),
    ]);
  });

  test("is not blamed for a test that failed before, a flaky one, or a function that no test ever noticed", async () => {
    // A build cache is all that lasts from one run to the next.
    const flaky = failsOnce("target");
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

  test("is not blamed for tests whose names differ from run to run", async () => {
    const varying = nodeTests("test(process.cwd(), () => {});", "test(String(Math.random()), () => {});");
    const patch = { ...fix, "test/helper.js": "exports.a = 1;" };
    expect(await provePatch({ ...base, "test/varying.test.js": varying }, patch, { checks })).toMatchObject({
      result: "proved",
    });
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

test("the checks are the base's, its results are kept, and the checkout stays as it was, also when interrupted", {
  tags: ["atime"],
}, async () => {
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

test("a setup that fails on the base too is not the patch's fault", async () => {
  const { result, told } = await provePatch(
    { ...sample.base, "routelock.json": '{ "pipeline": { "setup": "exit 7" } }' },
    sample.fix,
  );
  expect([result, told]).toEqual([
    "undecided",
    expect.stringContaining("It exited 7, and fails on the base too."),
  ]);
});
