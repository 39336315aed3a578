import { resolve } from "node:path";
import type { PendingCall } from "../../core/agent.ts";
import type { Host } from "../../core/host.ts";
import { fieldsOf } from "../../core/json.ts";
import type { Action } from "../../core/tool-call.ts";
import { analysePatch } from "../../shell/analyse.ts";
import { shellWord } from "../../shell/quote.ts";
import { disk } from "../../system/file-view.ts";
import { PROTOCOLS } from "../protocols.ts";
import type { CallRequest } from "./relayed-cli.ts";

const READS = ["read_file", "read", "view_image"];
const SKILLS = ["activate_skill", "skill"];
const SEARCHES = ["grep_search", "grep", "glob", "list_directory"];
const TARGET_KEYS = [
  "file_path",
  "filePath",
  "command",
  "pattern",
  "dir_path",
  "path",
  "url",
  "name",
  "agent_name",
  "description",
];

export function targetOf(input: unknown): string {
  return TARGET_KEYS.map((key) => fieldsOf(input)[key]).find((value) => typeof value === "string") ?? "";
}

/** The hook's protocol knows what writes or runs. Undefined when `event` is not a call of this host. */
export function callOf(
  host: Host,
  { id, tool, input }: CallRequest,
  event: unknown,
): PendingCall | undefined {
  if (typeof fieldsOf(event).cwd !== "string") return undefined;
  const read = PROTOCOLS[host].read(event, {});
  if (read.is !== "call") return undefined;
  const { cwd, actions } = read.call;
  const [call, target, [first]] = [{ id, tool, cwd }, targetOf(input), actions];

  if (first?.kind === "shell") return { ...call, does: "shell", target: first.command };
  if (SKILLS.includes(tool)) return { ...call, does: "skill", target };
  if (first?.kind === "dispatch") return { ...call, does: "delegate", target };
  if (READS.includes(tool)) return { ...call, does: "read", target: resolve(cwd, target) };
  const [path, ...others] = actions.flatMap((action) => pathsWritten(action, cwd));
  if (path) return { ...call, does: "edit", target: path, others };
  if (!SEARCHES.includes(tool)) return { ...call, does: "other", target };
  // Where a search looks matters as much as what it looks for.
  const { pattern, path: place, dir_path } = fieldsOf(input);
  const words = [tool, pattern, place, dir_path].filter((word) => typeof word === "string");
  return { ...call, does: "shell", target: words.map(shellWord).join(" ") };
}

function pathsWritten(action: Action, cwd: string): string[] {
  if (action.kind !== "patch") return "path" in action ? [resolve(cwd, action.path)] : [];
  return analysePatch(action.text, { cwd, env: {}, view: disk }).writes.map(({ path }) => path);
}
