import { PENDING_CALL_SECONDS } from "../../core/agent.ts";
import { type Fields, fieldsOf } from "../../core/json.ts";
import { sha256 } from "../../core/sha256.ts";
import { inShell } from "../launcher.ts";
import { relayHook } from "../relay/private-folder.ts";

const HOOKS = {
  SessionStart: { label: "session_start", manner: "tell" },
  PreToolUse: { label: "pre_tool_use", manner: "wait" },
  PostToolUse: { label: "post_tool_use", manner: "tell" },
} as const;

/**
 * The values for `--config` that add our hooks and trust them, for this run alone. Codex skips a hook unless its
 * hash is on record under its place, and takes such records from the user's config and its flags, never a project's.
 * `records` are further ones.
 */
export function hookOverrides(
  events: readonly (keyof typeof HOOKS)[],
  folder: string,
  records: Fields,
): string[] {
  const hooks = events.map((event) => {
    const { label, manner } = HOOKS[event];
    const command = inShell(relayHook(folder, manner));
    // It hashes this very JSON: with its defaults filled in, and the keys in order.
    const handler = { async: false, command, timeout: PENDING_CALL_SECONDS, type: "command" };
    const trusted_hash = `sha256:${sha256(JSON.stringify({ event_name: label, hooks: [handler] }))}`;
    return {
      override: `hooks.${event}=[{hooks=[${inlineToml(handler)}]}]`,
      record: [`/<session-flags>/config.toml:${label}:0:0`, { enabled: true, trusted_hash }] as const,
    };
  });
  const state = { ...records, ...Object.fromEntries(hooks.map(({ record }) => record)) };
  return [
    ...hooks.map(({ override }) => override),
    `hooks.state=${inlineToml(state)}`,
    "features.hooks=true",
  ];
}

/**
 * The user's decisions on the hooks in their Codex home, which has one of the paths `from`, for its stand-in `to`.
 * Ours needs hooks switched on, so where the user has them off, every hook that they have trusted is disabled.
 */
export function movedRecords(config: Fields, from: readonly string[], to: string): Fields {
  const { hooks, codex_hooks } = fieldsOf(config.features);
  const isOff = (hooks ?? codex_hooks) === false;
  const moved = Object.entries(fieldsOf(fieldsOf(config.hooks).state)).flatMap(([place, record]) => {
    const home = from.find((path) => place.startsWith(`${path}/`));
    const { enabled, trusted_hash } = fieldsOf(record);
    const decision = { enabled: isOff ? false : enabled, trusted_hash };
    return home || isOff ? [[home ? to + place.slice(home.length) : place, decision] as const] : [];
  });
  return Object.fromEntries(moved);
}

/** For tables of texts, numbers, booleans and further tables. */
function inlineToml(value: unknown): string {
  if (typeof value !== "object") return JSON.stringify(value);
  const given = Object.entries(fieldsOf(value)).filter(([, each]) => each !== undefined);
  return `{${given.map(([key, each]) => `${JSON.stringify(key)}=${inlineToml(each)}`).join(",")}}`;
}
