import type { HostFile } from "../../core/host.ts";
import { type Fields, fieldsOf, textsIn } from "../../core/json.ts";
import { lostEntry, newlyDisabling, parseCommentedSettings } from "../hook-settings.ts";

export const GEMINI_SETTINGS = ".gemini/settings.json";
export const GEMINI_USER_SETTINGS = "~/.gemini/settings.json";
export const GEMINI_TRUST = "~/.gemini/trustedFolders.json";

/** What these settings do against the gates, each as a phrase. */
export function geminiSwitches(settings: Fields = {}): string[] {
  const { enabled, disabled } = fieldsOf(settings.hooksConfig);
  return [
    ...(enabled === false ? ["sets hooksConfig.enabled to false"] : []),
    ...textsIn(disabled)
      .filter((name) => name.includes("routelock"))
      .map((name) => `lists ${name} in hooksConfig.disabled`),
  ];
}

function weakensSettings(beforeText?: string, afterText?: string): string | undefined {
  const [before, after] = [parseCommentedSettings(beforeText), parseCommentedSettings(afterText)];
  return lostEntry(before, after) ?? newlyDisabling(geminiSwitches, before, after);
}

function weakensTrust(beforeText?: string, afterText?: string): string | undefined {
  const [before = {}, after = {}] = [parseCommentedSettings(beforeText), parseCommentedSettings(afterText)];
  const rank = (level: unknown) => (level === undefined ? 0 : level === "DO_NOT_TRUST" ? -1 : 1);
  const loses = (folder: string) => rank(after[folder]) < rank(before[folder]);
  return Object.keys({ ...before, ...after }).some(loses)
    ? "withdraws the trust that Gemini CLI needs to run a project's hooks"
    : undefined;
}

export const GEMINI_FILES: readonly HostFile[] = [
  { path: GEMINI_SETTINGS, weakening: weakensSettings },
  { path: GEMINI_USER_SETTINGS, weakening: weakensSettings },
  { path: GEMINI_TRUST, weakening: weakensTrust },
];
