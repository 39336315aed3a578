import { randomBytes } from "node:crypto";
import { rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { resolve } from "node:path";
import type { AgentSettings } from "../../config/roles.ts";
import type { Agent } from "../../core/agent.ts";
import { jsonLine } from "../../core/json.ts";
import { problem } from "../../core/problem.ts";
import { packagePath } from "../../system/package.ts";
import { fitsSocket } from "../../system/socket.ts";
import { confiningHook } from "../confining-hook.ts";
import { exchange } from "./exchange.ts";
import type { CliFactory } from "./relayed-cli.ts";
import { type Order, type RelayPlan, socketIn } from "./wire.ts";

const newFolder = (temporary = tmpdir()) => resolve(temporary, `rl-${randomBytes(6).toString("hex")}`);

/** The driver that Codex, Gemini CLI and opencode share. */
export function relayedAgent({ kind, tools }: AgentSettings, createCli: CliFactory): Agent {
  if (tools) {
    const fix = `Remove "tools", and restrict ${kind} in its own settings.`;
    throw problem("config", `An agent's "tools" are Claude Code's rules, which ${kind} would ignore.`, fix);
  }
  if (!fitsSocket(socketIn(newFolder()))) {
    const says = `The path of ${tmpdir()} is too long for the socket that ${kind}'s hook needs.`;
    throw problem("config", says, "Set TMPDIR to a folder with a shorter path.");
  }
  return (assignment) => {
    const folder = newFolder(assignment.sandbox?.temporary);
    const cli = createCli(assignment, folder);
    const { host, files, links, env, prompt, transcripts } = cli;
    const guard = assignment.confinement && confiningHook(host, assignment.confinement);
    const plan: RelayPlan = { folder, files, links, env, guard, transcripts };
    const start: Order = { is: "start", argv: cli.argv(undefined), stdin: prompt };
    const talk = exchange(cli, assignment);
    return {
      argv: [process.execPath, packagePath("dist/relay.js")],
      stdin: jsonLine(plan) + jsonLine(start),
      stopSignal: "SIGTERM",
      ...talk,
      ending(exit) {
        // A relay that was killed has left its folder, with any key that was in the user's settings.
        if (exit.code !== 0) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
        return talk.ending(exit);
      },
    };
  };
}
