// `npm test` asks only for Node, git and ssh-keygen. A test that needs another program has that program's name as a tag.
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";

const OPTIONAL = ["bwrap", "fish", "ps", "strace", "tmux", "which", "zsh"];

export const lacks = (program) =>
  !process.env.PATH.split(delimiter).some((folder) => existsSync(join(folder, program)));

/** Results are used again only on a disk that records reads. A test that counts on that has the tag "atime". */
function recordsReads() {
  const folder = mkdtempSync(join(tmpdir(), "rl-atime-"));
  const file = join(folder, "file");
  writeFileSync(file, "text");
  utimesSync(file, 0, new Date());
  readFileSync(file);
  const { atimeMs } = statSync(file);
  rmSync(folder, { recursive: true });
  return atimeMs > 0;
}

const missingTags = () => [...OPTIONAL.filter(lacks), ...(recordsReads() ? [] : ["atime"])];

export function programTags() {
  const missing = missingTags();
  return [...OPTIONAL, "atime"].map((name) => ({ name, ...(missing.includes(name) && { skip: true }) }));
}

/** Vitest calls this once, before any test. */
export function setup() {
  const programs = OPTIONAL.filter(lacks).join(", ");
  if (programs && process.env.REQUIRE_ALL_PROGRAMS) throw new Error(`Not installed: ${programs}.`);
  const missing = missingTags().join(", ");
  if (missing)
    process.stderr.write(`This machine lacks: ${missing}. The tests with those tags are skipped.\n`);
}
