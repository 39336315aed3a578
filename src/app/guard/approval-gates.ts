import { posix } from "node:path";
import { HOST_FOLDERS } from "../../agents/host-files.ts";
import { present } from "../../core/fact.ts";
import { listed } from "../../core/render.ts";
import { MAX_TEXT_BYTES, tooLarge } from "../../core/text.ts";
import { blocks, type Finding, findingsOf } from "../../core/verdict.ts";
import { isWithin } from "../../core/within.ts";
import { approvedPlan, checkPlan } from "../../guard/change.ts";
import type { GatedRepository } from "../../guard/gated-repository.ts";
import { LAYOUTS } from "../../guard/layout.ts";
import { BOUNDED_FILE, describeWrite, withHint } from "../../guard/protected.ts";
import { plansNamedIn, splitAtPaths } from "../../guard/references.ts";
import { specOf } from "../../guard/spec-line.ts";
import { disk } from "../../system/file-view.ts";
import { ignoredOf } from "../../system/git.ts";
import { absolute, realPath } from "../../system/real-path.ts";
import { readText } from "../../system/text-file.ts";
import { plansOf, readChange } from "../changes/changes.ts";
import { begunOnBranch } from "../changes/history.ts";
import { checkPlanApproved, checkPlanWrite } from "../changes/plan-gates.ts";
import type { Origin } from "./repositories.ts";
import type { RepositoryWrite } from "./writes.ts";

const WORDS_TRIED = 200;

export interface ApprovalSubjects {
  readonly plans: readonly RepositoryWrite[];
  readonly sources: readonly RepositoryWrite[];
  readonly prompts: readonly string[];
  readonly origin: Origin;
}

/** Gates A and B and the code gate: all that has to read an approval. It stops at the first write that is denied. */
export async function checkApprovals({
  plans,
  sources,
  prompts,
  origin,
}: ApprovalSubjects): Promise<Finding[]> {
  for (const plan of plans) {
    const findings = await gateA(plan);
    if (findings.some(blocks)) return findings;
  }
  const repositories = [...new Set(sources.map(({ repository }) => repository))];
  const checks = [
    ...prompts.map((prompt) => checkDispatch(prompt, origin)),
    ...repositories.map((repository) =>
      codeGate(
        repository,
        sources.filter((source) => source.repository === repository),
      ),
    ),
  ];
  return (await Promise.all(checks)).flat();
}

async function gateA({ repository, path, write }: RepositoryWrite): Promise<Finding[]> {
  const { content, fragment = "" } = write;
  if (content !== undefined)
    return checkPlanWrite(
      repository,
      path,
      Buffer.byteLength(content) > MAX_TEXT_BYTES ? tooLarge() : present(content),
    );

  const existing = readText(write.path);
  if (existing.is === "absent") {
    const says = `${describeWrite(write, path)}, a plan whose text cannot be known beforehand.`;
    const fix = "Write it with your file-writing tool (Write), so that its **Spec:** line can be checked.";
    return [findingsOf("plan-text", path).block(says, fix)];
  }
  const texts =
    specOf(path, fragment, repository.rules.layout, []).is === "missing"
      ? [existing]
      : [existing, present(fragment)];
  const findings = (await Promise.all(texts.map((text) => checkPlanWrite(repository, path, text)))).flat();
  return findings.map((finding) =>
    "fix" in finding ? { ...finding, fix: withHint(write, finding.fix) } : finding,
  );
}

async function codeGate(repository: GatedRepository, writes: readonly RepositoryWrite[]): Promise<Finding[]> {
  const { root, rules } = repository;
  const open = [...rules.layout.paperwork, ...HOST_FOLDERS, ".git", BOUNDED_FILE];
  const paths = writes
    .map(({ path }) => path)
    .filter((path) => !/\.(md|log)$/i.test(path) && !open.some((folder) => isWithin(folder, path)));
  if (paths.length === 0 || disk.entry(`${root}/${BOUNDED_FILE}`)?.is === "file") return [];

  const unplanned: string[] = [];
  for (const id of await begunOnBranch(repository)) {
    const change = await readChange(repository, id);
    const plan = approvedPlan(change, plansOf(repository, id));
    if (!plan || checkPlan(change, plan).some(blocks)) unplanned.push(id);
  }
  const ignored = unplanned.length > 0 ? await ignoredOf(root, paths) : undefined;
  const edited = paths.filter((path) => !ignored?.has(path));
  return (edited.length > 0 ? unplanned : []).map((id) =>
    findingsOf("code-gate").block(
      `plan not approved for ${id}, which began on this branch, so source such as ${listed(edited, 3)} may not be edited yet.`,
      `\`routelock status\` shows its next step; the last is the owner's /approve ${id} plan. For a small unrelated task, ask the owner to create ${BOUNDED_FILE}.`,
    ),
  );
}

/** Gate B. Each worktree has plans and approvals of its own, so each reference is judged where it leads. */
async function checkDispatch(prompt: string, origin: Origin): Promise<Finding[]> {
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
