import { posix } from "node:path";
import type { Write } from "../../core/effects.ts";
import { present } from "../../core/fact.ts";
import { MAX_TEXT_BYTES, tooLarge } from "../../core/text.ts";
import { blocks, type Finding, findingsOf } from "../../core/verdict.ts";
import { checkPlan } from "../../guard/change.ts";
import type { GatedRepository } from "../../guard/gated-repository.ts";
import { LAYOUTS, type Layout, ownerOfPlan } from "../../guard/layout.ts";
import { layoutAt, packageAt } from "../../guard/places.ts";
import { describeWrite, withHint } from "../../guard/protected.ts";
import { plansNamedIn, splitAtPaths } from "../../guard/references.ts";
import { specOf } from "../../guard/spec-line.ts";
import { disk } from "../../system/file-view.ts";
import { absolute, realPath } from "../../system/real-path.ts";
import { readText } from "../../system/text-file.ts";
import { readChange } from "../changes/changes.ts";
import { checkPlanApproved, checkPlanWrite } from "../changes/plan-gates.ts";
import { publishedEarly } from "../changes/publishing.ts";
import type { Archiving } from "./archiving.ts";
import { checkCode } from "./code-gate.ts";
import { plansNothing } from "./not-planning.ts";
import type { Origin } from "./repositories.ts";
import type { RepositoryWrite } from "./writes.ts";

const WORDS_TRIED = 200;

export interface ApprovalSubjects {
  readonly plans: readonly RepositoryWrite[];
  readonly specs: readonly RepositoryWrite[];
  readonly sources: readonly RepositoryWrite[];
  readonly prompts: readonly string[];
  readonly archivings: readonly Archiving[];
  /** All that the call writes. */
  readonly writes: readonly Write[];
  readonly origin: Origin;
}

/** Gates A and B, the archive gate and the code gate: all that has to read an approval. It stops at the first write that is denied. */
export async function checkApprovals({
  plans,
  specs,
  sources,
  prompts,
  archivings,
  writes,
  origin,
}: ApprovalSubjects): Promise<Finding[]> {
  for (const archiving of archivings) {
    const findings = await checkArchiving(archiving);
    if (findings.length > 0) return findings;
  }
  for (const spec of specs) {
    const findings = await checkPublishing(spec);
    if (findings.length > 0) return findings;
  }
  for (const plan of plans) {
    const findings = plansNothing(plan, writes) ? [] : await gateA(plan);
    if (findings.some(blocks)) return findings;
  }
  const repositories = [...new Set(sources.map(({ repository }) => repository))];
  const checks = [
    ...prompts.map((prompt) => checkDispatch(prompt, origin)),
    ...repositories.map((repository) =>
      checkCode(
        repository,
        sources.filter((source) => source.repository === repository).map(({ path }) => path),
      ),
    ),
  ];
  return (await Promise.all(checks)).flat();
}

async function gateA({ repository, path, write }: RepositoryWrite): Promise<Finding[]> {
  const { content, fragment = "" } = write;
  const [existing, layout] = [readText(write.path), layoutAt(disk, repository, path)];
  if (content !== undefined)
    return checkPlanWrite(
      repository,
      path,
      Buffer.byteLength(content) > MAX_TEXT_BYTES ? tooLarge() : present(content),
    );

  if (existing.is !== "present" && ownerOfPlan(layout, path))
    return checkPlanWrite(repository, path, present(fragment));
  if (existing.is === "absent") {
    const says = `${describeWrite(write, path)}, a plan whose text cannot be known beforehand.`;
    const fix = "Write it with your file-writing tool (Write), so that its **Spec:** line can be checked.";
    return [findingsOf("plan-text", path).block(says, fix)];
  }
  const texts =
    specOf(path, fragment, layout, []).is === "missing" ? [existing] : [existing, present(fragment)];
  const findings = (await Promise.all(texts.map((text) => checkPlanWrite(repository, path, text)))).flat();
  return findings.map((finding) =>
    "fix" in finding ? { ...finding, fix: withHint(write, finding.fix) } : finding,
  );
}

