// The runner alone: a clone and a folder, with no store, forge or item.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inPreparedTree, runAll } from "../../src/app/runner/runner.ts";
import { ensureClone } from "../../src/system/clone/clone.ts";
import { git, newFolder, repository, write } from "../support/repository.ts";

async function runOnCommit(settings, lines) {
  const root = repository({ "note.txt": "committed\n" });
  write(root, { "note.txt": "uncommitted\n" });
  const clone = { path: join(newFolder(), "clone.git"), author: { name: "Bot", email: "bot@example.test" } };
  await ensureClone(clone, root);
  const runner = {
    clone,
    trees: newFolder("trees"),
    settings: { commandMinutes: 1, wrap: [], passEnv: [], ...settings },
    variables: { GIVEN: "given" },
    signal: new AbortController().signal,
    log() {},
  };
  const runs = await inPreparedTree(runner, git(root, "rev-parse", "HEAD"), (tree) =>
    runAll(tree, "checks", lines),
  );
  expect(readdirSync(runner.trees)).toEqual([]);
  return runs.map(({ key, failure, output }) => [key, failure, output]);
}

test("every line runs on the commit after setup, also after one that failed", async () => {
  expect(await runOnCommit({ setup: "echo $GIVEN > made" }, ["cat note.txt; exit 3", "cat made"])).toEqual([
    ["setup", undefined, ""],
    ["checks", "exited 3", "committed\n"],
    ["checks", undefined, "given\n"],
  ]);
});

test("no line runs after a failed setup", async () => {
  expect(await runOnCommit({ setup: "exit 1" }, ["true"])).toEqual([["setup", "exited 1", ""]]);
});

test("a line that runs past its limit is ended", async () => {
  expect(await runOnCommit({ commandMinutes: 0.005 }, ["sleep 600"])).toEqual([
    ["checks", "ran past 0.005 minutes", ""],
  ]);
});
