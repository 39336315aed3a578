import { posix } from "node:path";
import type { HostFile } from "../core/host.ts";
import { isWithin } from "../core/within.ts";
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

/** A place of the user's, the variable that moves it, and its path below that variable's value. */
const MOVABLE = [
  ["~/.claude", "CLAUDE_CONFIG_DIR", ""],
  ["~/.codex", "CODEX_HOME", ""],
  ["~/.copilot", "COPILOT_HOME", ""],
  ["~/.dsh", "DSH_HOME", ""],
  ["~/.gemini", "GEMINI_CLI_HOME", ".gemini"],
  ["~/.gemini/trustedFolders.json", "GEMINI_CLI_TRUSTED_FOLDERS_PATH", ""],
  ["~/.config/opencode", "XDG_CONFIG_HOME", "opencode"],
  ["~/.config/opencode", "OPENCODE_CONFIG_DIR", ""],
  ["~/.config/opencode/opencode.json", "OPENCODE_CONFIG", ""],
] as const;

/** Those whose variable is set. The hook has the variables of the host that started it. */
const movedPlaces = () =>
  MOVABLE.flatMap(([place, variable, below]) => {
    const moved = process.env[variable];
    return moved ? { place, moved, below } : [];
  });

/** Where the variables have moved a file to, the most specific last. */
export function movedPaths(path: string, places = movedPlaces()): string[] {
  return places
    .filter(({ place }) => isWithin(place, path))
    .map(({ place, moved, below }) => posix.join(moved, below, path.slice(place.length)));
}

/** A file that was moved is also guarded in its usual place, which a session without the variable reads. */
export function guardedHostFiles(): HostFile[] {
  // Read once, since this runs on every tool call and each look at a variable leaves JavaScript.
  const places = movedPlaces();
  return HOST_FILES.flatMap((file) => [
    file,
    ...movedPaths(file.path, places).map((path) => ({ ...file, path })),
  ]);
}

/** What the hosts keep in a repository, which is no source. The rest of .github is. */
export const HOST_FOLDERS = HOST_FILES.filter(({ path }) => !path.startsWith("~")).map(({ path }) =>
  path.split("/", path.startsWith(".github/") ? 2 : 1).join("/"),
);
