// On Linux, Node forks to start a program, which takes the longer the more memory it holds. With the database loaded,
// that costs several times what a git command does, and an item runs hundreds. So a large process keeps a few shells,
// and has them start its tools.
import { type ChildProcess, spawn } from "node:child_process";
import type { Socket } from "node:net";
import { problem } from "../core/problem.ts";
import { shellWord } from "../shell/quote.ts";
import { type Environment, ownerEnvironment } from "./environment.ts";
import { cannotStart, type Output, runTool } from "./process.ts";

const LARGE_BYTES = 64 * 2 ** 20;
// Some shells read their commands a byte at a time.
const LONGEST_STDIN = 4096;
const MOST_IDLE = 8;
// A shell's exit codes for a program that may not be run, and for one that is not there.
const NOT_STARTED = [126, 127];
const CODE_WIDTH = 3;

export interface Launch {
  /** Changes to the owner's environment. */
  readonly env?: Environment;
  readonly stdin?: string | Uint8Array;
}

/** Its tools' stderr is its fourth stream. Its own is dropped: there, bash would print a killed tool's tokens. */
type Shell = ChildProcess & {
  readonly stdin: Socket;
  readonly stdout: Socket;
  readonly stdio: { readonly 3: Socket };
};

/** Each with the environment that it was started in, as JSON. */
const idle = new Map<Shell, string>();

/**
 * As `runTool`, for a `detached` tool that needs no working folder. The tool must leave no child behind that prints,
 * since that could pass for a later tool's output. Its codes above 125 may be a shell's: 128 + n for signal n.
 */
export async function launch(argv: readonly string[], options: Launch = {}): Promise<Output> {
  const { env = {}, stdin } = options;
  const removed = Object.entries(env).filter(([, value]) => value === undefined);
  const inherited = { ...ownerEnvironment(), ...Object.fromEntries(removed) };
  const key = JSON.stringify(inherited);
  const command = isLarge() && leavesShellAlone(inherited) && commandFor(argv, options);
  const shell = command && (takeIdle(key) ?? startShell(inherited));
  if (!shell) return runTool(argv, { env: { ...inherited, ...env }, stdin, detached: true });

  const [program = ""] = argv;
  const output = await runIn(shell, command);
  if (!output) {
    const says = `The process that started ${program} was killed, so its result is unknown.`;
    throw problem(program, says, "Try again.");
  }
  if (idle.size < MOST_IDLE) idle.set(shell, key);
  else shell.stdin.end();
  if (NOT_STARTED.includes(output.code)) throw cannotStart(program, output.stderr);
  return output;
}

function isLarge(): boolean {
  try {
    return process.platform === "linux" && process.memoryUsage.rss() > LARGE_BYTES;
  } catch {
    // There is no /proc.
    return false;
  }
}

/** Bash obeys exported options and functions even as /bin/sh. */
const leavesShellAlone = (env: Environment) =>
  !Object.keys(env).some((name) => /^(SHELLOPTS$|BASHOPTS$|BASH_FUNC_)/.test(name));

/** Undefined for long input, and for a word with a NUL, which a shell would drop unnoticed. */
function commandFor(argv: readonly string[], { env = {}, stdin = "" }: Launch): string | undefined {
  const variables = Object.entries(env).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${shellWord(value)}`,
  );
  const call = [...variables, ...argv.map(shellWord)].join(" ");
  if (call.includes("\0") || stdin.length > LONGEST_STDIN) return undefined;
  if (stdin.length === 0) return `${call} </dev/null`;
  const octal = (byte: string) => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`;
  const bytes = Buffer.from(stdin).toString("latin1");
  return `printf '${bytes.replace(/[^\w ]/g, octal)}' | ${call}`;
}

function takeIdle(key: string): Shell | undefined {
  for (const [shell, its] of idle) {
    idle.delete(shell);
    if (its === key) return shell;
    shell.stdin.end();
  }
  return undefined;
}

/** It ends with its input, and so once we have gone and its last tool has finished. */
function startShell(env: Environment): Shell | undefined {
  const shell = spawn("/bin/sh", ["-s", "routelock-launcher"], {
    cwd: "/",
    env,
    detached: true,
    stdio: ["pipe", "pipe", "ignore", "pipe"],
  }) as Shell;
  shell.on("error", () => {}).on("exit", () => idle.delete(shell));
  if (shell.pid === undefined) return undefined;
  for (const stream of [shell.stdin, shell.stdout, shell.stdio[3]]) stream.on("error", () => {}).unref();
  // A service manager stops all of a service's processes at once, and we still need git to wind down.
  shell.stdin.write("trap : TERM\n");
  return shell;
}

/** Undefined if the shell is killed. A word that no tool can guess marks the end of the output. */
async function runIn(shell: Shell, command: string): Promise<(Output & { code: number }) | undefined> {
  const mark = crypto.randomUUID();
  const ending = `printf %${CODE_WIDTH}d%s $? ${mark} >&3; printf %s ${mark}`;
  shell.ref();
  // Without its closing brace, a line that was cut short as we died does not run.
  shell.stdin.write(`{ ${command} 2>&3 3>&-; ${ending}; }\n`);
  const streams = await new Promise<[Buffer, Buffer] | undefined>((answer) => {
    const onExit = () => answer(undefined);
    shell.once("exit", onExit);
    Promise.all([readUpTo(mark, shell.stdout), readUpTo(mark, shell.stdio[3])]).then((both) => {
      shell.off("exit", onExit).unref();
      answer(both);
    });
  });
  if (!streams) return undefined;
  const [stdout, stderr] = [streams[0], streams[1].toString()];
  return { code: Number(stderr.slice(-CODE_WIDTH)), stdout, stderr: stderr.slice(0, -CODE_WIDTH).trim() };
}

function readUpTo(mark: string, stream: Socket): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let recent = Buffer.alloc(0);
  return new Promise((answer) => {
    stream.on("data", function take(chunk: Buffer) {
      chunks.push(chunk);
      recent = Buffer.concat([recent.subarray(-mark.length), chunk]);
      if (!recent.includes(mark)) return;
      stream.off("data", take);
      const all = Buffer.concat(chunks);
      answer(all.subarray(0, all.lastIndexOf(mark)));
    });
  });
}
