import type { HookProtocol } from "../../core/host.ts";
import { fieldsOf, textAt, textsIn } from "../../core/json.ts";
import { textEditor } from "../file-tools.ts";
import { callEvent, dispatch, edit, replacement, shell, type Tools, write } from "../tools.ts";

const TOOLS: Tools = {
  write: (input) => write(input, "file_path"),
  edit: (input) =>
    edit(input, "file_path", [replacement(input, "old_string", "new_string", input.replace_all)]),
  str_replace_editor: textEditor,
  bash: shell,
  subagent: dispatch,
  subagent_fork: dispatch,
  send_message: dispatch,
  workflow: dispatch,
  ralph: dispatch,
  create_goal: dispatch,
  schedule_create: dispatch,
  skill: dispatch,
};

/** The other end is our own plugin, assets/hosts/dsh-bundle/index.mjs, which takes the answer as it is. */
export const dsh: HookProtocol = {
  read(payload) {
    const event = fieldsOf(payload);
    const cwd = textAt(event, "cwd");
    if (event.event === "approve")
      return { is: "approve", typedByPerson: true, command: "approve", cwd, words: textsIn(event.words) };
    return callEvent(TOOLS, textAt(event, "tool"), event.input, cwd);
  },
  write: (answer) => (answer.is === "allow" ? "" : JSON.stringify(answer)),
};
