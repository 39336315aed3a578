import type { HostFile } from "../../core/host.ts";
import { type Fields, fieldsOf, isFields } from "../../core/json.ts";
import { findFrontMatter } from "../../markdown/front-matter.ts";
import { lostEntry, malformedHook, newlyDisabling, OUR_MARK, parseSettings } from "../hook-settings.ts";

export const CLAUDE_SETTINGS = ".claude/settings.json";
export const CLAUDE_LOCAL_SETTINGS = ".claude/settings.local.json";
export const CLAUDE_USER_SETTINGS = "~/.claude/settings.json";
export const CLAUDE_COMMAND = ".claude/commands/approve.md";
export const CLAUDE_GATE_COMMAND = ".claude/commands/gate.md";
export const CLAUDE_CLEAR_COMMAND = ".claude/commands/clear.md";
export const CLAUDE_SKILL = ".claude/skills/routelock/SKILL.md";

const STEERING_VARIABLE =
  /^(ROUTELOCK_|CLAUDE_PROJECT_DIR$|CLAUDE_CODE_(SESSION_ATTENDED|SHELL_PREFIX|SIMPLE|SAFE_MODE)$)/;

/** What these settings do against the gates, each as a phrase. */
export function claudeSwitches(settings: Fields = {}): string[] {
  return [
    ...(settings.disableAllHooks ? ["sets disableAllHooks"] : []),
    ...Object.entries(fieldsOf(settings.env))
      .filter(([name]) => STEERING_VARIABLE.test(name))
      .map(([name, value]) => `sets ${name} to ${JSON.stringify(value)}`),
  ];
}

/** Claude Code drops a whole file for one value of the wrong type. These are the settings that are edited most. */
export function invalidSetting(settings: Fields): string | undefined {
  const { model = "", env = {}, permissions = {} } = settings;
  if (typeof model !== "string") return "model";
  if (!isFields(env)) return "env";
  if (!isFields(permissions)) return "permissions";
  const list = ["allow", "ask", "deny"].find((key) => key in permissions && !isListOfText(permissions[key]));
  return list ? `permissions.${list}` : malformedHook(settings);
}

function isListOfText(value: unknown): boolean {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}

/** Undefined when these settings do not mention our plugin. */
function enablesPlugin(settings: Fields | undefined): boolean | undefined {
  const ours = Object.entries(fieldsOf(settings?.enabledPlugins)).filter(([id]) =>
    id.startsWith("routelock@"),
  );
  return ours.length === 0 ? undefined : ours.some(([, enabled]) => enabled);
}

function weakensSettings(beforeText?: string, afterText?: string): string | undefined {
  const [before, after] = [parseSettings(beforeText), parseSettings(afterText)];
  const [was, is] = [enablesPlugin(before), enablesPlugin(after)];
  if (is !== was && (was || is === false)) return "disables Routelock's plugin";
  if (fieldsOf(after?.env).PATH && fieldsOf(after?.env).PATH !== fieldsOf(before?.env).PATH)
    return "sets PATH, where the hook is looked for";
  return lostEntry(before, after, invalidSetting) ?? newlyDisabling(claudeSwitches, before, after);
}

// One of these would take the place of our command, and a model can schedule a command that it may invoke.
function shadowsApprove(_before?: string, after?: string): string | undefined {
  if (after === undefined) return undefined;
  const found = findFrontMatter(after);
  const isForPeople = found?.start === 0 && /^disable-model-invocation: *true\s*$/m.test(found.yaml);
  return isForPeople ? undefined : "defines an /approve that a model can invoke";
}

// The user may well have a command of their own by such a name.
function altersOurs(before?: string, after?: string): string | undefined {
  return before?.includes(OUR_MARK) && after !== before ? "removes or alters Routelock's command" : undefined;
}

export const CLAUDE_FILES: readonly HostFile[] = [
  { path: CLAUDE_SETTINGS, weakening: weakensSettings },
  { path: CLAUDE_LOCAL_SETTINGS, weakening: weakensSettings },
  { path: CLAUDE_USER_SETTINGS, weakening: weakensSettings },
  { path: CLAUDE_COMMAND, weakening: altersOurs },
  { path: CLAUDE_GATE_COMMAND, weakening: altersOurs },
  { path: CLAUDE_CLEAR_COMMAND, weakening: altersOurs },
  { path: CLAUDE_SKILL },
  { path: ".claude/skills/approve/SKILL.md", weakening: shadowsApprove },
  { path: "~/.claude/skills/approve/SKILL.md", weakening: shadowsApprove },
  { path: "~/.claude/commands/approve.md", weakening: shadowsApprove },
];
