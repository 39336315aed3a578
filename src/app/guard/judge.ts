import type { Effects, Limit } from "../../core/effects.ts";
import type { ToolCall } from "../../core/tool-call.ts";
import { blocks, type Finding, findingsOf } from "../../core/verdict.ts";
import { isWithin } from "../../core/within.ts";
import type { Confinement } from "../../core/write-scope.ts";
import { decide } from "../../guard/decision.ts";
import type { GatedRepository } from "../../guard/gated-repository.ts";
import { checkRun, nestedPrompt } from "../../guard/owner-commands.ts";
import type { Protection } from "../../shell/protection.ts";
import { disk } from "../../system/file-view.ts";
import { absolute } from "../../system/real-path.ts";
import type { ApprovalSubjects } from "./approval-gates.ts";
import { archivingsIn } from "./archiving.ts";
import { effectsOf } from "./effects.ts";
import { cacheKey, isKnownOpen } from "./open-gate-cache.ts";
import { protectionIn } from "./protection.ts";
import { type Origin, originAt } from "./repositories.ts";
import { type RepositoryWrite, sortWrites } from "./writes.ts";

export interface JudgeOptions {
  /** The folder of our own programs. */
  readonly installed: string;
  readonly confinement?: Confinement | undefined;
  /** Those that were reached in reading the call itself. */
  readonly limits?: readonly Limit[];
}

export interface Judged {
  /** The gated repository that the call is about. Without one, the answer is always "allow". */
  readonly repository: GatedRepository | undefined;
  readonly effects: Effects;
  readonly findings: readonly Finding[];
  readonly answer: ReturnType<typeof decide>;
}

/** Below every host's own time limit, after which the host would let the call through. */
const DEADLINE_MS = 5000;

const DISCARDING = ["clean", "stash", "reset", "checkout", "restore"];

/** Never rejects. A call that cannot be understood follows `onUnknown`; a gate that applies and cannot look is closed. */
export async function judgeCall(call: ToolCall, options: JudgeOptions): Promise<Judged> {
  const { confinement } = options;
  const origin = originAt(call.cwd);
  const protection = protectionIn(origin.home, options.installed);
  const effects = await narrowed(await effectsOf(call, protection), origin);
  const repository =
    origin.home ??
    effects.writes.map(({ path }) => origin.repositoryAt(path)).find((each) => each?.rules.enabled);
  const limits = repository || confinement ? [...(options.limits ?? []), ...(effects.limits ?? [])] : [];

  // Within a pipeline's work tree, the role's write scope takes the place of the project's gates.
  const unconfined = effects.writes.filter(({ path }) => !isWithin(confinement?.tree, path));
  const { findings: byPath, plans, specs, sources } = sortWrites(unconfined, origin);
  const prompts = confinement ? [] : promptsOf(call, effects);
  const archivings = confinement ? [] : await archivingsIn(effects, origin);
  const blocking = [
    ...byPath,
    ...checkArguments(call, origin, options),
    ...(await checkFolder(call, origin, options)),
    ...checkRuns(effects, origin, options),
    ...(confinement ? [] : await checkGit(effects, origin, protection)),
    ...(await checkApprovalGates({
      plans,
      specs,
      sources: notKnownOpen(sources),
      prompts,
      archivings,
      writes: unconfined,
      origin,
    })),
    ...(await checkWriteScope(effects, options)),
    ...(limits.length > 0
      ? await inTime(async () => (await import("./limits.ts")).checkLimits(limits, repository))
      : []),
  ].filter(blocks);

  const findings =
    blocking.length > 0 && repository?.configFault
      ? [...blocking, findingsOf("config").block(repository.configFault, "Tell the owner.")]
      : blocking;
  return {
    repository,
    effects,
    findings,
    answer: decide(findings, effects.unknown, repository?.rules.onUnknown ?? "allow"),
  };
}

