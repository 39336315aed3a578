// Which settings differ between two versions of a file that several tools share.
import { parse as parseToml } from "smol-toml";
import { isFields, jsonIn } from "./json.ts";

export const SHARED_SETTINGS = /(^|\/)(package\.json|(pyproject|Cargo)\.toml|setup\.cfg|tox\.ini)$/;

/** As dotted keys, such as `tool.ruff.lint.ignore`. Of an INI file, the names of its sections. */
export function changedSettings(path: string, before = "", after = ""): string[] {
  const [old, now] = [settingsOf(path, before), settingsOf(path, after)];
  return [...new Set([...old.keys(), ...now.keys()])].filter((key) => old.get(key) !== now.get(key));
}

/** Each value as JSON. A file that cannot be parsed has none. */
export function settingsOf(path: string, text: string): Map<string, string> {
  try {
    const read = path.endsWith(".json") ? jsonIn : path.endsWith(".toml") ? parseToml : sectionsIn;
    return new Map(settingsIn(read(text)));
  } catch {
    return new Map();
  }
}

function sectionsIn(text: string): Record<string, string> {
  return Object.fromEntries(
    text.split(/^(?=\[)/m).map((section) => [/^\[(.*?)\]/.exec(section)?.[1] ?? "", section.trim()]),
  );
}

function settingsIn(value: unknown, at = ""): [string, string][] {
  if (!isFields(value)) return [[at, JSON.stringify(value)]];
  return Object.entries(value).flatMap(([key, member]) => settingsIn(member, at ? `${at}.${key}` : key));
}
