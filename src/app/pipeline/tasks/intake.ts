import { stringify } from "yaml";
import { FILES, folderOf } from "../../../artifacts/files.ts";
import { ownFiles } from "../../../config/files.ts";
import { type Finding, findingsOf, verdictOf } from "../../../core/verdict.ts";
import { checkCommands, checkLitter, checkRequest, checkUncommitted } from "../../../pipeline/checks.ts";
import type { Item } from "../../../pipeline/item.ts";
import type { TaskResult } from "../../../pipeline/machine/events.ts";
import { landsDocuments } from "../../../pipeline/routes.ts";
import { keep } from "../../../system/clone/clone.ts";
import { changesBetween, treeOf } from "../../../system/clone/read.ts";
import { commitFiles, commitTree } from "../../../system/clone/write.ts";
import { git, nulSeparated } from "../../../system/git.ts";
import { openBench } from "../../prove/bench.ts";
import { inPreparedTree } from "../../runner/runner.ts";
import { treeWithout } from "../revert.ts";
import { hostedForgeOf } from "../services.ts";
import { recordsOf } from "./checks.ts";
import { commitMessage, type Job } from "./job.ts";
import { watchingRules } from "./rules-watch.ts";

/** No agent is paid to fight a broken set-up. */
export async function intake(job: Job): Promise<TaskResult> {
  const { item, clone } = job;
  const base = await job.forge.fetch(item.branch);
  const checks = item.rules.allowRedBase
    ? [findingsOf("checks").skip(`Not run on ${item.branch}, as you asked.`)]
    : await watchingRules(job, () => checkBase(job, base));
  const uncommitted = checkUncommitted(await uncommittedWork(job), item.branch);
  const verdict = verdictOf([checkRequest(item.text), ...uncommitted, ...checks]);
  if (!verdict.open) return { type: "intake.judged", verdict };

  const head = await firstCommit(job, base);
  return { type: "intake.judged", verdict, commits: { base, head: await keep(clone, item.id, head) } };
}

async function firstCommit(job: Job, base: string): Promise<string> {
  const { item, clone, store } = job;
  if (item.reverts) {
    const tree = await treeWithout(job, await store.get(item.reverts), base);
    return commitTree(clone, tree, [base], commitMessage(item, "revert"));
  }
  if (!landsDocuments(item.route)) return base;
  const files = {
    [`${folderOf(item.id)}/${FILES.request}`]: requestDocument(item),
  };
  return commitFiles(clone, base, files, commitMessage(item, "request"));
}

function requestDocument({ id, text, follows }: Item): string {
  const keys = stringify({ type: "business-request", item: id, status: "ready", version: 1, follows });
  return `---\n${keys}---\n\n${text.trim()}\n`;
}

async function checkBase(job: Job, base: string): Promise<Finding[]> {
  const { runner, config, clone, item } = job;
  const [records, files] = [recordsOf(job), await treeOf(clone, base)];
  const earlier = records.of(files);
  if (earlier)
    return checkCommands(earlier.runs, `on the files of ${item.branch}, going by an earlier run`, "");
  const where = `in a clean checkout of ${item.branch}`;
  const fix =
    "Mend the branch, or `setup` and `checks` in routelock.json. Uncommitted files are not in that checkout.";
  return inPreparedTree(runner, base, async (tree) => {
    const before = await tree.snapshot();
    const observed = await (await openBench(tree, config.checks, records.pictures)).check();
    job.signal.throwIfAborted();
    records.keep(files, observed);
    const { runs } = observed;
    const lacking = runs.some(({ failure, hint }) => failure && !hint) ? await tree.suspects() : "";
    const litter = await changesBetween(clone, before, await tree.snapshot());
    return [
      ...checkCommands(runs, where, `${fix}\n${lacking}`.trim()),
      ...checkLitter(litter.map(({ path }) => path)),
    ];
  });
}

/** Without Routelock's own files, which count uncommitted, and new dot files, which hold tools' settings. */
async function uncommittedWork(job: Job): Promise<string[]> {
  if (hostedForgeOf(job)) return [];
  const notOurs = ownFiles(job.config.prompts).map((path) => `:(exclude,literal)${path}`);
  const status = ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=normal"];
  // The branch line keeps the first entry's leading space from being trimmed.
  const [, ...entries] = nulSeparated(
    await git(job.project.root, ["--no-optional-locks", ...status, "--branch", "--", ...notOurs]),
  );
  return entries.filter((entry) => !entry.startsWith("?? .")).map((entry) => entry.slice("?? ".length));
}
