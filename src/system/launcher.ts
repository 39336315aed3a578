// To start a program Node forks, which takes the longer the more memory it holds. With the database loaded, that costs
// several times what a git command does, and an item runs hundreds. So a large process has a small one start them.
import { type ChildProcess, fork } from "node:child_process";
import { problem } from "../core/problem.ts";
import { packagePath } from "./package.ts";
import { type Output, runTool } from "./process.ts";

const LARGE_BYTES = 120 * 2 ** 20;

type Call = Parameters<typeof runTool>;

export interface Request {
  readonly id: number;
  readonly call: Call;
}

/** It has no output when the tool could not be started. */
export interface Reply {
  readonly id: number;
  readonly output?: Output;
}

let run = runTool;
let hasLauncher = false;

/** As `runTool`, for a tool that is `detached`, is given its whole environment, and needs no working folder. */
export function launch(...call: Call): Promise<Output> {
  try {
    if (!hasLauncher && process.memoryUsage.rss() > LARGE_BYTES) startLauncher();
  } catch {
    // It only saves time.
  }
  return run(...call);
}

/** Tools are started from here until it is ready, and again if it ends. */
function startLauncher(): void {
  hasLauncher = true;
  const launcher = fork(packagePath("dist", "launcher.js"), {
    env: {},
    // It has next to nothing to compute, and each thread and page makes a fork slower.
    execArgv: ["--single-threaded", "--v8-pool-size=1", "--max-semi-space-size=1"],
    detached: true,
    serialization: "advanced",
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  launcher.on("error", () => {}).once("message", () => runThrough(launcher));
  launcher.unref();
  launcher.channel?.unref();
}

function runThrough(launcher: ChildProcess): void {
  const waiting = new Map<number, (reply: Reply | undefined) => void>();
  let lastId = 0;

  launcher.on("message", (reply: Reply) => waiting.get(reply.id)?.(reply));
  launcher.on("disconnect", () => {
    run = runTool;
    for (const answer of waiting.values()) answer(undefined);
  });

  run = async (...call) => {
    const request: Request = { id: ++lastId, call };
    launcher.channel?.ref();
    launcher.send(request);
    const reply = await new Promise<Reply | undefined>((answer) => waiting.set(request.id, answer));
    waiting.delete(request.id);
    if (waiting.size === 0) launcher.channel?.unref();

    const [[program = ""]] = call;
    if (!reply)
      throw problem(
        program,
        `The process that started ${program} was killed, so its result is unknown.`,
        "Try again.",
      );
    return reply.output ?? runTool(...call);
  };
}
