import { join } from "node:path";
import { applyInit, planInit } from "../../src/app/init/init.ts";
import { findProject } from "../../src/app/project.ts";
import { lacks } from "./programs.mjs";
import { commit, newFolder, read, repository, write } from "./repository.ts";

/** A check that reports the one test that the scripted tester names. */
const PASSING_TEST = `echo '<testcase name="works"/>' > "$ROUTELOCK_EVIDENCE_DIR/results.xml"`;

/** A committed, initialised repository whose roles are played by the scripted agent. The file `red` fails its check. */
export async function scriptedProject({ script = {}, pipeline = {}, files = undefined } = {}) {
  const control = newFolder("control");
  write(control, { "script.json": JSON.stringify(script).replaceAll("$CONTROL", control) });
  const root = repository(files);
  const agent = {
    kind: "command",
    command: [process.execPath, join(import.meta.dirname, "agent.mjs"), control],
    ...pipeline.agent,
  };
  const { checks = ["! cat red"], route, forge } = pipeline;
  // There, a case that no test was seen to pass would wait for a merge approval.
  const seen = route === "staged" || forge ? [PASSING_TEST] : [];
  const config = JSON.stringify({
    pipeline: {
      sandbox: !lacks("bwrap") && { read: [import.meta.dirname], write: [control] },
      ...pipeline,
      agent,
      checks: [...checks, ...seen],
    },
  }).replaceAll("$CONTROL", control);
  write(root, { "routelock.json": config });
  const project = await findProject(root);
  await applyInit(project, await planInit(project));
  commit(root, {}, "Set up Routelock");

  const runs = (role = undefined) =>
    (read(control, "runs.jsonl") ?? "")
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line))
      .filter((run) => !role || run.role === role);
  return { root, project, control, runs, roles: () => runs().map(({ role }) => role) };
}

/** A shell line for the script or the config that waits until the test creates `name` in the control folder. */
export const waitFor = (name) => `until test -e "$CONTROL/${name}"; do sleep 0.1; done`;