/** Archiving publishes a change's specs, and takes it out of the code gate's sight. */
async function checkArchiving({ repository, place, isNamed }: Archiving): Promise<Finding[]> {
  const fault = checkPlan(await readChange(repository, place)).find(blocks);
  if (!fault || !("fix" in fault)) return [];
  const { block } = findingsOf("archive");
  return [
    isNamed
      ? block(`Only an approved change may be archived: ${fault.says}`, fault.fix)
      : block(
          `This may archive ${place.id}, which is not approved.`,
          "Spell the change's name out in the command.",
        ),
  ];
}

async function checkPublishing({ repository, path, write }: RepositoryWrite): Promise<Finding[]> {
  const before = disk.read(write.path) ?? "";
  const after = write.how === "delete" ? "" : (write.content ?? `${before}\n\n${write.fragment ?? ""}`);
  return (await publishedEarly(repository, { path, before, after })).flatMap((change) => {
    const fault = checkPlan(change).find(blocks);
    if (!fault || !("fix" in fault)) return [];
    const says = `Only an approved change's specs may be published, and this is from ${change.id}: ${fault.says}`;
    return findingsOf("archive", path).block(says, fault.fix);
  });
}

/** Gate B. Each worktree and each package has plans and approvals of its own, so each reference is judged where it leads. */
async function checkDispatch(prompt: string, origin: Origin): Promise<Finding[]> {
  const { cwd, home } = origin;
  const usual = worktreeNamedIn(prompt, origin) ?? home;
  const layouts = [
    ...(home ? [home.rules.layout] : []),
    ...Object.values(home?.rules.packageLayouts ?? LAYOUTS),
  ];
  const parts = new Map<string, Place & { text: string }>();
  for (const { before, text } of splitAtPaths(prompt, layouts)) {
    const place = placeMeant(before, usual, origin);
    if (!place?.repository.rules.enabled) continue;
    const { repository, layout } = place;
    const key = `${repository.root}/${layout.base}`;
    parts.set(key, { repository, layout, text: `${parts.get(key)?.text ?? ""}\n${layout.base}${text}` });
  }

  const checks = [...parts.values()].flatMap(({ repository, layout, text }) => {
    const { root } = repository;
    const plans = plansNamedIn(text, { view: disk, root, layout, cwd: posix.relative(root, cwd) });
    return plans.map((path) => checkPlanApproved(repository, path, readText(`${root}/${path}`)));
  });
  return (await Promise.all(checks)).flat();
}

interface Place {
  readonly repository: GatedRepository;
  readonly layout: Layout;
}

/** Where a path leads, by the text in front of it. */
function placeMeant(before: string, usual: GatedRepository | undefined, origin: Origin): Place | undefined {
  const atRoot = (repository: GatedRepository | undefined) =>
    repository && { repository, layout: repository.rules.layout };
  const folder = /[^\s"'`(<[=:@]*\/$/.exec(before)?.[0] ?? "./";
  return atRoot(rootEnding(before, origin)) ?? packageMeant(folder, usual, origin) ?? atRoot(usual);
}

/** The package that a folder is in, which is written from the agent's folder or from the root. */
function packageMeant(
  folder: string,
  usual: GatedRepository | undefined,
  { cwd, home, repositoryAt }: Origin,
): Place | undefined {
  for (const start of [...(usual === home ? [cwd] : []), ...(usual ? [usual.root] : [])]) {
    const path = posix.resolve(start, folder);
    const repository = disk.entry(path) && repositoryAt(path);
    const layout = repository && packageAt(disk, repository, `${posix.relative(repository.root, path)}/`);
    if (repository && layout?.base) return { repository, layout };
  }
  return undefined;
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
