import type { HookProtocol, Host } from "../core/host.ts";
import { claude } from "./claude/protocol.ts";
import { codex } from "./codex/protocol.ts";
import { copilot } from "./copilot/protocol.ts";
import { cursor } from "./cursor/protocol.ts";
import { dsh } from "./dsh/protocol.ts";
import { gemini } from "./gemini/protocol.ts";
import { opencode } from "./opencode/protocol.ts";

export const PROTOCOLS: Record<Host, HookProtocol> = {
  claude,
  codex,
  gemini,
  opencode,
  dsh,
  copilot,
  cursor,
};
