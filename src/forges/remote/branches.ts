import { branchOf } from "../../core/branches.ts";
import { Outage, problem } from "../../core/problem.ts";
import type { Pulls } from "../../core/pulls.ts";
import { type Clone, cloneArgs, ensureClone, FETCH, keepBase } from "../../system/clone/clone.ts";
import { ignoreAlso } from "../../system/clone/work-tree.ts";
import { git, tryGit } from "../../system/git.ts";

export type Branches = ReturnType<typeof remoteBranches>;

const REFUSED =
  /Authentication failed|could not read Username|returned error: 40[134]|not found|returned error: 30\d|certificate|transport .* not allowed|\[remote rejected\]/i;
const RACED = /stale info|cannot lock ref|failed to (update|lock)|incorrect old value/i;

function fixOf(refusal: string): string {
  if (/refusing to allow .* workflow/.test(refusal))
    return "The work changes a workflow. Give ROUTELOCK_FORGE_TOKEN the scope workflow, or if it is fine-grained the permission Workflows.";
  if (/GH006|GH013|protected branch|branch .* is protected/i.test(refusal))
    return `A rule of the repository forbids this push. See which in the forge's words, and exempt the branches ${branchOf("*")} from it unless the commit is at fault.`;
  return "Check pipeline.forge, and that the account of ROUTELOCK_FORGE_TOKEN may write to the repository.";
}

/** The branch was not where it was expected. */
export class Raced extends Outage {}

/** A forge's repository, over git. It can write no branch but an item's own. */
export function remoteBranches({ url, authorization }: Pulls["remote"], clone: Clone) {
  // In the environment, the token is in no process list, config file or message.
  const settings = [
    [`http.${url}.extraHeader`, `Authorization: ${authorization}`],
    ["credential.helper", ""],
    ["http.followRedirects", "false"],
    ["http.lowSpeedLimit", "1"],
    ["http.lowSpeedTime", "60"],
  ];
  const own = Number(process.env.GIT_CONFIG_COUNT ?? 0);
  const env = {
    ...Object.fromEntries(
      settings.flatMap(([key, value], n) => [
        [`GIT_CONFIG_KEY_${own + n}`, key],
        [`GIT_CONFIG_VALUE_${own + n}`, value],
      ]),
    ),
    GIT_CONFIG_COUNT: String(own + settings.length),
    // A rewrite of the URL to SSH would push with the user's own key.
    GIT_ALLOW_PROTOCOL: "http:https",
    GIT_TERMINAL_PROMPT: "0",
    GIT_ASKPASS: "",
    LC_ALL: "C",
  };

  async function remote(...args: string[]): Promise<string> {
    await ensureClone(clone, url, "empty");
    const { code, stdout, stderr } = await tryGit(clone.path, cloneArgs(...args), { env });
    if (code === 0) return stdout.toString();
    if (RACED.test(stderr)) throw new Raced(`Somebody else has just pushed to that branch of ${url}.`);
    if (!REFUSED.test(stderr)) throw new Outage(`Git could not finish with ${url}: ${stderr}`);
    throw problem("forge", `${url} refused git.`, fixOf(stderr), stderr);
  }

  async function tipOf(branch: string): Promise<string | undefined> {
    const ref = `refs/heads/${branch}`;
    const lines = (await remote("ls-remote", "--heads", url, ref)).split("\n");
    return lines.find((line) => line.endsWith(`\t${ref}`))?.split("\t")[0];
  }

  const fetchCommit = (commit: string) => remote(...FETCH, url, commit);

  return {
    fetchCommit,
    tipOfItem: (item: string) => tipOf(branchOf(item)),

    /** The address. */
    async committerOf(commit: string): Promise<string> {
      await fetchCommit(commit);
      return git(clone.path, cloneArgs("rev-list", "--no-commit-header", "-1", "--format=%ce", commit));
    },

    async fetchBase(branch: string): Promise<string> {
      const tip = await tipOf(branch);
      if (!tip) throw problem("branch", `${url} has no branch ${branch}.`, "Push a first commit to it.");
      ignoreAlso(clone);
      return keepBase(clone, tip, () => fetchCommit(tip));
    },

    /** Only while the branch is at `expected`, or does not exist if that is undefined. No `commit` deletes it. */
    async moveItem(item: string, expected: string | undefined, commit: string | undefined): Promise<void> {
      const ref = `refs/heads/${branchOf(item)}`;
      await remote(
        "push",
        "--quiet",
        "--no-verify",
        "--no-signed",
        `--force-with-lease=${ref}:${expected ?? ""}`,
        url,
        `${commit ?? ""}:${ref}`,
      );
    },
  };
}
