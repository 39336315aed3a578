import { stripVTControlCharacters } from "node:util";
import { counted } from "../../../core/render.ts";
import { abridged } from "../../../core/text.ts";
import { blocks, type Finding } from "../../../core/verdict.ts";
import { fill } from "../../../markdown/template.ts";
import { type CommandRun, checkCommand, checkLitter } from "../../../pipeline/checks.ts";
import { changesBetween } from "../../../system/clone/read.ts";
import { agentEnvironment, type Environment, ownerEnvironment } from "../../../system/environment.ts";
import { supervise } from "../../../system/process.ts";
import { inFreshTree, type Job } from "./job.ts";

const OUTPUT_KEPT = 16_000;

/** For anything that runs an agent's code. ROUTELOCK_ITEM also makes `routelock approve` refuse it. */
export function untrustedEnvironment({ config, item }: Job): Environment {
  return { ...agentEnvironment(config.passEnv), ROUTELOCK_ITEM: item.id };
}

/** The words of the user's sandbox, to go before whatever runs an agent's code in this work tree. */
export function wrapFor({ config }: Job, tree: string): string[] {
  return config.wrap.map((word) => fill(word, { tree }));
}

export async function runCommand(
  job: Job,
  cwd: string,
  key: CommandRun["key"],
  line: string,
): Promise<CommandRun> {
  const minutes = job.config.commandMinutes;
  const late = new AbortController();
  const clock = setTimeout(() => late.abort(), minutes * 60_000);
  let output = "";
  job.log(key, { type: "tool", tool: "$", target: line });

  const code = await supervise([...(key === "deploy" ? [] : wrapFor(job, cwd)), "/bin/sh", "-c", line], {
    cwd,
    env:
      key === "deploy" ? { ...ownerEnvironment(), ROUTELOCK_ITEM: job.item.id } : untrustedEnvironment(job),
    signal: AbortSignal.any([job.signal, late.signal]),
    onLine(text) {
      output += `${stripVTControlCharacters(text)}\n`;
      if (output.length > 100 * OUTPUT_KEPT)
        output = output.slice(0, OUTPUT_KEPT) + output.slice(-OUTPUT_KEPT);
    },
  }).finally(() => clearTimeout(clock));

  const exited = code === null ? "was killed" : `exited ${code}`;
  const failure = late.signal.aborted
    ? `ran past ${counted(minutes, "minute")}`
    : code === 0
      ? undefined
      : exited;
  job.log(key, { type: "output", text: output, failed: failure !== undefined });
  return { key, line, failure, output: abridged(output, OUTPUT_KEPT) };
}

interface Occasion {
  /** Completes "Passes …". */
  readonly where: string;
  readonly fix: string;
  readonly watchesLitter?: boolean;
}

/** Runs `setup` and then all of `lines` in a clean checkout, so that one verdict lists every failure. */
export function runInFreshTree(
  job: Job,
  commit: string,
  key: "checks" | "deploy",
  { where, fix, watchesLitter }: Occasion,
): Promise<Finding[]> {
  const { setup } = job.config;
  return inFreshTree(job, commit, async ({ path, snapshot }) => {
    const findings = setup ? [checkCommand(await runCommand(job, path, "setup", setup), where, fix)] : [];
    if (findings.some(blocks)) return findings;
    const before = watchesLitter && (await snapshot());
    for (const line of [job.config[key] ?? []].flat()) {
      findings.push(checkCommand(await runCommand(job, path, key, line), where, fix));
    }
    const litter = before ? await changesBetween(job.clone, before, await snapshot()) : [];
    return [...findings, ...checkLitter(litter.map((change) => change.path))];
  });
}