/** What the call would tell a subagent, or an agent that it starts from the shell. */
function promptsOf({ actions, cwd }: ToolCall, { runs }: Effects): string[] {
  const dispatched = actions
    .filter((action) => action.kind === "dispatch")
    .map(({ text, file }) => [text, file, file && disk.read(absolute(file, cwd))].join("\n"));
  return [...dispatched, ...runs.flatMap((run) => nestedPrompt(run) ?? [])];
}

function checkRuns(
  { runs }: Effects,
  { home, repositoryAt }: Origin,
  { installed, confinement }: JudgeOptions,
): Finding[] {
  return runs
    .filter(({ cwd }) => home || confinement || repositoryAt(cwd)?.rules.enabled)
    .flatMap((run) => checkRun(run, installed) ?? []);
}

function notKnownOpen(sources: readonly RepositoryWrite[]): RepositoryWrite[] {
  const open = new Map<string, boolean>();
  return sources.filter(({ repository, path }) => {
    const key = cacheKey(repository, path);
    if (!open.has(key)) open.set(key, isKnownOpen(repository.root, key));
    return !open.get(key);
  });
}

/** So that a host's next change of format closes the gates. An event that names no tool is left to `onUnknown`. */
function checkArguments(
  { tool, actions }: ToolCall,
  { home }: Origin,
  { confinement }: JudgeOptions,
): Finding[] {
  if (!tool || !(home || confinement)) return [];
  return actions
    .filter((action) => action.kind === "unknown")
    .map(({ why }) =>
      findingsOf("tool-input").block(
        `${tool} can change files, and its arguments cannot be read: ${why}.`,
        "Call it again with the arguments that it documents. If these are those, the owner must upgrade Routelock.",
      ),
    );
}

// The next five load their code only for a call that needs it. Most calls need none.

async function narrowed(effects: Effects, { home }: Origin): Promise<Effects> {
  if (!home || !effects.writes.some(({ by }) => by === "git clean")) return effects;
  const { sparingTracked } = await import("./cleaning.ts");
  return { ...effects, writes: await sparingTracked(effects, home.root).catch(() => effects.writes) };
}

async function checkFolder(
  call: ToolCall,
  { home }: Origin,
  { confinement }: JudgeOptions,
): Promise<readonly Finding[]> {
  if (!call.cwdInDoubt || !home || confinement) return [];
  return inTime(async () => (await import("./other-folders.ts")).checkOtherFolders(call, home));
}

async function checkGit(
  { runs }: Effects,
  origin: Origin,
  protection: Protection,
): Promise<readonly Finding[]> {
  if (!runs.some(({ argv }) => argv.some((word) => DISCARDING.includes(word)))) return [];
  return inTime(async () => (await import("./discards.ts")).checkDiscards(runs, origin, protection));
}

async function checkApprovalGates(subjects: ApprovalSubjects): Promise<readonly Finding[]> {
  const { plans, specs, sources, prompts, archivings } = subjects;
  if (plans.length + specs.length + sources.length + prompts.length + archivings.length === 0) return [];
  return inTime(async () => (await import("./approval-gates.ts")).checkApprovals(subjects));
}

async function checkWriteScope(
  { writes }: Effects,
  { confinement }: JudgeOptions,
): Promise<readonly Finding[]> {
  if (!confinement || writes.length === 0) return [];
  return inTime(async () => (await import("./confinement.ts")).checkConfinement(writes, confinement));
}

async function inTime(check: () => Promise<readonly Finding[]>): Promise<readonly Finding[]> {
  const closed = (why: string) => [
    findingsOf("gates").unknown(
      `A gate applies to this call and could not look: ${why}`,
      "Ask the owner to run: routelock doctor",
    ),
  ];
  let clock: NodeJS.Timeout | undefined;
  const late = new Promise<Finding[]>((resolve) => {
    clock = setTimeout(() => resolve(closed("it ran out of time.")), DEADLINE_MS);
  });
  return Promise.race([check().catch((error) => closed(error.message)), late]).finally(() =>
    clearTimeout(clock),
  );
}
