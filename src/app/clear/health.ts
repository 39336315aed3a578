import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { Health } from "../../clear/facts.ts";
import { counted } from "../../core/render.ts";
import { ownerEnvironment } from "../../system/environment.ts";
import { supervise } from "../../system/process.ts";
import { pathFolders } from "../../system/programs.ts";
import { READ_ONLY } from "./repository.ts";

const HOST_FOLDERS = [".claude", ".codex", ".gemini", ".opencode", ".config/opencode"];
// GSD's present line, and its older one.
const INSTALLS = ["gsd-core", "get-shit-done"];

/** Never with --repair. `folder` holds `.planning/`, and GSD may be installed there or in `root`. */
export async function askHealth(folder: string, root: string, seconds: number): Promise<Health> {
  const tools = gsdTools([folder, root]);
  if (!tools) return { is: "not installed" };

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

function gsdTools(projectFolders: readonly string[]): string[] | undefined {
  const { CLAUDE_CONFIG_DIR, CODEX_HOME } = process.env;
  const below = (folder: string) => HOST_FOLDERS.map((name) => join(folder, name));
  // The project's own copy comes last, since running it runs the repository's code.
  const homes = [
    CLAUDE_CONFIG_DIR || [],
    CODEX_HOME || [],
    below(homedir()),
    ...projectFolders.map(below),
  ].flat();
  const script = homes
    .flatMap((home) => INSTALLS.map((name) => join(home, name, "bin/gsd-tools.cjs")))
    .find(existsSync);
  const program = pathFolders()
    .map((folder) => join(folder, "gsd-tools"))
    .find(existsSync);
  if (script) return [process.execPath, script];
  return program ? [program] : undefined;
}
