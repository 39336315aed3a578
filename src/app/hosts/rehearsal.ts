import { devNull } from "node:os";
import { delimiter, join } from "node:path";
import { HOOK_TIMEOUT_SECONDS, HOW_TO_INSTALL, NOT_INSTALLED } from "../../agents/launcher.ts";
import { SET_UPS } from "../../agents/set-ups.ts";
import { CONFIG_FILE, SIGNERS_FILE } from "../../config/files.ts";
import type { Host } from "../../core/host.ts";
import { type Finding, findingsOf } from "../../core/verdict.ts";
import { ownerEnvironment } from "../../system/environment.ts";
import { supervise } from "../../system/process.ts";
import { pathWithoutNpx } from "../../system/programs.ts";

/** Runs the line that a host has registered, with a write that the hook must deny. */
export async function rehearse(root: string, host: Host): Promise<Finding> {
  const { title, rehearsal } = SET_UPS[host];
  const { line, event } = rehearsal(join(root, SIGNERS_FILE));
  const lines: string[] = [];
  await supervise(["sh", "-c", line], {
    cwd: root,
    env: {
      ...ownerEnvironment(),
      PATH: pathWithoutNpx().join(delimiter),
      CLAUDE_PROJECT_DIR: root,
      // No log can be written there, so this denial does not pass for an agent's.
      XDG_STATE_HOME: devNull,
    },
    stdin: JSON.stringify({ ...event, cwd: root }),
    signal: AbortSignal.timeout(HOOK_TIMEOUT_SECONDS * 1000),
    onLine: (text) => lines.push(text),
  });

  const said = lines.join("\n");
  const { pass, block } = findingsOf(`${host}-hook`, title);
  if (said.includes("BLOCKED [approval-gates]")) return pass(`Its hook denied a write of ${SIGNERS_FILE}.`);
  if (said.includes(NOT_INSTALLED))
    return block(
      "routelock-hook is neither in node_modules/.bin nor on PATH, so the gates are off.",
      HOW_TO_INSTALL,
    );
  const fix = `See that ${CONFIG_FILE} is there with its gates on, and that \`node\` is on PATH. Then install routelock again.`;
  return block(`Its hook let a write of ${SIGNERS_FILE} through.`, fix, said);
}
