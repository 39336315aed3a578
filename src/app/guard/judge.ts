import type { Effects } from "../../core/effects.ts";
import type { ToolCall } from "../../core/tool-call.ts";
import { blocks, type Finding, findingsOf } from "../../core/verdict.ts";
import { isWithin } from "../../core/within.ts";
import type { Confinement } from "../../core/write-scope.ts";
import { decide } from "../../guard/decision.ts";
import { checkRun, nestedPrompt } from "../../guard/owner-commands.ts";
import type { Site } from "../../guard/site.ts";
import { disk } from "../../system/file-view.ts";
import { absolute } from "../../system/real-path.ts";
import type { Concerns } from "./approval-gates.ts";
import { effectsOf } from "./effects.ts";
import { type Origin, originAt } from "./sites.ts";
import { sortWrites } from "./writes.ts";

export interface Judging {
  /** The folder of our own programs. */
  readonly installed: string;
  readonly confinement?: Confinement | undefined;
}

export interface Judged {
  /** The gated repository that the call is about. Without one, the answer is always "allow". */
  readonly site: Site | undefined;
  readonly effects: Effects;
  readonly findings: readonly Finding[];
  readonly answer: ReturnType<typeof decide>;
}

/** Below every host's own time limit, after which the host would let the call through. */
const DEADLINE_MS = 5000;

/** Never rejects. A call that cannot be understood follows `onUnknown`; a gate that applies and cannot look is closed. */
export async function judgeCall(call: ToolCall, judging: Judging): Promise<Judged> {
  const { confinement } = judging;
  const origin = originAt(call.cwd);
  const effects = await effectsOf(call);

  // Within a pipeline's work tree, the role's write scope takes the place of the project's gates.
  const unconfined = effects.writes.filter(({ path }) => !isWithin(confinement?.tree, path));
  const { findings: atSight, plans, sources } = sortWrites(unconfined, origin);
  const prompts = confinement ? [] : promptsOf(call, effects);
  const held = [
    ...atSight,
    ...checkRuns(effects, origin, judging),
    ...(await checkApprovalGates({ plans, sources, prompts, origin })),
    ...(await checkWriteScope(effects, judging)),
  ].filter(blocks);

  const site =
    origin.home ?? effects.writes.map(({ path }) => origin.siteAt(path)).find((each) => each?.rules.enabled);
  const findings =
    held.length > 0 && site?.configFault
      ? [...held, findingsOf("config").block(site.configFault, "Tell the owner.")]
      : held;
  return {
    site,
    effects,
    findings,
    answer: decide(findings, effects.unknown, site?.rules.onUnknown ?? "allow"),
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
  { home, siteAt }: Origin,
  { installed, confinement }: Judging,
): Finding[] {
  return runs
    .filter(({ cwd }) => home || confinement || siteAt(cwd)?.rules.enabled)
    .flatMap((run) => checkRun(run, installed) ?? []);
}

// The next two load their code only for a call that needs it. Most calls need neither.

async function checkApprovalGates(concerns: Concerns): Promise<readonly Finding[]> {
  const { plans, sources, prompts } = concerns;
  if (plans.length + sources.length + prompts.length === 0) return [];
  return inTime(async () => (await import("./approval-gates.ts")).checkApprovals(concerns));
}

async function checkWriteScope({ writes }: Effects, { confinement }: Judging): Promise<readonly Finding[]> {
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
