import { join } from "node:path";
import { agentSettings } from "../../config/roles.ts";
import type { PipelineConfig } from "../../config/schema.ts";
import { orProblem } from "../../core/problem.ts";
import { counted } from "../../core/render.ts";
import { type Finding, findingsOf } from "../../core/verdict.ts";
import { STAGES } from "../../pipeline/stages/stages.ts";
import { liesIn } from "../../sandbox/policy.ts";
import { disk } from "../../system/file-view.ts";
import type { Project } from "../project.ts";
import { openSandbox, sandboxOwner } from "./open-sandbox.ts";
import { grantsOf, type Reach, reachOf, type Task } from "./reach.ts";
import { confines, describeMechanism } from "./sandbox.ts";

/** Whether the sandbox starts, what a check would see in it, and what `setup` and each agent see besides. */
export function examineSandbox(project: Project, config: PipelineConfig): Promise<readonly Finding[]> {
  const { pass, warn } = findingsOf("sandbox");
  return orProblem(async () => {
    const sandbox = await openSandbox(await sandboxOwner(project, config));
    const nowhere = { path: join(project.state, "no-tree"), scratch: join(project.state, "no-scratch") };
    const reach = (task: Task) => reachOf(sandbox, nowhere, task);
    const check = reach({ purpose: "check", command: config.checks });
    const agents = new Map(
      Object.values(STAGES)
        .map(({ role }) => agentSettings(config, role))
        .map((agent) => [agent.kind, agent]),
    );
    const others = [
      ...(config.setup ? [["setup", reach({ purpose: "setup", command: [config.setup] })] as const] : []),
      ...Array.from(
        agents,
        ([kind, agent]) =>
          [`The ${kind} agent`, reach({ purpose: "agent", command: agent.command ?? [], agent })] as const,
      ),
    ];
    const { read, write } = grantsOf(sandbox);
    return [
      confines(sandbox)
        ? pass(describeMechanism(sandbox))
        : warn(
            describeMechanism(sandbox),
            'For Routelock\'s own, take "sandbox": false or "wrap" out of routelock.json.',
          ),
      pass(`A check ${describe(check)} It is not given ${counted(check.withheld.length, "other variable")}.`),
      ...others.flatMap(([who, own]) =>
        describe(own, check) ? pass(`${who} also ${describe(own, check)}`) : [],
      ),
      ...(check.policy
        ? [
            pass(
              `The network is ${check.policy.network ? "open to all of them" : "closed to checks, and open to setup and agents"}.`,
            ),
          ]
        : []),
      ...[...read, ...write]
        .filter((path) => !disk.entry(path))
        .map((path) =>
          warn(`pipeline.sandbox names ${path}, which does not exist.`, "Create it, or correct the name."),
        ),
    ];
  });
}

/** With `beyond`, only what that lacks. Empty when there is nothing. */
function describe(reach: Reach, beyond?: Reach): string {
  const partsOf = ({ policy, home, variables }: Reach) => {
    const paths = (is: string) =>
      (policy?.places ?? [])
        .filter((place) => place.is === is)
        .map(({ path }) => (liesIn(home, path) ? `~${path.slice(home.length)}` : path));
    return { reads: paths("read"), writes: paths("write"), gets: Object.keys(variables) };
  };
  const known = beyond ? Object.values(partsOf(beyond)).flat() : [];
  const parts = Object.entries(partsOf(reach)).flatMap(([verb, all]) => {
    const names = all.filter((name) => !known.includes(name)).sort();
    return names.length > 0 ? `${verb} ${names.join(", ")}` : [];
  });
  return parts.length > 0 ? `${parts.join("; ")}.` : "";
}
