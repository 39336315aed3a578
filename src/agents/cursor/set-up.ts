import { join } from "node:path";
import { known } from "../../core/fact.ts";
import { findingsOf } from "../../core/verdict.ts";
import { readText } from "../../system/text-file.ts";
import { parseCommentedSettings } from "../hook-settings.ts";
import { SHARED_SKILL } from "../host-files.ts";
import { HOOK_TIMEOUT_SECONDS, inShell, launcher } from "../launcher.ts";
import { type HostSetUp, skill } from "../set-up.ts";
import { CURSOR_FORMAT, CURSOR_HOOKS, invalidSetting } from "./files.ts";
import { CURSOR_MATCHES } from "./protocol.ts";

const command = inShell(launcher("cursor"));
const handler = { command, matcher: CURSOR_MATCHES.join("|"), timeout: HOOK_TIMEOUT_SECONDS };

export const cursor: HostSetUp = {
  title: "Cursor",
  tested: [],
  markers: [".cursor", ".cursorrules"],
  firstStep: "Open the repository's root and trust the workspace: otherwise it reads no project hooks.",
  settings: {
    path: CURSOR_HOOKS,
    parse: parseCommentedSettings,
    version: CURSOR_FORMAT,
    entries: [{ event: "preToolUse", group: undefined, handler }],
  },
  files: () => ({ [SHARED_SKILL]: skill() }),
  rehearsal: (file_path) => ({
    line: command,
    event: { hook_event_name: "preToolUse", tool_name: "Write", tool_input: { file_path, content: "" } },
  }),
  async obstacles({ root }) {
    const invalid = invalidSetting(parseCommentedSettings(known(readText(join(root, CURSOR_HOOKS)))) ?? {});
    if (!invalid) return [];
    return [
      findingsOf("cursor-settings", CURSOR_HOOKS).block(
        `${invalid} is malformed, and Cursor can drop all of a file's hooks for that.`,
        invalid === "version" ? `Set version to ${CURSOR_FORMAT}.` : `Correct or remove ${invalid}.`,
      ),
    ];
  },
};
