// Claude Code, Codex and Gemini CLI share one layout: hooks.<event> lists groups, and each group lists handlers.
// Cursor lists its handlers without groups.
import { type Fields, fieldsOf, isFields, itemsOf, jsonIn } from "../core/json.ts";

/** Stands in each file and status line that `init` may replace and `uninstall` may remove. */
export const OUR_MARK = "Managed by Routelock";

/** Our program, called with a host's name. A user's script or log that is merely named after it is not ours. */
export const RUNS_OUR_HOOK = /(^|[\s/"])routelock-hook\\?"? (claude|codex|gemini|cursor)\b/;

interface HookEntry {
  readonly event: string;
  readonly groupIndex: number;
  readonly index: number;
  /** Its matcher and the like, without the handlers. Undefined for a handler that stands in no group. */
  readonly group: Fields | undefined;
  readonly handler: Fields;
}

/** Undefined for a text that is not a JSON object. A missing or blank file has no settings. */
export function parseSettings(text = ""): Fields | undefined {
  const value = jsonIn(text.trim() || "{}");
  return isFields(value) ? value : undefined;
}

/** For a host that allows comments in its JSON. Every call of the hook loads this file, so it does without a parser for them. */
export function parseCommentedSettings(text = ""): Fields | undefined {
  return parseSettings(text.replace(/("(?:[^"\\\n]|\\.)*")|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g, "$1"));
}

export function ourEntries(settings: Fields | undefined): HookEntry[] {
  return Object.entries(fieldsOf(settings?.hooks))
    .flatMap(([event, groups]) =>
      itemsOf(groups).flatMap((item, groupIndex): HookEntry[] => {
        const { hooks, ...group } = fieldsOf(item);
        if (hooks === undefined) return [{ event, groupIndex, index: 0, group: undefined, handler: group }];
        return itemsOf(hooks).map((handler, index) => ({
          event,
          groupIndex,
          index,
          group,
          handler: fieldsOf(handler),
        }));
      }),
    )
    .filter(({ handler }) => RUNS_OUR_HOOK.test(String(handler.command)));
}

/** Only Claude Code has one. */
export function statusLineOwner(settings: Fields | undefined): "us" | "user" | "nobody" {
  if (settings?.statusLine === undefined) return "nobody";
  return String(fieldsOf(settings.statusLine).command).endsWith(OUR_MARK) ? "us" : "user";
}

/** Where the first hook is that a host would reject. */
export function malformedHook({ hooks = {} }: Fields): string | undefined {
  if (!isFields(hooks)) return "hooks";
  for (const [event, groups] of Object.entries(hooks)) {
    if (!Array.isArray(groups)) return `hooks.${event}`;
    const index = groups.findIndex((group) => !isGroup(fieldsOf(group)));
    if (index >= 0) return `hooks.${event}[${index}]`;
  }
  return undefined;
}

function isGroup({ matcher = "", hooks }: Fields): boolean {
  return typeof matcher === "string" && Array.isArray(hooks) && hooks.map(fieldsOf).every(isHandler);
}

function isHandler(handler: Fields): boolean {
  const required: Fields = {
    command: "command",
    prompt: "prompt",
    agent: "prompt",
    http: "url",
    mcp_tool: "tool",
  };
  const { type, timeout = 1, async = false } = handler;
  const key = required[String(type)];
  return (
    typeof key === "string" &&
    typeof handler[key] === "string" &&
    typeof timeout === "number" &&
    timeout > 0 &&
    typeof async === "boolean"
  );
}

/**
 * How a change of settings would cost us a hook entry. Undefined settings are those that cannot be parsed.
 * `voiding` names a setting for which the host would drop the file's hooks.
 */
export function lostEntry(
  before: Fields | undefined,
  after: Fields | undefined,
  voiding: (settings: Fields) => string | undefined = () => undefined,
): string | undefined {
  const ours = ourEntries(before);
  if (!before || ours.length === 0) return undefined;
  if (!after) return "leaves it as invalid JSON, which voids Routelock's hook entry";
  const kept = ourEntries(after).map(fingerprint);
  if (!ours.every((entry) => kept.includes(fingerprint(entry))))
    return "removes or alters Routelock's hook entry";
  const malformed = voiding(before) ? undefined : voiding(after);
  return malformed && `makes ${malformed} malformed, which can void Routelock's hook entry`;
}

/** The same wherever the entry stands and however its keys are ordered. */
export function fingerprint({
  event,
  group,
  handler,
}: Pick<HookEntry, "event" | "group" | "handler">): string {
  return JSON.stringify([event, group && Object.entries(group).sort(), Object.entries(handler).sort()]);
}

/** The first setting that switches the gates off after a change, and did not before. */
export function newlyDisabling<Settings>(
  switches: (settings: Settings) => readonly string[],
  before: Settings,
  after: Settings,
): string | undefined {
  const already = switches(before);
  return switches(after).find((phrase) => !already.includes(phrase));
}
