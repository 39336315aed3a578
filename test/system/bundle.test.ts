import { join } from "node:path";
import { expect, test } from "vitest";
import { packItem, unpackItem } from "../../src/system/clone/bundle.ts";
import { holdsCommits, isKept, keep } from "../../src/system/clone/clone.ts";
import { commit, git, newFolder, repository } from "../support/repository.ts";

/** An item's commit on a base that has no ref under refs/bases. `other` has only that base, and `empty` nothing. */
async function machines() {
  const root = repository();
  const base = git(root, "rev-parse", "HEAD");
  const [other, empty] = [{ path: newFolder() }, { path: newFolder() }];
  git(other.path, "clone", "--bare", root, ".");
  git(empty.path, "init", "--bare");
  const clone = { path: join(root, ".git") };
  const head = await keep(clone, "RL-1", commit(root, { "work.txt": "" }));
  return { clone, other, empty, base, head };
}

test("a bundle leaves the item's base out", async () => {
  const { clone, other, empty, base, head } = await machines();
  const bundle = await packItem(clone, "RL-1", base);
  await expect(unpackItem(empty, bundle)).rejects.toThrow(/unbundle/);
  await unpackItem(other, bundle);
  expect(await isKept(other, "RL-1", head)).toBe(true);
});

test("commits count as held only once a ref leads to them, as none does after an unpacking that was cut short", async () => {
  const { clone, other, base, head } = await machines();
  const bundle = await packItem(clone, "RL-1", base);
  const hasBoth = () => holdsCommits(other, "RL-1", [base, head]);
  expect(await hasBoth()).toBe(false);
  await unpackItem(other, bundle);
  git(other.path, "update-ref", "-d", `refs/kept/RL-1/${head}`);
  expect(await hasBoth()).toBe(false);
  await unpackItem(other, bundle);
  expect(await hasBoth()).toBe(true);
});

test("an item whose base the clone no longer has is packed whole", async () => {
  const { clone, empty, head } = await machines();
  await unpackItem(empty, await packItem(clone, "RL-1", "1".repeat(40)));
  expect(await isKept(empty, "RL-1", head)).toBe(true);
});
