import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, relative } from "node:path";
import type { Health } from "../../clear/facts.ts";
import { counted } from "../../core/render.ts";
import { ownerEnvironment } from "../../system/environment.ts";
import { supervise } from "../../system/process.ts";
import { pathFolders } from "../../system/programs.ts";
import { realPath } from "../../system/real-path.ts";
import { checkoutAround, type FoundCheckout } from "./checkouts.ts";
import { READ_ONLY, readOnlyGit } from "./repository.ts";

const HOST_FOLDERS = [".claude", ".codex", ".gemini", ".opencode", ".config/opencode"];
// GSD's present line, and its older one.
const INSTALLS = ["gsd-core", "get-shit-done"];

/** Never with --repair. `folder` holds `.planning/`, and GSD may be installed there or in `root`. */
export async function askHealth(
  folder: string,
  root: string,
  checkouts: readonly FoundCheckout[],
  seconds: number,
): Promise<Health> {
  const tools = await gsdTools([folder, root], checkouts);
  if ("is" in tools) return tools;

  const said = { stdout: "", stderr: "" };
  const signal = AbortSignal.timeout(Math.ceil(seconds * 1000));
  const code = await supervise([...tools, "validate", "health"], {
    cwd: folder,
    env: { ...ownerEnvironment(), ...READ_ONLY },
    signal,
    onLine(line, stream) {
      said[stream] += `${line}\n`;
    },
  });
  if (signal.aborted) return { is: "failed", why: `it ran past ${counted(seconds, "second")}` };
  return code === 0 || said.stdout
    ? { is: "answered", output: said.stdout }
    : { is: "failed", why: `it exited ${code} (${said.stderr.trim().slice(0, 200)})` };
}

const scriptsIn = (homes: readonly string[]) =>
  homes.flatMap((home) => INSTALLS.map((name) => join(home, name, "bin/gsd-tools.cjs"))).filter(existsSync);

const hostFoldersIn = (folder: string) => HOST_FOLDERS.map((name) => join(folder, name));

/** The command that starts GSD, or why there is none to run. */
async function gsdTools(
  projectFolders: readonly string[],
  checkouts: readonly FoundCheckout[],
): Promise<string[] | Health> {
  const { CLAUDE_CONFIG_DIR, CODEX_HOME } = process.env;
  const [own] = scriptsIn([CLAUDE_CONFIG_DIR || [], CODEX_HOME || [], hostFoldersIn(homedir())].flat());
  if (own) return [process.execPath, own];

  const local = scriptsIn([...new Set(projectFolders)].flatMap(hostFoldersIn));
  for (const script of local) if (await isInstalledHere(script, checkouts)) return [process.execPath, script];

  const program = pathFolders()
    .map((folder) => join(folder, "gsd-tools"))
    .find(existsSync);
  return program ? [program] : { is: local.length > 0 ? "not yours" : "not installed" };
}

/** What git tracks may have come with a clone or a pull, and a link may lead to such a file. */
async function isInstalledHere(script: string, checkouts: readonly FoundCheckout[]): Promise<boolean> {
  if (realPath(script) !== script) return false;
  const root = checkoutAround(checkouts, script)?.repository.root;
  return (
    !root || (await readOnlyGit(root, "ls-files", "--", `:(literal,icase)${relative(root, script)}`)) === ""
  );
}
