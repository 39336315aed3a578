import { cpSync, mkdtempSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CONFIG_FILE } from "../config/files.ts";
import { git } from "../system/git.ts";
import { packagePath } from "../system/package.ts";
import { userFolders } from "../system/user-folders.ts";
import { defaultKey } from "./approvals/signer.ts";
import { readConfig } from "./config.ts";
import { applyInit, planInit } from "./init/init.ts";
import { findProject, type Project } from "./project.ts";
import { openSandbox, sandboxOwner } from "./runner/open-sandbox.ts";
import { confines } from "./runner/sandbox.ts";

export const DEMO_REQUEST = "Add CSV export of the contacts";

/** A sample repository with a scripted agent. Its key and store lie beside it, so the user's own are not touched. */
export async function setUpDemo(): Promise<{ project: Project; stateHome: string; isConfined: boolean }> {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "routelock-demo-")));
  const root = join(home, "contacts");
  cpSync(packagePath("assets/demo/project"), root, { recursive: true });
  await git(root, ["init", "--quiet", "--initial-branch=main", "--template="]);
  const settings = {
    "user.name": "Routelock demo",
    "user.email": "demo@routelock.invalid",
    "core.hooksPath": "/dev/null",
  };
  for (const setting of Object.entries(settings)) await git(root, ["config", ...setting]);

  const stateHome = join(home, "state");
  const project = await findProject(
    root,
    userFolders({ XDG_CONFIG_HOME: join(home, "config"), XDG_STATE_HOME: stateHome }),
  );
  await applyInit(project, await planInit(project), { claudeMd: true, key: defaultKey(project) });

  const config = JSON.parse(readFileSync(join(root, CONFIG_FILE), "utf8"));
  const agent = { kind: "command", command: [process.execPath, packagePath("assets/demo/agent.mjs")] };
  const owner = await sandboxOwner(project, readConfig(root).pipeline);
  const isConfined = await openSandbox(owner).then(confines, () => false);
  writeFileSync(
    join(root, CONFIG_FILE),
    `${JSON.stringify({ ...config, pipeline: { checks: ["node --test"], agent, ...(!isConfined && { sandbox: false }) } }, null, 2)}\n`,
  );
  await git(root, ["add", "--all", "--force"]);
  await git(root, ["commit", "--quiet", "--no-gpg-sign", "--message=Start the contacts sample"]);
  return { project, stateHome, isConfined };
}
