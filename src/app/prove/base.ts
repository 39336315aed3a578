import { problem } from "../../core/problem.ts";
import { askGit, git } from "../../system/git.ts";

const commitOf = (root: string, name: string) =>
  askGit(root, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`]);

/** Where the work parted from `asked`, or else from the branch that it is to land on. */
export async function baseOf(root: string, asked: string | undefined): Promise<string> {
  if (!(await commitOf(root, "HEAD")))
    throw problem("base", "This repository has no commit to compare with.", "Make a first commit.");
  const target = process.env.GITHUB_BASE_REF;
  const names =
    asked === undefined
      ? [
          ...(target ? [`origin/${target}`] : []),
          "origin/HEAD",
          "main",
          "master",
          "origin/main",
          "origin/master",
        ]
      : [asked];
  const tips = (await Promise.all(names.map((name) => commitOf(root, name)))).filter(
    (tip) => tip !== undefined,
  );
  // A job that fetched one commit would compare it with itself, and prove anything.
  const mayLackBase = async () => (await git(root, ["rev-parse", "--is-shallow-repository"])) === "true";
  if (asked === undefined && tips.length === 0 && !target && !(await mayLackBase()))
    return git(root, ["rev-parse", "HEAD"]);
  // With several, git answers with the latest place at which the work parted from any of them.
  const base = tips.length > 0 ? await askGit(root, ["merge-base", "HEAD", ...tips]) : undefined;
  if (base) return base;
  throw problem(
    "base",
    `${asked ?? "The main branch"} is not a commit that shares history with this checkout.`,
    "Name one with --base. In CI, fetch the whole history (fetch-depth: 0).",
  );
}
