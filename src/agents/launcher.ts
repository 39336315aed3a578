import type { HookAnswer, Host } from "../core/host.ts";
import { shellWord } from "../shell/quote.ts";
import { PROTOCOLS } from "./protocols.ts";

export const PROJECT_HOOK = "node_modules/.bin/routelock-hook";
export const NOT_INSTALLED = "Routelock is not installed here, so the approval gates are off.";
export const HOW_TO_INSTALL = "Install routelock in the project or globally.";

/** Hosts let a call through when its hook is late, so this is well above the hook's own deadline. */
export const HOOK_TIMEOUT_SECONDS = 15;
/** The clear gate asks git about the whole tree, and may wait for GSD. */
export const CLEAR_TIMEOUT_SECONDS = 60;
/** Room for the checks on the patch and on its base, and for the ten minutes that a proof gets after them. */
export const PROOF_TIMEOUT_SECONDS = 30 * 60;

const GATES_OFF: HookAnswer = { is: "notice", text: `${NOT_INSTALLED} ${HOW_TO_INSTALL}` };

/**
 * The POSIX shell line that a host runs for each event. It is committed, so it holds no path of this machine.
 * It looks in the checkout's node_modules, then on PATH, then in the main checkout of a linked worktree, and
 * starts no other program before the last. Where it finds nothing it warns and lets the call through.
 */
export function launcher(host: Host, flags: readonly string[] = [], warning = GATES_OFF): string {
  const words = [host, ...flags].join(" ");
  const tryCheckout = `[ -x "$rl_dir/$rl_bin" ] && exec "$rl_dir/$rl_bin" ${words}`;
  return [
    // A project's own options could keep Node from starting, and the host would then let the call through.
    "unset NODE_OPTIONS",
    `rl_bin=${PROJECT_HOOK}`,
    // Gemini CLI fills in any variable of its own environment as it loads the line. Hence odd names, and no $PWD.
    "rl_dir=$(pwd)",
    `until [ -z "$rl_dir" ] || [ -e "$rl_dir/.git" ]; do rl_dir=\${rl_dir%/*}; done`,
    tryCheckout,
    `command -v routelock-hook >/dev/null && exec routelock-hook ${words}`,
    "rl_dir=$(git rev-parse --git-common-dir 2>/dev/null)/..",
    tryCheckout,
    `echo ${shellWord(PROTOCOLS[host].write(warning))}`,
  ].join("; ");
}

/** For a host that hands the line to the user's own shell, which need not be a POSIX one. */
export const inShell = (line: string): string => `sh -c ${shellWord(line)}`;
