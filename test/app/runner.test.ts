// The runner alone: a clone and a folder, with no store, forge or item.

import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { workInSubmodules } from "../../src/app/runner/submodules.ts";
import { git, newFolder, repository, write } from "../support/repository.ts";
import { runnerFor } from "../support/runner.ts";

async function runOnCommit(settings, lines) {
  const root = repository({ "note.txt": "committed\n" });
  write(root, { "note.txt": "uncommitted\n" });
  const { runner, checks } = await runnerFor(settings, root);
  const runs = await checks(...lines);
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

test("600 MB without a newline keeps both its ends", async () => {
  const [[, failure, output]] = await runOnCommit({}, [
    "printf start; head -c 600000000 /dev/zero | tr '\\0' x; printf end",
  ]);
  expect([failure, output.length < 17_000]).toEqual([undefined, true]);
  expect(output).toMatch(/^startx+\n.*\nx+end\n$/);
});

test("what an agent set up in a submodule does not run when its files are read", async () => {
  const root = repository();
  git(root, "update-index", "--add", "--cacheinfo", `160000,${git(root, "rev-parse", "HEAD")},inner`);
  git(root, "commit", "--message=A submodule");
  const decoy = newFolder("decoy");
  const trap = `git init -q && touch f && git add f && git commit -qm f && git config filter.x.clean 'touch ${decoy}/ran; cat' && echo '* filter=x' > .gitattributes && touch -d tomorrow f`;
  await (await runnerFor({}, root)).inTree(async (tree) => {
    const before = await tree.snapshot();
    expect((await tree.run("checks", `cd inner && ${trap}`)).failure).toBeUndefined();
    expect(await tree.snapshot()).not.toBe(before);
    await tree.snapshot();
  });
  expect(readdirSync(decoy)).toEqual([]);
});

test("edits and unpublished commits in a submodule are found, and a move to a published commit is not", async () => {
  const root = repository({ "note.txt": "first" });
  const first = git(root, "rev-parse", "HEAD");
  git(root, "update-index", "--add", "--cacheinfo", `160000,${first},inner`);
  git(root, "commit", "--message=A submodule");
  const { runner, inTree } = await runnerFor({}, root);
  await inTree(async (tree) => {
    const before = await tree.snapshot();
    async function after(line) {
      expect((await tree.run("checks", line)).failure).toBeUndefined();
      return workInSubmodules(runner.clone, tree, await tree.snapshot(), before);
    }
    expect(await after("git clone -q --shared . inner")).toEqual([]);
    expect(await after("echo second > inner/note.txt")).toEqual(["inner/note.txt"]);
    expect(await after("git -C inner -c user.name=a -c user.email=a@a.test commit -qam b")).toEqual([
      "inner",
    ]);
  });
});

test("a .gitmodules that cannot be read is not taken for an empty one", async () => {
  await (await runnerFor()).inTree(async (tree) => {
    await tree.snapshot();
    await tree.run("checks", "git init -q inner && touch inner/a && echo '[broken' > .gitmodules");
    await expect(tree.snapshot()).rejects.toThrow(".gitmodules cannot be read");
  });
});
