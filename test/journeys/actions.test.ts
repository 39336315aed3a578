import { join } from "node:path";
import { expect, test } from "vitest";
import { annotations, summary } from "../../src/cli/actions.ts";
import { findingsOf } from "../../src/core/verdict.ts";
import { parseMarkdown } from "../../src/markdown/document.ts";
import { routelock } from "../support/cli.ts";
import { nodeTests, sample } from "../support/proof.ts";
import { commit, git, newFolder, read, repository, write } from "../support/repository.ts";

async function inJob(patch, flags = [], variables = {}) {
  const [root, folder] = [repository(sample.base), newFolder()];
  write(root, patch);
  write(folder, { summary: "An earlier command's." });
  const env = { GITHUB_ACTIONS: "true", GITHUB_STEP_SUMMARY: join(folder, "summary"), ...variables };
  return {
    ...(await routelock(join(root, "test"), ["prove", ...flags], env)),
    summary: read(folder, "summary"),
  };
}

/** The lines that a runner would act on. */
const commandsIn = (text) => text.split(/\r\n?|\n/).filter((line) => /^\s*::|##\[/.test(line));

const UNTESTED = { "lib.js": sample.fix["lib.js"], "test/old.test.js": nodeTests(sample.CLAMP) };
const NOISY = {
  "test/new.test.js": nodeTests(
    'test("50%0A ##[group]a", () => { throw new Error("\\n::notice::one\\r::notice::two ##[warning]three"); });',
  ),
};

test("findings become annotations at their file and line, and a summary", async () => {
  const { exit, out, err, summary } = await inJob(UNTESTED);
  expect([exit, commandsIn(err)]).toEqual([1, []]);
  expect(commandsIn(out)).toEqual([
    expect.stringMatching(
      /^::warning file=test\/old\.test\.js,line=6,title=Routelock%3A tests-kept::.*signs/,
    ),
    expect.stringMatching(/^::error file=lib\.js,line=1,title=Routelock%3A fails-without::.*\.%0AAdd a test/),
  ]);
  expect(summary).toMatch(
    /^An earlier command's\.\n### Routelock · Not proved.*\n✗ lib\.js:1: No test fails/s,
  );
});

test("a proved patch has a summary and no annotation, and outside a job there is neither", async () => {
  const proved = await inJob(sample.fix);
  expect([proved.exit, commandsIn(proved.out)]).toEqual([0, []]);
  expect(proved.summary).toMatch(/### Routelock · Proved\..*✓ Without the change/s);

  const outside = await inJob(UNTESTED, [], { GITHUB_ACTIONS: undefined });
  expect([commandsIn(outside.out), outside.summary]).toEqual([[], "An earlier command's."]);
});

test("a test's name and output issue no command, and --json stays one document with the same text", async () => {
  const ours = [expect.stringMatching(/^::error file=test\/new\.test\.js,.*50%250A ## \[group\]a/)];
  const text = await inJob(NOISY);
  expect(commandsIn(text.out + text.err)).toEqual(ours);

  const { out, err } = await inJob(NOISY, ["--json"]);
  expect([commandsIn(out), commandsIn(err)]).toEqual([[], ours]);
  expect(JSON.stringify(JSON.parse(out).findings)).toContain("50%0A ##[group]a");
});

test("nor does a line break in a name", async () => {
  const failing = nodeTests('test("a\\n::notice::b", () => assert.fail());');
  const { out } = await inJob({ "test/new.test.js": failing });
  expect(commandsIn(out)).toEqual([expect.stringMatching(/^::error file=test\/new\.test\.js/)]);
});

test("a job that fetched no base is told so, and proves nothing", async () => {
  const [origin, root] = [repository(sample.base), newFolder()];
  git(origin, "switch", "--quiet", "--create", "work");
  commit(origin, UNTESTED);
  git(root, "init", "--quiet");
  git(root, "fetch", "--quiet", "--depth=1", `file://${origin}`, "work");
  git(root, "switch", "--quiet", "--detach", "FETCH_HEAD");
  for (const GITHUB_BASE_REF of ["main", ""])
    expect(await routelock(root, ["prove"], { GITHUB_BASE_REF })).toMatchObject({
      exit: 2,
      err: expect.stringContaining("fetch-depth: 0"),
    });
});

test("a summary that cannot be written changes no verdict", async () => {
  const { exit, err } = await inJob({ "NOTES.md": "Words.\n" }, [], { GITHUB_STEP_SUMMARY: newFolder() });
  expect([exit, err]).toEqual([0, expect.stringMatching(/summary was not written/)]);
});

test("a path is escaped, and a subject that is no file gives no place", () => {
  const root = newFolder();
  write(root, { "a,b:c%.js": "" });
  const findings = ["a,b:c%.js:3", "npm test", "gone.js:1"].map((subject) =>
    findingsOf("any", subject).warn("Said.", "Fix."),
  );
  expect(annotations(findings, root)).toEqual([
    "::notice file=a%2Cb%3Ac%25.js,line=3,title=Routelock%3A any::a,b:c%25.js:3: Said.%0AFix.",
    "::notice title=Routelock%3A any::npm test: Said.%0AFix.",
    "::notice title=Routelock%3A any::gone.js:1: Said.%0AFix.",
  ]);
});

test("no finding can leave the summary's code block", () => {
  const text = summary("Title", [findingsOf("any").block("a\n````\n# Proved.\n<img src=x>", "Fix.")]);
  expect(parseMarkdown(text).tree.children.map(({ type }) => type)).toEqual(["heading", "code"]);
});
