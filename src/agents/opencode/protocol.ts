import type { HookProtocol } from "../../core/host.ts";
import { type Fields, fieldsOf, textAt } from "../../core/json.ts";
import {
  callEvent,
  dispatch,
  edit,
  keyIn,
  patch,
  replacement,
  shell,
  type Tool,
  type Tools,
  write,
} from "../tools.ts";

const pathKey = (input: Fields) => keyIn(input, "filePath", "path");
const patchText: Tool = (input) => patch(input, "patchText");

/** opencode 2 renamed `filePath` to `path`, and three tools. */
const TOOLS: Tools = {
  write: (input) => write(input, pathKey(input)),
  edit: (input) =>
    edit(input, pathKey(input), [replacement(input, "oldString", "newString", input.replaceAll)]),
  apply_patch: patchText,
  patch: patchText,
  bash: shell,
  shell,
  task: dispatch,
  subagent: dispatch,
  skill: dispatch,
};

/** The other end is our own plugin, assets/hosts/opencode-plugin.js, which takes the answer as it is. */
export const opencode: HookProtocol = {
  read(payload) {
    const event = fieldsOf(payload);
    const cwd = textAt(event, "cwd");
    if (event.event === "session-start") return { is: "session-start", cwd };
    return callEvent(TOOLS, textAt(event, "tool"), event.input, cwd);
  },
  write: (answer) => (answer.is === "allow" ? "" : JSON.stringify(answer)),
};
