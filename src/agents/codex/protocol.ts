import type { HookProtocol } from "../../core/host.ts";
import { fieldsOf } from "../../core/json.ts";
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

/** Codex took over Claude Code's events and answers, except that a hook cannot ask. */
export const codex: HookProtocol = {
  read(payload) {
    const event = fieldsOf(payload);
    const read = hookEvent(TOOLS, "PreToolUse", event);
    if (read.is !== "call" || read.call.tool !== "Bash") return read;
    return "workdir" in fieldsOf(event.tool_input) || tellsFolder(event.transcript_path)
      ? read
      : { is: "call", call: { ...read.call, cwdInDoubt: true } };
  },
  write: (answer) => writeAnswer(answer.is === "ask" ? { ...answer, is: "deny" } : answer),
};
