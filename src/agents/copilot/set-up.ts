import { known } from "../../core/fact.ts";
import { type Finding, findingsOf } from "../../core/verdict.ts";
import { isWithin } from "../../core/within.ts";
import { absolute, realPath } from "../../system/real-path.ts";
import { readText } from "../../system/text-file.ts";
import { CLAUDE_LOCAL_SETTINGS, CLAUDE_SETTINGS } from "../claude/files.ts";
import { OUR_MARK, parseCommentedSettings } from "../hook-settings.ts";
import { SHARED_SKILL } from "../host-files.ts";
import { HOOK_TIMEOUT_SECONDS, launcher } from "../launcher.ts";
import { type HostPlace, type HostSetUp, skill } from "../set-up.ts";
import {
  COPILOT_HOME,
  COPILOT_HOOKS,
  COPILOT_SETTINGS,
  COPILOT_USER_FILES,
  disabledHooks,
  trustedFolders,
} from "./files.ts";
import { COPILOT_MATCHES } from "./protocol.ts";

const bash = launcher("copilot");
const HOOKS = {
  version: 1,
  description: `${OUR_MARK}: \`routelock init\` replaces this file.`,
  hooks: {
    preToolUse: [
      { type: "command", matcher: COPILOT_MATCHES.join("|"), bash, timeoutSec: HOOK_TIMEOUT_SECONDS },
    ],
  },
};

export const copilot: HostSetUp = {
  title: "Copilot CLI",
  tested: ["1.0.102"],
  markers: [".github/copilot", ".github/copilot-instructions.md", ".github/hooks"],
  firstStep: "Start it and trust the folder for future sessions too: otherwise it reads no project hooks.",
  files: () => ({ [COPILOT_HOOKS]: `${JSON.stringify(HOOKS, null, 2)}\n`, [SHARED_SKILL]: skill() }),
  rehearsal: (path) => ({ line: bash, event: { toolName: "create", toolArgs: { path, file_text: "" } } }),
  obstacles: async (place) => [...disablingSettings(place.root), ...trustObstacles(place)],
};

const settingsAt = (root: string, path: string) =>
  parseCommentedSettings(known(readText(absolute(path, root)))) ?? {};

const userFiles = () =>
  COPILOT_USER_FILES.map((name) => `${process.env.COPILOT_HOME || COPILOT_HOME}/${name}`);

function disablingSettings(root: string): Finding[] {
  // It reads Claude Code's project settings as its own.
  return [...COPILOT_SETTINGS, CLAUDE_SETTINGS, CLAUDE_LOCAL_SETTINGS, ...userFiles()].flatMap((path) => {
    const { block, warn } = findingsOf("copilot-switch", path);
    const settings = settingsAt(root, path);
    if (settings.disableAllHooks)
      return block("It sets disableAllHooks, which can switch the gates off.", "Remove that setting.");
    return disabledHooks(settings).length > 0
      ? warn(
          "It lists disabledHooks, and Routelock's may be one of them.",
          `See that ${COPILOT_HOOKS} is enabled.`,
        )
      : [];
  });
}

function trustObstacles({ root, hasProgram }: HostPlace): Finding[] {
  const folders = userFiles().flatMap((path) => trustedFolders(settingsAt(root, path)));
  const isTrusted = folders.some((folder) => isWithin(realPath(absolute(folder, root)), realPath(root)));
  if (isTrusted || process.env.COPILOT_ALLOW_ALL === "true") return [];
  // A teammate who does not use this host has never been asked.
  const report = findingsOf("copilot-trust", copilot.title)[hasProgram ? "block" : "warn"];
  return [
    report(
      "Copilot CLI does not trust this folder, so it reads none of its hooks.",
      "Start copilot at the repository's root and choose to trust the folder for future sessions too.",
    ),
  ];
}
