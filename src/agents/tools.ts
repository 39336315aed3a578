import { resolve } from "node:path";
import type { HookEvent } from "../core/host.ts";
import { type Fields, fieldsOf, jsonIn, textAt, textsIn } from "../core/json.ts";
import type { Action, Replacement } from "../core/tool-call.ts";
import { FOLDER_KEYS, guessActions } from "./unfamiliar-tool.ts";

/** What a tool would do with this input. Throws when the input is not as we know it. */
export type Tool = (input: Fields) => readonly Action[];

/** A host's own tools, by name. */
export type Tools = Readonly<Record<string, Tool>>;

/** `ownName` is the tool's name without its MCP server's, for a host that does not join them as Claude Code does. */
export function callEvent(
  tools: Tools,
  tool: string,
  given: unknown,
  sessionFolder: string,
  ownName = tool,
): HookEvent {
  const input = inputOf(given);
  const actions = actionsOf(tools, tool, ownName, input);
  const runs = actions.some(({ kind }) => kind === "shell");
  const folder = runs ? textsAt(input, FOLDER_KEYS).find(Boolean) : "";
  return { is: "call", call: { tool, cwd: resolve(sessionFolder, folder ?? ""), actions } };
}

/** Some hosts send the arguments as JSON in a text. Any other text, such as a patch, becomes the field `input`. */
function inputOf(given: unknown): Fields {
  return typeof given === "string" ? fieldsOf(jsonIn(given) ?? { input: given }) : fieldsOf(given);
}

function textsAt(input: Fields, keys: readonly string[]): string[] {
  return keys.map((key) => input[key]).filter((value) => typeof value === "string");
}

/** The first of `keys` that the input has, for an argument that a host's versions name variously. */
export function keyIn(input: Fields, ...keys: readonly [string, ...string[]]): string {
  return keys.find((key) => key in input) ?? keys[0];
}

function actionsOf(tools: Tools, name: string, ownName: string, input: Fields): readonly Action[] {
  const tool = Object.hasOwn(tools, name) ? tools[name] : undefined;
  try {
    return tool ? tool(input) : guessActions(ownName, input);
  } catch (error) {
    return [{ kind: "unknown", why: `in the input of ${name}, ${(error as Error).message}` }];
  }
}

/** For a tool whose name suggests more than it does, such as one that writes a to-do list. */
export const harmless: Tool = () => [];

export const shell: Tool = (input) => [{ kind: "shell", command: textAt(input, "command") }];

const POWERSHELL_READER = /(?<=^|[;|&(\n]\s*)(Get-(Content|ChildItem|Item)|Test-Path|Select-String)\b/gi;

/**
 * Read as bash, with which it shares redirections, pipes and the short names of its file commands. A cmdlet is then a
 * program that we do not know, and may be handed no protected file. Those that only read are spared that.
 */
export const powerShell: Tool = (input) =>
  shell({ command: textAt(input, "command").replaceAll("\\", "/").replace(POWERSHELL_READER, "cat") });

const PATCH_HEADER = /^\s*(\*\*\* (Add|Update|Delete) File:|--- |diff --git )/m;

export function patch(input: Fields, key: string): Action[] {
  const text = textAt(input, key);
  if (!PATCH_HEADER.test(text)) throw new TypeError(`"${key}" is no patch that names a file`);
  return [{ kind: "patch", text }];
}

/** A plan may be named in any field, so all of them count. */
export const dispatch: Tool = (input) => [{ kind: "dispatch", text: textsIn(input).join("\n") }];

export function write(input: Fields, pathKey: string, contentKey = "content"): Action[] {
  const [path, content] = [textAt(input, pathKey), input[contentKey]];
  return [{ kind: "write", path, ...(typeof content === "string" && { content }) }];
}

export function edit(input: Fields, pathKey: string, replacements: readonly Replacement[]): Action[] {
  return [{ kind: "edit", path: textAt(input, pathKey), replacements }];
}

export function replacement(input: Fields, fromKey: string, toKey: string, all: unknown): Replacement {
  return { from: textAt(input, fromKey), to: textAt(input, toKey), all: all === true };
}

export const IGNORED: HookEvent = { is: "answered", answer: { is: "allow" } };

/** For the hosts that took over Claude Code's events. Each has its own name for the one before a tool call. */
export function hookEvent(tools: Tools, beforeTool: string, event: Fields, ownName?: string): HookEvent {
  const [cwd, name] = [textAt(event, "cwd"), textAt(event, "hook_event_name")];
  if (name === beforeTool)
    return callEvent(tools, textAt(event, "tool_name"), event.tool_input, cwd, ownName);
  return name === "SessionStart" ? { is: "session-start", cwd } : IGNORED;
}
