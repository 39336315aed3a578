import { posix } from "node:path";
import type { Finding } from "../../core/verdict.ts";
import type { GatedRepository } from "../../guard/gated-repository.ts";
import { LAYOUTS } from "../../guard/layout.ts";
import { plansNamedIn, splitAtPaths } from "../../guard/references.ts";
import { disk } from "../../system/file-view.ts";
import { absolute, realPath } from "../../system/real-path.ts";
import { readText } from "../../system/text-file.ts";
import { checkPlanApproved } from "../changes/plan-gates.ts";
import type { Origin } from "./repositories.ts";

const WORDS_TRIED = 200;

/** Gate B. Each worktree has plans and approvals of its own, so each reference is judged where it leads. */
export async function checkDispatch(prompt: string, origin: Origin): Promise<Finding[]> {
  const { cwd, home } = origin;
  const usual = worktreeNamedIn(prompt, origin) ?? home;
  const texts = new Map<GatedRepository, string>();
  for (const { before, text } of splitAtPaths(prompt, home ? [home.rules.layout] : Object.values(LAYOUTS))) {
    const repository = rootEnding(before, origin) ?? usual;
    if (repository?.rules.enabled) texts.set(repository, `${texts.get(repository) ?? ""}${text}`);
  }

  const checks = [...texts].flatMap(([repository, text]) => {
    const { root, rules } = repository;
    const plans = plansNamedIn(text, {
      view: disk,
      root,
      layout: rules.layout,
      cwd: posix.relative(root, cwd),
    });
    return plans.map((path) => checkPlanApproved(repository, path, readText(`${root}/${path}`)));
  });
  return (await Promise.all(checks)).flat();
}

function repositoryRootedAt(path: string, { cwd, repositoryAt }: Origin): GatedRepository | undefined {
  const folder = absolute(path, cwd);
  const repository = disk.entry(`${folder}/.git`) && repositoryAt(realPath(folder));
  return repository?.root === realPath(folder) ? repository : undefined;
}

/** The checkout whose path this text ends with. The path may hold spaces, so it may begin at any word. */
function rootEnding(before: string, origin: Origin): GatedRepository | undefined {
  if (!before.endsWith("/") || /(^|[\s"'`(])\.\/$/.test(before)) return undefined;
  const starts = Array.from(before.matchAll(/^|(?<=[\s"'`(<[=:@]|\\n)/g), ({ index }) => index);
  return starts.map((start) => repositoryRootedAt(before.slice(start), origin)).find(Boolean);
}

/** "Work in .worktrees/login" makes the prompt's relative paths that worktree's. */
function worktreeNamedIn(prompt: string, origin: Origin): GatedRepository | undefined {
  const words = [...(prompt.match(/(?<=["'`])[^"'`\n]+(?=["'`])/g) ?? []), ...prompt.split(/[\s"'`()]+/)];
  const paths = new Set(
    words.filter((word) => word.includes("/")).map((word) => word.replace(/(?<=[^./])[.,;:]+$/, "")),
  );
  const repositories = [...paths].slice(0, WORDS_TRIED).map((path) => repositoryRootedAt(path, origin));
  return repositories.find(
    (repository) => repository && disk.entry(`${repository.root}/.git`)?.is === "file",
  );
}
