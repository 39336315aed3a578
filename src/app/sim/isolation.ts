import { mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import type { PendingCall } from "../../core/agent.ts";
import { isWithin } from "../../core/within.ts";
import { analyseShell } from "../../shell/analyse.ts";
import { shellWord } from "../../shell/quote.ts";
import { agentEnvironment, type Environment } from "../../system/environment.ts";
import { disk } from "../../system/file-view.ts";
import { inScratch } from "../../system/files.ts";
import { packagePath } from "../../system/package.ts";
import { realPath } from "../../system/real-path.ts";

/** A temporary folder, whose name says nothing of the card. It is removed afterwards. */
export function inRunScratch<T>(work: (folder: string) => Promise<T>): Promise<T> {
  return inScratch(join(realpathSync(tmpdir()), "work-"), work);
}

// They would tell the agent where the cards are.
const WHERE_WE_RUN = /^(PWD|OLDPWD|INIT_CWD|_|npm_(package|lifecycle|config_local)_.*)$/;

/** Flows call `routelock`, which must be this one whether or not it is on the user's PATH. */
export function runEnvironment(scratch: string): Environment {
  const bin = join(scratch, "bin");
  const self = [process.execPath, packagePath("dist/cli.js")].map(shellWord).join(" ");
  mkdirSync(bin);
  writeFileSync(join(bin, "routelock"), `#!/bin/sh\nexec ${self} "$@"\n`, { mode: 0o755 });
  const kept = Object.entries(agentEnvironment([])).filter(([name]) => !WHERE_WE_RUN.test(name));
  return { ...Object.fromEntries(kept), PATH: [bin, process.env.PATH].join(delimiter) };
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
