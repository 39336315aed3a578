import type { HostFile } from "../../core/host.ts";
import type { Fields } from "../../core/json.ts";
import { lostEntry, malformedHook, newlyDisabling, ourEntries, parseSettings } from "../hook-settings.ts";

export const CODEX_HOOKS = ".codex/hooks.json";

/** Codex rejects a file that has one. */
export const hasByteOrderMark = (text = "") => text.startsWith("\uFEFF");

export function invalidSetting(settings: Fields): string | undefined {
  return (
    Object.keys(settings).find((key) => key !== "hooks" && key !== "description") ?? malformedHook(settings)
  );
}

function weakensHooks(beforeText?: string, afterText?: string): string | undefined {
  const [before, after] = [
    parseSettings(beforeText),
    hasByteOrderMark(afterText) ? undefined : parseSettings(afterText),
  ];
  // Codex records its trust in a hook under the hook's position.
  const [was, is] = [before, after].map((settings) =>
    ourEntries(settings).map(({ event, groupIndex, index }) => `${event}:${groupIndex}:${index}`),
  );
  const moved = was?.some((place) => !is?.includes(place));
  return (
    lostEntry(before, after, invalidSetting) ??
    (moved
      ? "moves Routelock's hook entry, which withdraws Codex's trust in it (add hooks after it)"
      : undefined)
  );
}

/**
 * Each setting as `table.key=value`, without quotes or spaces. That is enough to compare two versions of a TOML
 * file, and spares every call of the hook from loading a parser.
 */
function settingLines(toml = ""): string[] {
  let table = "";
  return toml.split("\n").flatMap((written) => {
    const line = written.replace(/#.*|["'\s]/g, "");
    if (line.startsWith("[")) table = `${line.slice(1, -1)}.`;
    return line.includes("=") ? table + line : [];
  });
}

function switches(lines: readonly string[]): string[] {
  return lines.flatMap((line) => {
    if (/(^|\.)features\b.*\b(codex_)?hooks=false/.test(line)) return "switches Codex's hooks off";
    return /^hooks\b.*\.codex\/hooks\.json.*\benabled=false/.test(line) ? `disables a hook (${line})` : [];
  });
}

function weakensConfig(beforeText?: string, afterText?: string): string | undefined {
  const [before, after] = [settingLines(beforeText), settingLines(afterText)];
  const trusts = before.filter((line) =>
    /\btrust_level=trusted|\.codex\/hooks\.json.*\btrusted_hash=/.test(line),
  );
  if (trusts.some((line) => !after.includes(line)))
    return "withdraws the trust that Codex needs to run a project's hooks";
  return newlyDisabling(switches, before, after);
}

export const CODEX_FILES: readonly HostFile[] = [
  { path: CODEX_HOOKS, weakening: weakensHooks },
  { path: ".codex/config.toml", weakening: weakensConfig },
  { path: "~/.codex/config.toml", weakening: weakensConfig },
];
