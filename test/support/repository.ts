import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export const newFolder = (name = "folder") => mkdtempSync(join(tmpdir(), `${name}-`));

export const git = (cwd, ...args) =>
  execFileSync("git", args, { cwd, encoding: "utf8", stdio: "pipe" }).trim();

/** A content of null deletes the file. */
export function write(root, files) {
  for (const [name, content] of Object.entries(files)) {
    if (content === null) {
      rmSync(join(root, name));
      continue;
    }
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content, { mode: String(content).startsWith("#!") ? 0o755 : 0o644 });
  }
}

/** Undefined for a file that is not there. */
export function read(...parts) {
  return existsSync(join(...parts)) ? readFileSync(join(...parts), "utf8") : undefined;
}

// One line for a shell, since each fork of a test's large process costs more than git does.
const COMMIT = 'git add --all && git commit --quiet --allow-empty --message "$1" && git rev-parse HEAD';
const shell = (cwd, line, ...args) =>
  execFileSync("/bin/sh", ["-c", line, "sh", ...args], { cwd, encoding: "utf8", stdio: "pipe" }).trim();

/** Answers with the new commit. */
export function commit(root, files = {}, message = "Work") {
  write(root, files);
  return shell(root, COMMIT, message);
}

/** Its path has a space and a non-ASCII letter, as people's paths do. */
export function repository(files = { "README.md": "# App\n" }) {
  const root = newFolder("mon café");
  write(root, files);
  shell(root, `git init && ${COMMIT}`, "Start");
  return root;
}
