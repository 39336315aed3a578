import { join } from "node:path";
import { findProject } from "../../src/app/project.ts";
import { openSandbox, sandboxOwner } from "../../src/app/runner/open-sandbox.ts";
import { inPreparedTree, runAll } from "../../src/app/runner/runner.ts";
import { parseConfig } from "../../src/config/parse.ts";
import { agentSettings } from "../../src/config/roles.ts";
import { present } from "../../src/core/fact.ts";
import { ensureClone } from "../../src/system/clone/clone.ts";
import { lacks } from "./programs.mjs";
import { git, repository } from "./repository.ts";

/** The runner alone, on the last commit of a repository: no store, forge or item. */
export async function runnerFor(pipeline = {}, root = repository()) {
  const project = await findProject(root);
  const config = { pipeline: { ...(lacks("bwrap") && { sandbox: false }), ...pipeline } };
  const settings = parseConfig(present(JSON.stringify(config))).pipeline;
  const clone = { path: join(project.state, "clone.git"), author: settings.bot };
  await ensureClone(clone, root);
  const logged = [];
  const runner = {
    clone,
    trees: join(project.state, "trees"),
    settings,
    sandbox: async () => openSandbox(await sandboxOwner(project, settings)),
    variables: { GIVEN: "given" },
    signal: new AbortController().signal,
    log: (_source, event) => logged.push(event),
  };
  const inTree = (use) => inPreparedTree(runner, git(root, "rev-parse", "HEAD"), use);
  const checks = (...lines) => inTree((tree) => runAll(tree, "checks", lines));
  return {
    root,
    project,
    runner,
    logged,
    inTree,
    checks,
    check: async (line) => (await checks(line)).at(-1),
    /** A shell line stands in for the agent's CLI. */
    async agent(line, own = {}) {
      const before = logged.length;
      const agent = {
        ...agentSettings(settings, "developer"),
        kind: "command",
        command: ["sh", "-c", line],
        ...own,
      };
      const assignment = { instructions: "", prompt: "", limits: agent.limits };
      const { ending } = await inTree((tree) =>
        tree.runAgent("agent", { settings: agent, assignment, variables: {} }),
      );
      const said = logged.slice(before).filter(({ type }) => type === "text" || type === "notice");
      return { ending, output: said.map(({ text }) => `${text}\n`).join("") };
    },
  };
}
