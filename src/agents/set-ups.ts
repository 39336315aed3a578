import type { ClearGuard, Host } from "../core/host.ts";
import { claude, guardedClaude } from "./claude/set-up.ts";
import { codex } from "./codex/set-up.ts";
import { copilot } from "./copilot/set-up.ts";
import { cursor } from "./cursor/set-up.ts";
import { dsh } from "./dsh/set-up.ts";
import { gemini } from "./gemini/set-up.ts";
import { opencode } from "./opencode/set-up.ts";
import type { HostSetUp } from "./set-up.ts";

export const SET_UPS: Record<Host, HostSetUp> = { claude, codex, gemini, opencode, dsh, copilot, cursor };

/** Only Claude Code has clear guards. */
export function setUpWith(guards: readonly ClearGuard[], host: Host): HostSetUp {
  return host === "claude" ? guardedClaude(guards) : SET_UPS[host];
}
