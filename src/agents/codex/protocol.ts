import type { HookProtocol } from "../../core/host.ts";
import { type Fields, fieldsOf } from "../../core/json.ts";
import type { ToolCall } from "../../core/tool-call.ts";
import { writeAnswer } from "../claude/protocol.ts";
import { dispatch, hookEvent, patch, shell, type Tools } from "../tools.ts";
import { tellsFolder } from "./transcript.ts";

const TOOLS: Tools = {
  Bash: shell,
  apply_patch: (input) => patch(input, "command"),
  spawn_agent: dispatch,
  send_input: dispatch,
  send_message: dispatch,
  followup_task: dispatch,
};

/** The kinds of file that plans and the gates' own are. No other command pays for a second look. */
const MAY_BE_GATED = /\.(md|jsonc?|toml)\b|allowed_signers|routelock/i;

function folderIsInDoubt({ actions }: ToolCall, event: Fields): boolean {
  return (
    actions.some((action) => action.kind === "shell" && MAY_BE_GATED.test(action.command)) &&
    !("workdir" in fieldsOf(event.tool_input)) &&
    !tellsFolder(event.transcript_path)
  );
}

/** Codex took over Claude Code's events and answers, except that a hook cannot ask. */
export const codex: HookProtocol = {
  read(payload) {
    const event = fieldsOf(payload);
    const read = hookEvent(TOOLS, "PreToolUse", event);
    return read.is === "call" && folderIsInDoubt(read.call, event)
      ? { is: "call", call: { ...read.call, cwdInDoubt: true } }
      : read;
  },
  write: (answer) => writeAnswer(answer.is === "ask" ? { ...answer, is: "deny" } : answer),
};
