import type { HookProtocol } from "../../core/host.ts";
import { type Fields, fieldsOf, textAt, textsIn } from "../../core/json.ts";
import { deleteFile, editFile, patchFiles, writeFile } from "../file-tools.ts";
import { callEvent, dispatch, IGNORED, keyIn, shell, type Tools, write } from "../tools.ts";

const TOOLS: Tools = {
  // It reports an edit under this name too.
  Write: (input) => ("edits" in input || "old_string" in input ? editFile : writeFile)(input),
  Edit: editFile,
  StrReplace: editFile,
  ApplyPatch: patchFiles,
  EditNotebook: (input) =>
    write({ path: input[keyIn(input, "target_notebook", "file_path", "path")] }, "path"),
  Delete: deleteFile,
  Shell: shell,
  Bash: shell,
  Task: dispatch,
};

/** Patterns for the tools that the hook must see. */
export const CURSOR_MATCHES = [...Object.keys(TOOLS), "MCP:.*"];

export function isFromCursor(payload: unknown): boolean {
  const event = fieldsOf(payload);
  return event.hook_event_name === "preToolUse" || "cursor_version" in event || "workspace_roots" in event;
}

export function cursorDecision(reason: string): Fields {
  return { permission: "deny", user_message: reason, agent_message: reason };
}

export const cursor: HookProtocol = {
  read(payload, env) {
    const event = fieldsOf(payload);
    if ((event.hook_event_name ?? "preToolUse") !== "preToolUse") return IGNORED;
    const tool = textAt(event, "tool_name");
    // It leaves `cwd` out, or empty, for a tool that has no folder of its own.
    const cwd = textsIn([event.cwd, event.workspace_roots, env.CURSOR_PROJECT_DIR]).find(Boolean);
    if (!cwd) throw new TypeError("it names no folder");
    return callEvent(TOOLS, tool, event.tool_input, cwd, tool.split(":").at(-1));
  },
  write(answer) {
    if (answer.is === "allow") return "";
    // It takes an answer without a permission for a broken one, and does not act on "ask" before a tool call.
    return JSON.stringify(
      "reason" in answer ? cursorDecision(answer.reason) : { user_message: answer.text, permission: "allow" },
    );
  },
};
