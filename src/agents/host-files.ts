import type { HostFile } from "../core/host.ts";
import { CLAUDE_FILES } from "./claude/files.ts";
import { CODEX_FILES } from "./codex/files.ts";
import { COPILOT_FILES } from "./copilot/files.ts";
import { CURSOR_FILES } from "./cursor/files.ts";
import { DSH_FILES } from "./dsh/files.ts";
import { GEMINI_FILES } from "./gemini/files.ts";
import { OPENCODE_FILES } from "./opencode/files.ts";

/** Where every host but Claude Code looks for a project's skills. */
export const SHARED_SKILL = ".agents/skills/routelock/SKILL.md";
export const OPENCODE_PLUGIN = ".opencode/plugins/routelock.js";

export const HOST_FILES: readonly HostFile[] = [
  ...CLAUDE_FILES,
  ...CODEX_FILES,
  ...GEMINI_FILES,
  ...OPENCODE_FILES,
  ...DSH_FILES,
  ...COPILOT_FILES,
  ...CURSOR_FILES,
  { path: SHARED_SKILL },
  { path: OPENCODE_PLUGIN },
];

/** What the hosts keep in a repository, which is no source. The rest of .github is. */
export const HOST_FOLDERS = HOST_FILES.map(({ path }) => path.replace(/^((\.github\/)?[^/]+).*/, "$1"));
