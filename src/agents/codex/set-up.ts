import { readFileSync } from "node:fs";
import { join } from "node:path";
import { findingsOf } from "../../core/verdict.ts";
import { parseSettings } from "../hook-settings.ts";
import { SHARED_SKILL } from "../host-files.ts";
import { HOOK_TIMEOUT_SECONDS, inShell, launcher } from "../launcher.ts";
import { type HostSetUp, skill } from "../set-up.ts";
import { stopEntries } from "../stop-entries.ts";
import { CODEX_HOOKS, hasByteOrderMark, invalidSetting } from "./files.ts";
import { TRUST_STEPS, trustObstacles } from "./trust.ts";

const command = inShell(launcher("codex"));
const handler = { type: "command", command, timeout: HOOK_TIMEOUT_SECONDS };

export const codex: HostSetUp = {
  title: "Codex",
  tested: ["0.177.3"],
  markers: [".codex"],
  firstStep: TRUST_STEPS,
  settings: {
    path: CODEX_HOOKS,
    parse: parseSettings,
    entries: [
      { event: "PreToolUse", group: {}, handler },
      { event: "SessionStart", group: {}, handler },
    ],
  },
  stopEntries: stopEntries("codex", { start: "UserPromptSubmit", stop: "Stop" }, (line, timeout) => ({
    ...handler,
    command: inShell(line),
    timeout,
  })),
  files: () => ({ [SHARED_SKILL]: skill() }),
  rehearsal: (path) => ({
    line: command,
    event: {
      hook_event_name: "PreToolUse",
      tool_name: "apply_patch",
      tool_input: { command: `*** Begin Patch\n*** Delete File: ${path}\n*** End Patch\n` },
    },
  }),
  async obstacles(place) {
    const { block } = findingsOf("codex-settings", CODEX_HOOKS);
    const text = readFileSync(join(place.root, CODEX_HOOKS), "utf8");
    if (hasByteOrderMark(text))
      return [
        block(
          "It starts with a byte-order mark, for which Codex rejects it.",
          "Save it as UTF-8 without one.",
        ),
      ];
    const invalid = invalidSetting(parseSettings(text) ?? {});
    if (!invalid) return trustObstacles(place);
    const says = `${invalid} is malformed, and Codex can drop all of a file's hooks for that.`;
    return [block(says, `Correct or remove ${invalid}.`)];
  },
};
