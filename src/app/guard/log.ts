import { appendFileSync, mkdirSync, readFileSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Host } from "../../core/host.ts";
import { problem } from "../../core/problem.ts";
import { abridged } from "../../core/text.ts";
import type { Action, ToolCall } from "../../core/tool-call.ts";
import { gitFolderAround } from "../../system/git-folder.ts";
import { userFolders } from "../../system/user-folders.ts";
import type { Judged } from "./judge.ts";

export interface LogEntry {
  readonly at: string;
  readonly root: string;
  /** Tells the repository of a worktree even after that is removed. Absent outside one, and in entries of release 0.1. */
  readonly gitFolder?: string;
  readonly host: string;
  readonly tool: string;
  /** The command, the path, the patch or the prompt, abridged. */
  readonly input: string;
  readonly answer: string;
  readonly why: string;
}

// When the log reaches this size it becomes the older half, so the two files never hold much more than twice it.
const HALF_BYTES = 1024 * 1024;
const TEXT_LENGTH = 1000;
const MAX_READ_MIB = 16;
const FIELDS: readonly (keyof LogEntry)[] = ["at", "root", "host", "tool", "input", "answer", "why"];

function files(): [older: string, newer: string] {
  const { state } = userFolders();
  return [join(state, "guard.1.jsonl"), join(state, "guard.jsonl")];
}

/** Undefined unless the call was denied, asked about or not understood. */
export function entryFor(
  host: Host,
  { tool, cwd, actions }: ToolCall,
  { repository, effects, answer }: Judged,
): Omit<LogEntry, "at"> | undefined {
  const root = repository?.root;
  if (answer.is === "allow" && (!root || effects.unknown.length === 0)) return undefined;
  const why = answer.is === "allow" ? `Not understood: ${effects.unknown.join("; ")}` : answer.reason;
  const input = actions.map(describeAction).join("\n");
  return { root: root ?? cwd, host, tool, input, answer: answer.is, why };
}

function describeAction(action: Action): string {
  if ("command" in action) return action.command;
  if ("path" in action) return action.path;
  return "text" in action ? action.text : "";
}

/** A log that cannot be written must not change the answer, so this never throws. */
export function appendToLog({ input, why, ...entry }: Omit<LogEntry, "at">): void {
  try {
    const [older, newer] = files();
    mkdirSync(userFolders().state, { recursive: true });
    if ((statSync(newer, { throwIfNoEntry: false })?.size ?? 0) > HALF_BYTES) renameSync(newer, older);
    const line = {
      at: new Date().toISOString(),
      ...entry,
      gitFolder: gitFolderAround(entry.root),
      input: abridged(input, TEXT_LENGTH),
      why: abridged(why, TEXT_LENGTH),
    };
    appendFileSync(newer, `${JSON.stringify(line)}\n`, { mode: 0o600 });
  } catch {}
}

/** Oldest first. A line that is no entry, such as one that a crash cut short, is left out. */
export function readLog(): LogEntry[] {
  return files().flatMap(linesOf).flatMap(entryIn);
}

function linesOf(file: string): string[] {
  const size = statSync(file, { throwIfNoEntry: false })?.size ?? 0;
  if (size > MAX_READ_MIB * 1024 * 1024)
    throw problem(
      "log",
      `${file} is larger than the limit of ${MAX_READ_MIB} MiB.`,
      "Move it away or delete it.",
    );
  // Not readText, which would refuse the whole log for one character that was cut in half.
  return size > 0 ? new TextDecoder().decode(readFileSync(file)).split("\n") : [];
}

function entryIn(line: string): LogEntry | [] {
  try {
    const entry: LogEntry = JSON.parse(line);
    return FIELDS.every((field) => typeof entry[field] === "string") ? entry : [];
  } catch {
    return [];
  }
}
