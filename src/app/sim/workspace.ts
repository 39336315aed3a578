import { basename, join } from "node:path";
import type { SimConfig } from "../../config/schema.ts";
import { userFolders } from "../../system/user-folders.ts";
import { readOptionalConfig } from "../config.ts";
import { findProject, nearestRoot } from "../project.ts";
import { openSandbox, sandboxOwner } from "../runner/open-sandbox.ts";
import type { Sandbox } from "../runner/sandbox.ts";
import { stateName } from "../state-folder.ts";

/** Where the simulator works. It needs neither a repository nor a config. */
export interface SimWorkspace {
  readonly root: string;
  readonly config: SimConfig;
  /** Outside the project: a folder for each `sim run` or `sim verify`. */
  readonly runs: string;
  /** Throws a Problem when it cannot start. */
  sandbox(): Promise<Sandbox>;
}

export function openSimWorkspace(cwd: string): SimWorkspace {
  const root = nearestRoot(cwd);
  const { sim, pipeline } = readOptionalConfig(root);
  const [folders, name] = [userFolders(), stateName(basename(root), root)];
  async function sandbox(): Promise<Sandbox> {
    const project = await findProject(root).catch(() => ({ root, gitFolder: join(root, ".git"), folders }));
    const state = join(folders.state, "sim-caches", name);
    return openSandbox(await sandboxOwner({ ...project, state }, { ...pipeline, wrap: [] }));
  }
  return { root, config: sim, runs: join(folders.state, "sim", name), sandbox };
}
