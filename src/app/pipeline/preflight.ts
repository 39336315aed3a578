import { existsSync } from "node:fs";
import { join } from "node:path";
import { createAgent } from "../../agents/run.ts";
import { AGENT_KINDS } from "../../config/agent-defaults.ts";
import { PROMPTS_FOLDER } from "../../config/files.ts";
import { agentSettings } from "../../config/roles.ts";
import { problem } from "../../core/problem.ts";
import { type Route, routeNamed } from "../../pipeline/routes.ts";
import { STAGES } from "../../pipeline/stages/stages.ts";
import { git } from "../../system/git.ts";
import { isOnPath } from "../../system/programs.ts";
import { type Pipeline, setIt } from "./pipeline.ts";
import { templatesFor } from "./prompts.ts";
import { hostedForgeOf } from "./services.ts";

/** False for a repository that uses only the approval gates. */
export function hasPipeline({ config: { checks, forge, tracker } }: Pipeline): boolean {
  return checks.length > 0 || forge.kind !== "local" || tracker.kind !== "local";
}

/** Today's rules. Throws a Problem when no task may begin under them. */
export async function soundRules(pipeline: Pipeline, how?: "afresh"): Promise<Pipeline> {
  const today = await pipeline.current(how);
  checkConfig(today);
  return today;
}

/** The same, but undefined where there is no pipeline and no item. A server may be there for the approval gates alone. */
export async function rulesForWork(pipeline: Pipeline): Promise<Pipeline | undefined> {
  const today = await pipeline.current();
  if (!hasPipeline(today) && (await today.store.unfinished()).length === 0) return undefined;
  checkConfig(today);
  return today;
}

function checkConfig(pipeline: Pipeline): void {
  const { config } = pipeline;
  if (config.checks.length === 0) {
    throw problem(
      "config",
      "pipeline.checks in routelock.json is empty, so nothing could judge the code.",
      setIt(pipeline, '["npm test"]'),
    );
  }
  if (config.ci === "forge" && !hostedForgeOf(pipeline))
    throw problem(
      "config",
      'pipeline.ci is "forge", and the forge is the local one.',
      'Set pipeline.forge, or "ci": "local".',
    );
  if (config.prompts !== PROMPTS_FOLDER && !existsSync(join(pipeline.rulesRoot, config.prompts))) {
    throw problem(
      "config",
      `pipeline.prompts names ${config.prompts}, which does not exist.`,
      "Create the folder or correct the name.",
    );
  }
  routeNamed(config);
  for (const { role } of Object.values(STAGES)) {
    createAgent(agentSettings(config, role));
    templatesFor(pipeline, role);
  }
}

/** Throws a Problem for what would otherwise stop an item halfway, after agents have been paid. */
export async function preflight(pipeline: Pipeline): Promise<void> {
  const { project } = pipeline;
  checkConfig(pipeline);
  const [major = 0, minor = 0] = (await git(project.root, ["version"])).match(/\d+/g)?.map(Number) ?? [];
  if (major * 1000 + minor < 2038) {
    throw problem(
      "git",
      `The pipeline merges with \`git merge-tree\`, which needs git 2.38; this is ${major}.${minor}.`,
      "Upgrade git.",
    );
  }
}

/**
 * For a command that is about to start an item and run its agents here. A `command` or a sandbox may find its
 * program where we cannot look, so only a CLI that is started by its plain name is looked for.
 */
export function requireAgents({ config }: Pipeline, { stages }: Route): void {
  if (config.wrap.length > 0) return;
  const missing = stages
    .map((stage) => STAGES[stage])
    .map(({ role }) => ({ role, ...agentSettings(config, role) }))
    .find(({ kind, command }) => !command && !isOnPath(kind));
  if (!missing) return;
  const key = config.roles[missing.role]?.kind ? `pipeline.roles.${missing.role}` : "pipeline.agent";
  const installed = AGENT_KINDS.find((kind) => kind !== "command" && isOnPath(kind));
  throw problem(
    "agent",
    `The ${missing.role} runs on \`${missing.kind}\`, which is not on PATH.`,
    installed
      ? `Install it, or use ${installed}: set ${key} to { "kind": "${installed}" } in routelock.json.`
      : `Install it and sign in, or name another agent in ${key} of routelock.json. To see the pipeline without one: routelock demo`,
  );
}
