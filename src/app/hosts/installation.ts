// What a repository holds of each host.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  createScanner,
  type ParseError,
  parse as parseLeniently,
  printParseErrorCode,
} from "jsonc-parser/lib/esm/main.js";
import { OUR_MARK, RUNS_OUR_HOOK } from "../../agents/hook-settings.ts";
import { SHARED_SKILL } from "../../agents/host-files.ts";
import type { HookSettings, HostSetUp } from "../../agents/set-up.ts";
import { SET_UPS } from "../../agents/set-ups.ts";
import { type Fact, known, present, unreadable } from "../../core/fact.ts";
import { HOSTS, type Host } from "../../core/host.ts";
import { isOnPath } from "../../system/programs.ts";
import { readText } from "../../system/text-file.ts";

// The library that edits settings recurses once for each level.
const MAX_NESTING = 100;

/** The hosts that are set up already; else those of which the repository or PATH shows signs; else Claude Code. */
export function detectHosts(root: string): Host[] {
  const installed = installedHosts(root);
  if (installed.length > 0) return installed;
  const found = HOSTS.filter(
    (host) => isOnPath(host) || SET_UPS[host].markers.some((marker) => existsSync(join(root, marker))),
  );
  return found.length > 0 ? found : ["claude"];
}

/** The hosts for which `init` was run, even if some of what it wrote has since been lost or broken. */
export function installedHosts(root: string): Host[] {
  return HOSTS.filter((host) => {
    const { settings, files } = SET_UPS[host];
    const registered = settings && RUNS_OUR_HOOK.test(known(readText(join(root, settings.path))) ?? "");
    return (
      registered || Object.keys(files()).some((path) => path !== SHARED_SKILL && ownerOf(root, path) === "us")
    );
  });
}

/** Whose the file is that stands where one of ours belongs. */
export function ownerOf(root: string, path: string): "us" | "user" | "nobody" {
  const file = readText(join(root, path));
  if (file.is === "absent") return "nobody";
  return known(file)?.includes(OUR_MARK) ? "us" : "user";
}

/** A host's settings, less the entries that depend on a file which is the user's own. */
export function settingsFor(root: string, { settings }: HostSetUp): HookSettings | undefined {
  return (
    settings && {
      ...settings,
      entries: settings.entries.filter(({ needs }) => !needs || ownerOf(root, needs) !== "user"),
    }
  );
}

/** The text with its own line endings, and without a byte-order mark, which Codex would reject. */
export function readSettings(root: string, { path, parse }: HookSettings): Fact<string> {
  const file = readText(join(root, path));
  if (file.is !== "present") return file;
  if (isTooDeep(file.value)) return unreadable(`it is nested more than ${MAX_NESTING} deep`);
  if (!parse(file.value)) return unreadable(whyInvalid(file.value, parse("/**/{}") !== undefined));
  return present(new TextDecoder().decode(readFileSync(join(root, path))));
}

function isTooDeep(text: string): boolean {
  const scanner = createScanner(text, true);
  let depth = 0;
  while (scanner.getPosition() < text.length && depth <= MAX_NESTING) {
    scanner.scan();
    const mark = text.charAt(scanner.getTokenOffset());
    depth = Math.max(0, depth + Number(/[[{]/.test(mark)) - Number(/[\]}]/.test(mark)));
  }
  return depth > MAX_NESTING;
}

function whyInvalid(text: string, allowsComments: boolean): string {
  const errors: ParseError[] = [];
  parseLeniently(text, errors, { disallowComments: !allowsComments });
  const [first] = errors;
  if (!first) return "it is not a JSON object";
  const line = text.slice(0, first.offset).split("\n").length;
  return `it is not valid JSON (${printParseErrorCode(first.error)} on line ${line})`;
}
