import type { HookProtocol } from "../../core/host.ts";
import { type Fields, fieldsOf } from "../../core/json.ts";
import { dispatch, edit, hookEvent, replacement, shell, type Tools, write } from "../tools.ts";

export const GEMINI_TOOLS: Tools = {
  write_file: (input) => write(input, "file_path"),
  replace: (input) =>
    edit(input, "file_path", [replacement(input, "old_string", "new_string", input.allow_multiple)]),
  run_shell_command: shell,
  invoke_agent: dispatch,
  activate_skill: dispatch,
};

/** In mcp_<server>_<tool> the server's name may have underscores too, so the event's own word comes first. */
function ownName({ tool_name, mcp_context }: Fields): string {
  const given = fieldsOf(mcp_context).tool_name;
  return typeof given === "string" ? given : String(tool_name).replace(/^mcp_[^_]+_/, "");
}

export const gemini: HookProtocol = {
  read(payload) {
    const event = fieldsOf(payload);
    return hookEvent(GEMINI_TOOLS, "BeforeTool", event, ownName(event));
  },
  write(answer) {
    if (answer.is === "allow") return "";
    return JSON.stringify(
      "reason" in answer ? { decision: "deny", reason: answer.reason } : { systemMessage: answer.text },
    );
  },
};
