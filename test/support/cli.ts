import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { vi } from "vitest";

export const CLI = join(import.meta.dirname, "../../dist/cli.js");

/** Starts the built command. `ended` gives its exit code and output. */
export function start(cwd, args, env = {}) {
  const child = spawn(process.execPath, [CLI, ...args], {
    cwd,
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  let err = "";
  child.stderr.on("data", (chunk) => {
    err += chunk;
  });
  const ended = Promise.all([text(child.stdout), once(child, "close")]).then(([out, [exit]]) => ({
    exit,
    out,
    err,
  }));
  return { child, ended, progress: () => err };
}

export const routelock = (cwd, args, env = {}) => start(cwd, args, env).ended;

export async function json(cwd, args, env = {}) {
  const { exit, out, err } = await routelock(cwd, [...args, "--json"], env);
  if (!out) throw new Error(`routelock ${args.join(" ")} exited ${exit} with no JSON:\n${err}`);
  return { exit, ...JSON.parse(out) };
}

export async function approve(cwd, id, stage, env = {}) {
  const { data } = await json(cwd, ["approve", id, stage], env);
  return json(cwd, ["approve", id, stage, "--confirm", data.code], env);
}

export const until = (holds) => vi.waitUntil(holds, { timeout: 100_000, interval: 100 });

/** A process that has ended but that nobody has reaped counts as gone. */
export async function isRunning(pid) {
  const state = await text(spawn("ps", ["-o", "stat=", "-p", String(pid)]).stdout);
  return /^\s*[^Z\s]/.test(state);
}

/** A process in a sandbox has another id there, so it is found by the words of its command. */
export async function isRunningWith(words) {
  return (await text(spawn("ps", ["-A", "-ww", "-o", "args="]).stdout)).includes(words);
}
