import { existsSync, mkdirSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, isAbsolute, join } from "node:path";
import { problem } from "../../core/problem.ts";
import { cureFor } from "../../sandbox/bubblewrap.ts";
import { disk } from "../../system/file-view.ts";
import { inScratch } from "../../system/files.ts";
import { pathFolders } from "../../system/programs.ts";
import { signingKey } from "../approvals/signer.ts";
import type { Project } from "../project.ts";
import { confine } from "./confine.ts";
import { grantsOf } from "./reach.ts";
import type { Mechanism, Sandbox, SandboxOwner, SandboxSettings } from "./sandbox.ts";

const TRIAL_MS = 60_000;
const OR_SWITCH_OFF =
  'To let agents and checks run with all of your rights, set "sandbox": false in the pipeline of routelock.json.';

export async function sandboxOwner(project: Project, settings: SandboxSettings): Promise<SandboxOwner> {
  const { root, gitFolder, folders, state } = project;
  const linked = [...disk.list(join(gitFolder, "worktrees")).keys()].flatMap(
    (name) => disk.read(join(gitFolder, "worktrees", name, "gitdir"))?.trim() ?? [],
  );
  const checkouts = [gitFolder, ...linked].filter((path) => path.endsWith("/.git")).map(dirname);
  return {
    settings,
    root,
    hidden: [gitFolder, ...checkouts],
    folders,
    signingKey: await signingKey(project),
    caches: join(state, "caches"),
  };
}

// What started once is taken to start again. If it does not, that command fails, and nothing runs unconfined.
const started = new Map<string, Mechanism>();

/** Throws a Problem that names the cure, unless a command can be run as the settings ask. */
export async function openSandbox(owner: SandboxOwner): Promise<Sandbox> {
  if (owner.settings.sandbox === false) return { ...owner, mechanism: { is: "off" } };
  grantsOf(owner);
  const key = JSON.stringify([owner.settings.wrap, process.env.PATH]);
  const mechanism = started.get(key) ?? (await workingMechanism(owner));
  started.set(key, mechanism);
  return { ...owner, mechanism };
}

async function workingMechanism(owner: SandboxOwner): Promise<Mechanism> {
  const mechanism = mechanismHere();
  const said = mechanism && (await complaintOf({ ...owner, mechanism }));
  if (mechanism && said === undefined) return mechanism;

  if (owner.settings.wrap.length > 0) {
    if (await isSandboxItself(owner)) return { is: "wrap" };
    if (
      mechanism &&
      !(await complaintOf({ ...owner, settings: { ...owner.settings, wrap: [] }, mechanism }))
    ) {
      const fix = `Correct it, or give it what it needs in pipeline.sandbox. ${OR_SWITCH_OFF}`;
      throw problem(
        "sandbox",
        "The command in pipeline.wrap fails in the sandbox, and is no sandbox itself.",
        fix,
        said,
      );
    }
  }
  const cure =
    process.platform === "linux" ? cureFor(said) : "It needs macOS outside any other sandbox, or Linux.";
  throw problem(
    "sandbox",
    `The sandbox cannot start${mechanism ? "" : ", as there is no `bwrap` on PATH"}, and no agent or check runs without it.`,
    `${cure} ${OR_SWITCH_OFF}`,
    said,
  );
}

function mechanismHere(): Mechanism | undefined {
  if (process.platform === "darwin") return { is: "seatbelt" };
  const program = pathFolders()
    .filter(isAbsolute)
    .map((folder) => join(folder, "bwrap"))
    .find(existsSync);
  return program ? { is: "bubblewrap", program } : undefined;
}

/** Whether `wrap` starts a command, and keeps it from writing to our own folder. */
function isSandboxItself(owner: SandboxOwner): Promise<boolean> {
  mkdirSync(owner.caches, { recursive: true });
  return inScratch(join(owner.caches, "decoy-"), async (decoy) => {
    const tries = ["sh", "-c", 'touch "$0/reached"; true', decoy];
    return (
      (await complaintOf({ ...owner, mechanism: { is: "wrap" } }, tries)) === undefined &&
      disk.list(decoy).size === 0
    );
  });
}

/** Runs a command as a check would be run. Undefined when that works. */
function complaintOf(sandbox: Sandbox, argv = ["true"]): Promise<string | undefined> {
  return inScratch(join(realpathSync(tmpdir()), "routelock-trial-"), async (scratch) => {
    const path = join(scratch, "tree");
    mkdirSync(path);
    const { supervise } = confine(
      { ...sandbox, caches: join(scratch, "caches") },
      { path, scratch },
      { purpose: "check", command: [] },
    );
    const lines: string[] = [];
    const code = await supervise(argv, {
      signal: AbortSignal.timeout(TRIAL_MS),
      onLine: (line) => lines.push(line),
    });
    return code === 0 ? undefined : lines.join("\n") || `It exited ${code}.`;
  });
}
