// Copilot CLI and Cursor also run the hook that was installed for Claude Code, with its tools' names and arguments of
// their own. So the three share these, which read each one's spelling.
import { type Fields, fieldsOf, itemsOf, textAt } from "../core/json.ts";
import type { Replacement } from "../core/tool-call.ts";
import { edit, keyIn, patch, replacement, type Tool, write } from "./tools.ts";

const PATH_KEYS = ["file_path", "path"] as const;

/** Where a call has both, we cannot tell which of them its host goes by. */
function pathKeysIn(input: Fields): readonly string[] {
  const given = PATH_KEYS.filter((key) => key in input);
  return given.length > 0 ? given : PATH_KEYS;
}

function replacementsIn(input: Fields): Replacement[] {
  const edits = "edits" in input ? itemsOf(input.edits).map(fieldsOf) : [input];
  if (edits.length === 0) throw new TypeError('"edits" is not a list of edits');
  return edits.map((each) =>
    replacement(
      each,
      keyIn(each, "old_string", "old_str"),
      keyIn(each, "new_string", "new_str"),
      each.replace_all,
    ),
  );
}

export const writeFile: Tool = (input) =>
  pathKeysIn(input).flatMap((key) => write(input, key, keyIn(input, "content", "file_text", "contents")));

export const patchFiles: Tool = (input) => patch(input, keyIn(input, "input", "patch"));

/** Copilot CLI also calls its patches edits. */
export const editFile: Tool = (input) =>
  "input" in input || "patch" in input
    ? patchFiles(input)
    : pathKeysIn(input).flatMap((key) => edit(input, key, replacementsIn(input)));

export const deleteFile: Tool = (input) =>
  pathKeysIn(input).map((key) => ({ kind: "delete", path: textAt(input, key) }));

/** One tool whose `command` says what it does, as DSH and Copilot CLI have. */
export const textEditor: Tool = (input) => {
  switch (input.command) {
    case "view":
      return [];
    case "create":
      return write(input, "path", "file_text");
    case "str_replace":
      return edit(input, "path", [replacement({ new_str: "", ...input }, "old_str", "new_str", false)]);
    default:
      return [{ kind: "write", path: textAt(input, "path") }];
  }
};
