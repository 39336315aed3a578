import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { signalGroup } from "../../src/system/process.ts";
import { until } from "./cli.ts";
import { newFolder } from "./repository.ts";

/** Runs a command in a real terminal: a tmux server of the test's own. Its exit code is shown as "[exit N]". */
export function terminal(cwd, argv, env = {}) {
  const socket = join(newFolder("tmux"), "s");
  const tmux = (...args) =>
    execFileSync("tmux", ["-u", "-S", socket, "-f", "/dev/null", ...args], {
      encoding: "utf8",
      env: { ...process.env, ...env },
    });
  tmux(
    "new-session",
    "-d",
    "-x",
    "120",
    "-y",
    "40",
    "-c",
    cwd,
    "sh",
    "-c",
    'trap : INT; "$@"; echo "[exit $?]"; sleep 600',
    "sh",
    ...argv,
    ";",
    "set-option",
    "exit-empty",
    "off",
  );
  const group = Number(tmux("display-message", "-p", "#{pane_pid}"));
  onTestFinished(() => {
    // On a mere hang-up an agent would go on writing to its home folder while that is removed.
    signalGroup({ pid: group }, "SIGKILL");
    tmux("kill-server");
  });

  const screen = (...flags) => tmux("capture-pane", "-p", "-J", "-S", "-", ...flags);
  return {
    screen,
    press: (...keys) => tmux("send-keys", ...keys),
    shows: (pattern) =>
      until(() => pattern.test(screen())).catch(() => {
        throw new Error(`The terminal never showed ${pattern}:\n${screen()}`);
      }),
  };
}
