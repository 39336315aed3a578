import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { basename, join } from "node:path";
import { commit, git, repository } from "../support/repository.ts";

const EXAMPLE = join(import.meta.dirname, "../../examples/web-app");

/** The example in a repository of its own, with its packages installed. */
export function installedWebApp() {
  const root = repository({});
  cpSync(EXAMPLE, root, { recursive: true, filter: (path) => basename(path) !== "node_modules" });
  execFileSync("npm", ["ci", "--no-audit", "--no-fund"], { cwd: root, stdio: "pipe" });
  commit(root);
  return root;
}

export function discardChanges(root) {
  git(root, "checkout", ".");
  git(root, "clean", "-fd");
}
