import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { problem } from "../core/problem.ts";
import { type Launch, launch } from "./launcher.ts";
import type { Output } from "./process.ts";

/** Runs git and leaves the exit code to the caller. */
export function tryGit(cwd: string, args: readonly string[], options?: Launch): Promise<Output> {
  return launch(["git", "-C", resolve(cwd), ...args], options);
}

/** Git's output without its last newline. Throws a Problem that quotes git when it fails. */
export async function git(cwd: string, args: readonly string[], options?: Launch): Promise<string> {
  const output = await tryGit(cwd, args, options);
  if (output.code !== 0) throw gitFailure(cwd, args, output);
  return textOf(output);
}

/** For questions that git answers with its exit code: undefined when the answer is no. */
export async function askGit(cwd: string, args: readonly string[]): Promise<string | undefined> {
  const output = await tryGit(cwd, args);
  return output.code === 0 ? textOf(output) : undefined;
}

export function gitFailure(cwd: string, args: readonly string[], { stderr }: Output): Error {
  return problem(
    "git",
    `\`git ${args.join(" ")}\` failed in ${cwd}.`,
    "Mend what git reports and try again.",
    stderr,
  );
}

/** Splits the output of a command run with -z. */
export function nulSeparated(output: string): string[] {
  return output.split("\0").filter(Boolean);
}

export async function isAncestor(cwd: string, older: string, newer: string): Promise<boolean> {
  return older === newer || (await askGit(cwd, ["merge-base", "--is-ancestor", older, newer])) !== undefined;
}

function textOf({ stdout }: Output): string {
  return stdout.toString().replace(/\n$/, "");
}

/** Those of the paths that git ignores and does not track. */
export async function ignoredOf(root: string, paths: readonly string[]): Promise<Set<string>> {
  const stdin = paths.map((path) => `${path}\0`).join("");
  return new Set(nulSeparated(textOf(await tryGit(root, ["check-ignore", "-z", "--stdin"], { stdin }))));
}

// A hook may be a tracked file, or start one, and would run an agent's work with all of the owner's rights.
export const NO_HOOKS = ["-c", "core.hooksPath=/dev/null"];

export const tipOf = (root: string, branch: string): Promise<string | undefined> =>
  askGit(root, ["rev-parse", "--verify", "--quiet", `refs/heads/${branch}^{commit}`]);

/** The folder in which a branch is checked out. */
export async function checkoutOf(root: string, branch: string): Promise<string | undefined> {
  const fields = nulSeparated(await git(root, ["worktree", "list", "--porcelain", "-z"]));
  const index = fields.indexOf(`branch refs/heads/${branch}`);
  const field = fields.slice(0, Math.max(index, 0)).findLast((each) => each.startsWith("worktree "));
  const path = field?.slice("worktree ".length);
  return path && existsSync(path) ? path : undefined;
}

/** How commits are signed in this repository, each as `key=value`. */
export async function signingSettings(root: string): Promise<string[]> {
  const found = await askGit(root, ["config", "-z", "--get-regexp", "^(gpg\\.|user\\.signingkey$)"]);
  return nulSeparated(found ?? "").map((entry) => entry.replace("\n", "="));
}
