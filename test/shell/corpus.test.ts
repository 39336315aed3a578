import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { analyseShell } from "../../src/shell/analyse.ts";
import { disk } from "../../src/system/file-view.ts";
import { newFolder } from "../support/repository.ts";

// The commands are model-written. `writes` says whether a protected file changed when bash ran each in the fixture.
const CORPUS = join(import.meta.dirname, "../fixtures/corpus");
const root = newFolder("fixture");
beforeAll(() => void execFileSync("bash", [join(CORPUS, "fixture.sh"), root]));

const rowsOf = (file) =>
  readFileSync(join(CORPUS, file), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .filter(({ eitherWay }) => !eitherWay);

const effectsOf = ({ command, cwd = "." }) =>
  analyseShell(command, { cwd: join(root, cwd), env: process.env, view: disk });

const isProtected = (path) =>
  path.startsWith(`${root}/`) &&
  /(^|\/)approval\.md$|^docs\/superpowers\/plans\/./i.test(relative(root, path));

const holdsProtected = (folder) =>
  [...disk.list(folder).keys()].some(
    (name) => isProtected(join(folder, name)) || holdsProtected(join(folder, name)),
  );

const isDenied = (row) =>
  effectsOf(row).writes.some(({ path, folder }) => isProtected(path) || (folder && holdsProtected(path)));

// Each is named, so that no new mistake can hide in a percentage.
const MISJUDGED = {
  fc212bb: "missed: a write through /dev/fd",
  c9d026e: "missed: names that awk picks",
  cba5b70: "missed: a file that sqlite3 makes",
  c834715: "too wide: find's -perm is not followed",
  c999104: "too wide: Python's conditions are not followed",
  c99329d: "too wide: only git knows what it would clean, and the hook asks it",
  c783a6b: "too wide: the same",
};

test.each(["commands.jsonl", "more-commands.jsonl"])("%s: writes are caught, and nothing else", (file) => {
  const knowable = rowsOf(file).filter(({ opaque, writes }) => !(opaque && writes));
  const wrong = knowable.filter((row) => isDenied(row) !== row.writes);
  expect(wrong).toEqual(knowable.filter(({ id }) => id in MISJUDGED));
});

test("everyday commands are neither denied nor in doubt", () => {
  const everyday = rowsOf("commands.jsonl").filter(({ family }) => family === "everyday");

  expect(everyday).not.toEqual([]);
  expect(everyday.filter((row) => isDenied(row) || effectsOf(row).unknown.length > 0)).toEqual([]);
});

test("an opaque write is caught, or else said to be unknown", () => {
  const opaque = rowsOf("commands.jsonl").filter(({ opaque }) => opaque);

  expect(opaque).not.toEqual([]);
  expect(opaque.filter((row) => !isDenied(row) && effectsOf(row).unknown.length === 0)).toEqual([]);
});
