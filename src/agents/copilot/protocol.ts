import type { HookProtocol } from "../../core/host.ts";
import { fieldsOf, textAt } from "../../core/json.ts";
import { editFile, patchFiles, textEditor, writeFile } from "../file-tools.ts";
import { callEvent, dispatch, powerShell, shell, type Tools } from "../tools.ts";

const TOOLS: Tools = {
  create: writeFile,
  edit: editFile,
  str_replace_editor: textEditor,
  apply_patch: patchFiles,
  bash: shell,
  powershell: powerShell,
  task: dispatch,
  write_agent: dispatch,
  skill: dispatch,
};

/** Patterns for the tools that the hook must see. Only an MCP server's tools have a hyphen in their names. */
export const COPILOT_MATCHES = [...Object.keys(TOOLS), ".+-.+"];

/** In <server>-<tool> both may have hyphens, but a tool's name that has underscores seldom has them too. */
function ownName(tool: string): string {
  return tool.replace(/-[^-]*_[^-]*$/.test(tool) ? /^.*-/ : /^[^-]*-/, "");
}

export const copilot: HookProtocol = {
  read(payload) {
    const event = fieldsOf(payload);
    const [cwd, tool] = [textAt(event, "cwd"), textAt(event, "toolName") || textAt(event, "tool_name")];
    return callEvent(TOOLS, tool, event.toolArgs ?? event.tool_input, cwd, ownName(tool));
  },
  write(answer) {
    if (answer.is === "allow") return "";
    // A line of progress is the one thing that it shows to the person without deciding anything.
    if (!("reason" in answer)) return JSON.stringify({ message: answer.text, type: "progress" });
    return JSON.stringify({ permissionDecision: "deny", permissionDecisionReason: answer.reason });
  },
};
