import { appendFileSync, mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import type { AgentRun } from "../../agents/run.ts";
import type { PendingCall } from "../../core/agent.ts";
import { isWithin } from "../../core/within.ts";
import { analyseShell } from "../../shell/analyse.ts";
import { shellWord } from "../../shell/quote.ts";
import { disk } from "../../system/file-view.ts";
import { inScratch } from "../../system/files.ts";
import { maskKnown } from "../../system/masking.ts";
import { packagePath } from "../../system/package.ts";
import { realPath } from "../../system/real-path.ts";
import { type AgentJob, runConfinedAgent } from "../runner/agent.ts";
import type { Workplace } from "../runner/reach.ts";
import { fillPlaceholders } from "./fixture.ts";
import type { SimWorkspace } from "./workspace.ts";

/** A temporary folder, whose name says nothing of the card. It is removed afterwards. */
export function inRunScratch<T>(work: (folder: string) => Promise<T>): Promise<T> {
  return inScratch(join(realpathSync(tmpdir()), "work-"), work);
}

/** Runs an agent in a folder within `scratch`, through the runner's sandbox. */
export async function runIsolated(
  workspace: SimWorkspace,
  { path, scratch }: Workplace,
  job: Omit<AgentJob, "variables" | "named">,
): Promise<AgentRun> {
  // Flows call `routelock`, which must be this one whether or not it is on the user's PATH.
  const bin = join(scratch, "bin");
  const self = [process.execPath, packagePath("dist/cli.js")].map(shellWord).join(" ");
  mkdirSync(bin);
  writeFileSync(join(bin, "routelock"), `#!/bin/sh\nexec ${self} "$@"\n`, { mode: 0o755 });
  const variables = { PATH: [bin, process.env.PATH].join(delimiter) };
  const named = Object.keys(workspace.config.placeholders).map((name) =>
    fillPlaceholders(workspace, path, `<${name}>`),
  );
  return runConfinedAgent(
    await workspace.sandbox(),
    { path, scratch, read: [bin], isReadOnly: job.assignment.isolated?.as === "read-only" },
    { ...job, variables, named },
  );
}

/** Stops the writes outside the fixture that can be told from the call. Temporary files are the agent's own affair. */
export function objectionTo(
  { does, target, others = [], cwd }: PendingCall,
  fixtureRoot: string,
  project: string,
): string | undefined {
  const paths =
    does === "shell"
      ? analyseShell(target, { cwd, env: process.env, view: disk }).writes.flatMap(({ path, how }) =>
          how === "handed" ? [] : path,
        )
      : does === "edit"
        ? [target, ...others].map((path) => realPath(path))
        : [];
  const isTemporary = (path: string) =>
    !isWithin(project, path) && [tmpdir(), "/tmp"].some((folder) => isWithin(realPath(folder), path));
  const outside = paths.find((path) => !isWithin(fixtureRoot, path) && !isTemporary(path));
  return outside && `It would write ${outside}, outside the project's folder.`;
}

const LONGEST_STREAM = 100_000_000;

/** Appends an agent's raw lines to a file, up to a size that no honest run reaches. */
export function streamTo(file: string): (line: string) => void {
  let length = 0;
  return (line) => {
    length += line.length;
    if (length <= LONGEST_STREAM) appendFileSync(file, `${maskKnown(line)}\n`);
  };
}
