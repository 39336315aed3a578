import { join } from "node:path";
import { expect, test } from "vitest";
import { sensitiveIn } from "../../src/app/pipeline/facts.ts";
import { commit, git, repository } from "../support/repository.ts";

const latin1 = (text) => Buffer.from(text, "latin1");
const manifest = (test, author = "café") => latin1(JSON.stringify({ author, scripts: { test } }));

function sensitiveAfter(before, changes) {
  const root = repository(before);
  const item = { base: git(root, "rev-parse", "HEAD"), head: commit(root, changes) };
  const config = { checks: ["npm test"], roles: {}, sensitive: { paths: [], scripts: true } };
  return sensitiveIn({ clone: { path: join(root, ".git") }, config }, item, { paths: Object.keys(changes) });
}

test("a manifest, a script or a settings file that is not UTF-8 is still read", async () => {
  const before = {
    "package.json": manifest("sh ci/all.sh"),
    "ci/all.sh": latin1("# café\nsh ci/unit.sh\n"),
    "ci/unit.sh": "node --test\n",
    "setup.cfg": latin1("# café\n[flake8]\nselect = E\n"),
  };
  const weakened = {
    "package.json": manifest("true"),
    "ci/unit.sh": "true\n",
    "setup.cfg": latin1("# café\n[flake8]\nselect =\n"),
  };

  expect(await sensitiveAfter(before, weakened)).toEqual(Object.keys(weakened));
  expect(await sensitiveAfter(before, { "package.json": manifest("sh ci/all.sh", "thé") })).toEqual([]);
});

test("a change to a manifest that is too large to read is sensitive", async () => {
  const padding = "x".repeat(512 * 1024);
  const before = { "package.json": manifest("node --test", padding) };

  expect(await sensitiveAfter(before, { "package.json": manifest("true", padding) })).toEqual([
    "package.json",
  ]);
});
