import { fill } from "../../markdown/template.ts";
import { bubblewrapArguments } from "../../sandbox/bubblewrap.ts";
import { hintsFor } from "../../sandbox/hints.ts";
import { disk } from "../../system/file-view.ts";
import { type Supervisor, supervise } from "../../system/process.ts";
import { furnish } from "./furnish.ts";
import { reachOf, sealedOf, type Task, type Workplace } from "./reach.ts";
import type { Sandbox } from "./sandbox.ts";
import { noteSecrets } from "./secrets.ts";

export interface Confined {
  readonly supervise: Supervisor;
  /** What a failure may be owed to, going by the command and what it printed. Empty when nothing points at us. */
  explain(output: string): string;
}

/** The one way in which an agent, `setup` or a check is started. */
export function confine(sandbox: Sandbox, workplace: Workplace, task: Task): Confined {
  const reach = reachOf(sandbox, workplace, task);
  const { policy, home, variables, withheld } = reach;
  const { mechanism, settings } = sandbox;
  const wrap = settings.wrap.map((word) => fill(word, { tree: workplace.path }));
  noteSecrets(settings.passEnv, task.agent ? [task.agent] : []);

  return {
    async supervise(given, options) {
      const argv = [...wrap, ...given];
      if (!policy) return supervise(argv, { ...options, cwd: workplace.path, env: variables });
      const takeOut = furnish(policy, reach, task.purpose);
      try {
        if (mechanism.is !== "bubblewrap") {
          const { inSeatbelt } = await import("../../system/seatbelt.ts");
          const { line, env } = inSeatbelt(policy, { argv, home, variables, scratch: workplace.scratch });
          return await supervise(["/bin/sh", "-c", line], { ...options, cwd: workplace.path, env });
        }
        const outer = [mechanism.program, ...bubblewrapArguments(policy, workplace.path)];
        // Not in the work tree, where a relative entry of a search path would find the run's own files.
        return await supervise([...outer, ...argv], {
          ...options,
          cwd: "/",
          env: variables,
          tellsGroup: true,
        });
      } finally {
        takeOut();
      }
    },

    explain: (output) =>
      hintsFor(
        [...task.command, output.replace(/\[masked[^\]]*\]/g, "")].join("\n"),
        {
          policy,
          home,
          sealed: sealedOf(sandbox),
          variables: withheld,
          root: sandbox.root,
          environment: variables.VIRTUAL_ENV,
        },
        disk,
      ).join("\n"),
  };
}
