import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import type { Readable, Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { problem } from "../core/problem.ts";
import { INFO_FD } from "../sandbox/bubblewrap.ts";
import type { Environment } from "./environment.ts";
import { readLines } from "./lines.ts";

interface Launching {
  readonly cwd?: string | undefined;
  readonly env?: Environment | undefined;
  readonly stdin?: string | Uint8Array | undefined;
}

export interface Output {
  readonly code: number | null;
  readonly stdout: Buffer;
  readonly stderr: string;
}

/**
 * For short, trusted tools. Rejects only when the tool cannot be started.
 * A `detached` one cannot reach the terminal, and Ctrl-C cannot stop it halfway.
 */
export async function runTool(
  [program = "", ...args]: readonly string[],
  { cwd, env, stdin, detached }: Launching & { readonly detached?: boolean } = {},
): Promise<Output> {
  const child = spawn(program, args, {
    cwd,
    env,
    detached,
    stdio: [stdin ? "pipe" : "ignore", "pipe", "pipe"],
  });
  feed(child, stdin);
  const [stdout, stderr]: [Buffer[], Buffer[]] = [[], []];
  child.stdout?.on("data", (chunk) => stdout.push(chunk));
  child.stderr?.on("data", (chunk) => stderr.push(chunk));
  try {
    const [code] = await once(child, "close");
    return { code, stdout: Buffer.concat(stdout), stderr: Buffer.concat(stderr).toString().trim() };
  } catch (error) {
    throw cannotStart(program, (error as Error).message);
  }
}

export const cannotStart = (program: string, why: string): Error =>
  problem(program, `Cannot start ${program}: ${why}.`, `Install ${program} and put it on PATH.`);

export interface Supervision extends Launching {
  readonly signal: AbortSignal;
  /** Sent first; SIGKILL follows. */
  readonly stopSignal?: NodeJS.Signals;
  /** The program is bubblewrap. */
  readonly tellsGroup?: boolean;
  /** With this, stdin stays open after its text. */
  onStart?(stdin: Writable): void;
  onLine(line: string, stream: "stdout" | "stderr"): void;
}

/** `supervise`, in a place and an environment that are already settled. */
export type Supervisor = (
  argv: readonly string[],
  options: Omit<Supervision, "cwd" | "env">,
) => Promise<number | null>;

const GRACE_SECONDS = 2;

// The subshell waits on a pipe that only we hold open. However we die, kill -9 included, the pipe closes and
// the subshell ends the whole group, so that no agent goes on working for nobody.
const WATCHDOG = `(trap '' TERM; read -r _ <&3; kill -TERM 0; sleep ${GRACE_SECONDS}; kill -KILL 0) >/dev/null 2>&1 & exec "$@" 3<&-`;

/**
 * For agents and project commands, which may hang or leave children behind. Runs the program in a process
 * group of its own and ends that group when the program exits or `signal` aborts.
 * Answers with the exit code, which is null when a signal ended the program.
 */
export async function supervise(argv: readonly string[], options: Supervision): Promise<number | null> {
  const { cwd, env, signal } = options;
  if (signal.aborted) return null;
  const child = spawn("/bin/sh", ["-c", WATCHDOG, "routelock", ...argv], {
    cwd,
    env,
    detached: true,
    stdio: ["pipe", "pipe", "pipe", "pipe", options.tellsGroup ? "pipe" : "ignore"],
  });
  feed(child, options.stdin, options.onStart);
  const reading = (["stdout", "stderr"] as const).map((name) =>
    readLines(child[name] as Readable, (line) => options.onLine(line, name)),
  );
  // A sandbox that was asked to stop would kill its program at once, so the program itself is asked.
  let program: { readonly pid?: number | undefined } = child;
  if (options.tellsGroup)
    readLines(child.stdio[INFO_FD] as Readable, (line) => {
      const [, pid] = /"child-pid": *(\d+)/.exec(line) ?? [];
      if (pid) program = { pid: Number(pid) };
    });

  let killer: NodeJS.Timeout | undefined;
  const stop = () => {
    signalGroup(program, options.stopSignal ?? "SIGTERM");
    killer = setTimeout(() => signalGroup(child, "SIGKILL"), GRACE_SECONDS * 1000);
  };
  signal.addEventListener("abort", stop);
  try {
    const [code] = await once(child, "exit");
    signalGroup(child, "SIGKILL");
    // A daemon that left the group may hold the pipes open for ever.
    await Promise.race([Promise.all(reading), sleep(GRACE_SECONDS * 1000, undefined, { ref: false })]);
    return code;
  } finally {
    signal.removeEventListener("abort", stop);
    clearTimeout(killer);
    for (const stream of child.stdio) stream?.destroy();
  }
}

function feed(
  { stdin }: ChildProcess,
  input: Launching["stdin"] = "",
  then = (open: Writable): void => void open.end(),
): void {
  if (!stdin) return;
  // A program is free to exit without reading its input.
  stdin.on("error", () => {}).write(input);
  then(stdin);
}

export function signalGroup({ pid }: { readonly pid?: number | undefined }, signal: NodeJS.Signals): void {
  try {
    if (pid !== undefined) process.kill(-pid, signal);
  } catch {
    // The group is already empty.
  }
}

/** The leaders of process groups among this process's descendants. None where there is no `ps`. */
export async function descendantGroups(): Promise<number[]> {
  // An option for each column: to a POSIX or BSD ps, all that follows "=" is the heading.
  const listed = await runTool(["ps", "-A", "-o", "pid=", "-o", "ppid=", "-o", "pgid="]).catch(
    () => undefined,
  );
  const rows = [...String(listed?.stdout).matchAll(/(\d+) +(\d+) +(\d+)/g)].map((row) =>
    row.slice(1).map(Number),
  );
  const below = (parent: number): number[] =>
    rows.flatMap(([pid = 0, ppid, group]) =>
      ppid === parent ? [...(pid === group ? [pid] : []), ...below(pid)] : [],
    );
  return below(process.pid);
}

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
