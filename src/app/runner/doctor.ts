import { join } from "node:path";
import { agentsOf } from "../../config/roles.ts";
import type { PipelineConfig } from "../../config/schema.ts";
import { orProblem } from "../../core/problem.ts";
import { counted } from "../../core/render.ts";
import { type Finding, findingsOf } from "../../core/verdict.ts";
import { withTilde } from "../../sandbox/policy.ts";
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
    const rolesBySight = new Map<string, string[]>();
    for (const agent of agentsOf(config)) {
      const sight = describe(reach({ purpose: "agent", command: agent.command ?? [], agent }), check);
      rolesBySight.set(sight, [...(rolesBySight.get(sight) ?? []), agent.role]);
    }
    const others = [
      ["setup", config.setup && describe(reach({ purpose: "setup", command: [config.setup] }), check)],
      ...Array.from(rolesBySight, ([sight, roles]) => [
        rolesBySight.size > 1 ? `The ${roles.join(", ")}` : "An agent",
        sight,
      ]),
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
      ...others.flatMap(([who, sight]) => (sight ? pass(`${who} also ${sight}`) : [])),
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
      (policy?.places ?? []).filter((place) => place.is === is).map(({ path }) => withTilde(home, path));
    return { reads: paths("read"), writes: paths("write"), gets: Object.keys(variables) };
  };
  const known = beyond ? Object.values(partsOf(beyond)).flat() : [];
  const parts = Object.entries(partsOf(reach)).flatMap(([verb, all]) => {
    const names = all.filter((name) => !known.includes(name)).sort();
    return names.length > 0 ? `${verb} ${names.join(", ")}` : [];
  });
  return parts.length > 0 ? `${parts.join("; ")}.` : "";
}
