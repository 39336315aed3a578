import type { HostFile } from "../../core/host.ts";
import { jsonIn } from "../../core/json.ts";

export const OPENCODE_CONFIGS = ["", ".opencode/", "~/.config/opencode/"].flatMap((folder) => [
  `${folder}opencode.json`,
  `${folder}opencode.jsonc`,
]);

const TEXT_OR_COMMENT = /"(?:[^"\\\n]|\\.)*"|\/\/.*|\/\*[\s\S]*?\*\//g;

/**
 * Whether a config has the entry of `plugins` with which opencode 2 leaves ours out. It allows comments and trailing
 * commas, so this looks at its texts alone.
 */
export function leavesPluginOut(config = ""): boolean {
  return (config.match(TEXT_OR_COMMENT) ?? [])
    .map(jsonIn)
    .some((text) => text === "-routelock" || text === "-*");
}

function weakening(before?: string, after?: string): string | undefined {
  return leavesPluginOut(after) && !leavesPluginOut(before) ? "switches Routelock's plugin off" : undefined;
}

export const OPENCODE_FILES: readonly HostFile[] = OPENCODE_CONFIGS.map((path) => ({ path, weakening }));
