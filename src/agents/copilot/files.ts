import type { HostFile } from "../../core/host.ts";
import { type Fields, textsIn } from "../../core/json.ts";
import { newlyDisabling, parseCommentedSettings } from "../hook-settings.ts";

export const COPILOT_HOOKS = ".github/hooks/routelock.json";
export const COPILOT_SETTINGS = [".github/copilot/settings.json", ".github/copilot/settings.local.json"];
export const COPILOT_HOME = "~/.copilot";
/** In its home. */
export const COPILOT_USER_FILES = ["settings.json", "config.json"];

export function trustedFolders(settings: Fields = {}): string[] {
  return textsIn([settings.trustedFolders, settings.trusted_folders]);
}

/** Its keys do not show whose hook they stand for, so any of them may be ours. */
export function disabledHooks(settings: Fields = {}): string[] {
  return textsIn(settings.disabledHooks);
}

function switches(settings: Fields = {}): string[] {
  return [
    ...(settings.disableAllHooks ? ["sets disableAllHooks"] : []),
    ...disabledHooks(settings).map((key) => `lists ${key} in disabledHooks`),
  ];
}

function weakening(beforeText?: string, afterText?: string): string | undefined {
  const [before, after] = [parseCommentedSettings(beforeText), parseCommentedSettings(afterText)];
  const kept = trustedFolders(after);
  return trustedFolders(before).some((folder) => !kept.includes(folder))
    ? "withdraws the trust that Copilot CLI needs to run a project's hooks"
    : newlyDisabling(switches, before, after);
}

export const COPILOT_FILES: readonly HostFile[] = [
  { path: COPILOT_HOOKS },
  ...COPILOT_SETTINGS.map((path) => ({ path, weakening })),
  ...COPILOT_USER_FILES.map((name) => ({ path: `${COPILOT_HOME}/${name}`, weakening })),
];
