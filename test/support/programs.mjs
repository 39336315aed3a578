// `npm test` asks only for Node, git and ssh-keygen. A test that needs another program has that program's name as a tag.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const OPTIONAL = ["bwrap", "fish", "ps", "strace", "tmux", "which", "zsh"];

export const lacks = (program) =>
  !process.env.PATH.split(delimiter).some((folder) => existsSync(join(folder, program)));

export const programTags = () => OPTIONAL.map((name) => ({ name, ...(lacks(name) && { skip: true }) }));

/** Vitest calls this once, before any test. */
export function setup() {
  const missing = OPTIONAL.filter(lacks).join(", ");
  if (!missing) return;
  if (process.env.REQUIRE_ALL_PROGRAMS) throw new Error(`Not installed: ${missing}.`);
  process.stderr.write(`Not installed: ${missing}. The tests with those tags are skipped.\n`);
}
