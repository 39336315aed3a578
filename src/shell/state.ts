import type { AndOr, CompoundList, Function as FunctionDefinition, ParsedScript, PipelineNode } from "unbash";
import type { Limit, Run, Write } from "../core/effects.ts";
import type { DiskEntry, FileView } from "../core/file-view.ts";
import { type Budget, LIMITS } from "./budget.ts";
import type { Protection } from "./protection.ts";

/** What every branch and subshell of one command line has in common. */
interface Analysis extends Budget {
  readonly view: FileView;
  readonly writes: Map<string, Write>;
  readonly runs: Map<string, Run>;
  readonly unknown: Set<string>;
  readonly limits: Map<string, Limit>;
  readonly protection: Protection | undefined;
  /** Set while an unknown value stands for the rest of a list that was too long, and says which. */
  cut: string | undefined;
  /** Searches that were given up. They hide a write only if the command goes on to change anything. */
  readonly unfinished: Limit[];
  /** Files on disk that the view could not read. An unknown script or patch may be the text of one. */
  readonly unread: Set<string>;
  /** Counts towards `LIMITS.searched`. */
  searched: number;
  /** What is left of `LIMITS.spare`. */
  spare: number;
  /** The commands that have begun and not yet ended, outermost first. */
  readonly running: Running[];
  /** The names that any overlay holds in each folder. */
  readonly touched: Map<string, Set<string>>;
  /** Made-up values of the right shape, such as a date. They will do in a path, but not in content. */
  readonly standIns: Set<string>;
  /** Set once any text is in use that may be incomplete or out of order, such as the output of `find`. */
  inexact: boolean;
  /** Texts that are exact all the same, because the command spells them out. */
  readonly literals: Set<string>;
  /** Set while a script that was on disk already is followed. Only what is certain of it is reported. */
  isOnDisk: boolean;
  /** The innermost script file on disk that is being followed. */
  script: string | undefined;
  depth: number;
  /** Numbers pipes and temporary files. */
  serial: number;
  /** Words hold commands and programs start programs, so both need a way back into the interpreter. */
  readonly interpret: (script: string | ParsedScript, shell: Shell) => Shell[];
  readonly start: (command: Command, shell: Shell) => Shell[];
}

export interface Command {
  readonly argv: readonly string[];
  /** The same words, with those that cannot be known as they were written. */
  readonly shown: readonly string[];
}

/** A command, and how things stood when it began. */
export interface Running {
  readonly argv: readonly string[];
  readonly shell: Shell;
  readonly input: string;
  readonly writes: number;
}

export interface Variable {
  /** A plain value is the element "0". A variable that was unset has none. */
  readonly elements: ReadonlyMap<string, string>;
  readonly exported?: boolean;
  readonly associative?: boolean;
  /** The name that this one stands for, after `declare -n`. */
  readonly refersTo?: string;
}

export interface Jump {
  readonly kind: "break" | "continue" | "return" | "exit";
  readonly levels: number;
}

/** Whether a command succeeded; undefined when it may have gone either way. */
export type Status = boolean | undefined;

export interface FileNode {
  readonly is: "file";
  /** Its text, or the file on disk that it is a copy of, which is read only if someone asks. */
  readonly text: string | { readonly copyOf: string };
  /** The text is good enough to follow, but not to report. */
  readonly inexact?: boolean;
  /** It has this text only if a command ran that may not have. */
  readonly maybe?: boolean;
  /** Other names of the same file. */
  readonly hardLinks?: readonly string[];
}

export type Node = FileNode | { readonly is: "folder" } | Extract<DiskEntry, { is: "link" }>;
export type Change = Node | { readonly is: "gone"; readonly was: Node | undefined };

/** What earlier commands of the line did to the disk, by resolved path. It is copied on write once shared. */
interface Overlay {
  readonly changes: Map<string, Change>;
  shared: boolean;
}

/** One way that things may stand. Its collections are replaced and never changed, which makes a fork cheap. */
export interface Shell {
  readonly analysis: Analysis;
  cwd: string;
  folderStack: readonly string[];
  environment: Readonly<Record<string, string | undefined>>;
  variables: ReadonlyMap<string, Variable>;
  /** What the locals of the running function hide. */
  shadowed: ReadonlyMap<string, Variable | undefined>;
  /** `$0`, `$1` and so on. */
  parameters: readonly string[];
  /** `$_` */
  lastArgument: string | undefined;
  functions: ReadonlyMap<string, FunctionDefinition>;
  aliases: ReadonlyMap<string, string>;
  options: ReadonlySet<string>;
  traps: readonly string[];
  /** The path behind each open descriptor. One that is missing leads to the agent. */
  descriptors: ReadonlyMap<number, string | undefined>;
  overlay: Overlay;
  /** Set once something has run whose changes to the disk are not in the overlay. */
  stale: boolean;
  status: Status;
  jump: Jump | undefined;
}

/** A program or builtin being run. */
export interface Call {
  readonly name: string;
  readonly args: readonly string[];
  readonly command: Command;
  readonly shell: Shell;
  /** While this is false, what the program prints is unknown. */
  printed: boolean;
}

/** Whatever is changing files, by the name that messages give it. */
export type Actor = Pick<Call, "name" | "shell">;

export type Program = (call: Call) => void;
export type Builtin = (call: Call) => Shell[];

export type Runnable = PipelineNode | AndOr | CompoundList;
/** Loops and functions run their bodies through it, since the interpreter imports them. */
export type Runner = (node: Runnable, shell: Shell) => Shell[];

export function ended(shell: Shell, status: Status): Shell[] {
  shell.status = status;
  return [shell];
}

export function cannotKnow({ analysis }: Shell, why: string): void {
  if (!analysis.isOnDisk) analysis.unknown.add(why);
}

/** Unlike what cannot be known, this counts in a script on disk too: the fault is ours, and the write may be certain. */
export function pastLimit({ analysis }: Shell, limit: Limit): void {
  analysis.unknown.add(limit.why);
  analysis.limits.set([limit.why, ...(limit.folders ?? [])].join("\0"), limit);
}

export const UNNEST = "Write it with less nesting, or as several calls.";

export function onDisk<Result>({ analysis }: Shell, follow: () => Result): Result {
  const before = analysis.isOnDisk;
  analysis.isOnDisk = true;
  try {
    return follow();
  } finally {
    analysis.isOnDisk = before;
  }
}

export const containsStandIn = ({ analysis }: Shell, text: string): boolean =>
  [...analysis.standIns].some((standIn) => text.includes(standIn));

/** Runs something that may call itself without end. */
export function deeper(shell: Shell, run: () => Shell[]): Shell[] {
  if (shell.analysis.depth >= LIMITS.depth) {
    pastLimit(shell, { why: `commands are nested more than ${LIMITS.depth} deep`, fix: UNNEST });
    return ended(shell, undefined);
  }
  shell.analysis.depth += 1;
  const outcomes = run();
  shell.analysis.depth -= 1;
  return outcomes;
}
