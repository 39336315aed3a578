// `npm test` asks only for Node, git and ssh-keygen. A test that needs more is skipped where that is missing.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const OPTIONAL = ["bwrap", "fish", "ps", "strace", "tmux", "zsh"];

export function lacks(...programs) {
  const unlisted = programs.filter((program) => !OPTIONAL.includes(program));
  if (unlisted.length > 0) throw new Error(`List ${unlisted} as optional, so that CI requires it.`);
  const folders = process.env.PATH.split(delimiter);
  return programs.some((program) => !folders.some((folder) => existsSync(join(folder, program))));
}

/** Vitest calls this once, before any test. */
export function setup() {
  const missing = OPTIONAL.filter((program) => lacks(program)).join(", ");
  if (!missing) return;
  if (process.env.REQUIRE_ALL_PROGRAMS) throw new Error(`Not installed: ${missing}.`);
  process.stderr.write(`Not installed: ${missing}. The tests that need them are skipped.\n`);
}
