import type { HostFile } from "../../core/host.ts";
import { type Fields, fieldsOf, isFields } from "../../core/json.ts";
import { lostEntry, parseCommentedSettings } from "../hook-settings.ts";

export const CURSOR_HOOKS = ".cursor/hooks.json";
export const CURSOR_FORMAT = 1;

/** Where the file first departs from Cursor's documented format. */
export function invalidSetting({ version, hooks }: Fields): string | undefined {
  if (version !== CURSOR_FORMAT) return "version";
  const isHandler = (item: unknown) => isFields(item) && typeof (item.command ?? item.prompt) === "string";
  const [event] =
    Object.entries(fieldsOf(hooks)).find(([, items]) => !Array.isArray(items) || !items.every(isHandler)) ??
    [];
  return event && `hooks.${event}`;
}

export const CURSOR_FILES: readonly HostFile[] = [
  {
    path: CURSOR_HOOKS,
    weakening: (before, after) =>
      lostEntry(parseCommentedSettings(before), parseCommentedSettings(after), invalidSetting),
  },
];
