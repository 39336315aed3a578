import type { Effects, Write } from "../core/effects.ts";
import type { DiskEntry, FileView } from "../core/file-view.ts";
import { LIMITS, OutOfSteps } from "./budget.ts";
import { finalText } from "./files/overlay.ts";
import { interpret } from "./language/interpret.ts";
import { inSubshell } from "./outcomes.ts";
import { applyAnyPatch } from "./patch/apply.ts";
import { start } from "./programs/start.ts";
import type { Protection } from "./protection.ts";
import { cannotKnow, pastLimit, type Shell } from "./state.ts";

/** Where a tool call would run. */
interface Place {
  readonly cwd: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly view: FileView;
  readonly protection?: Protection | undefined;
}

/** What a command line would do. It never throws, and never runs anything. */
export function analyseShell(command: string, place: Place): Effects {
  return effectsOf(place, (shell) => inSubshell(shell, (subshell) => interpret(command, subshell)));
}

/** What a `*** Begin Patch` envelope or a unified diff would do. It never throws. */
export function analysePatch(text: string, place: Place): Effects {
  return effectsOf(place, (shell) => applyAnyPatch({ name: "apply_patch", shell }, text));
}

function effectsOf(place: Place, act: (shell: Shell) => void): Effects {
  const shell = newShell(place);
  const { writes, runs, unknown, limits } = shell.analysis;
  let contentsLeft: number = LIMITS.contents;
  try {
    act(shell);
  } catch (error) {
    // What was found so far still holds, but not what any file is left with.
    contentsLeft = 0;
    if (error instanceof OutOfSteps || error instanceof RangeError) {
      pastLimit(shell, {
        why: "the command is too large to follow to its end",
        fix: "Split it into several calls, each with fewer commands or files.",
      });
    } else cannotKnow(shell, `the analysis failed: ${error}`);
  }
  const withContent = (write: Write): Write => {
    const content = write.how === "write" && contentsLeft-- > 0 ? finalText(shell, write.path) : undefined;
    return content === undefined ? write : { ...write, content };
  };
  return {
    writes: [...writes.values()].map(withContent),
    runs: [...runs.values()],
    unknown: [...unknown],
    ...(limits.size > 0 && { limits: [...limits.values()] }),
  };
}

function newShell({ cwd, env, view, protection }: Place): Shell {
  return {
    analysis: {
      view: remembering(view),
      writes: new Map(),
      runs: new Map(),
      unknown: new Set(),
      limits: new Map(),
      protection,
      cut: undefined,
      unfinished: [],
      unread: new Set(),
      searched: 0,
      spare: LIMITS.spare,
      running: [],
      touched: new Map(),
      standIns: new Set(),
      inexact: false,
      literals: new Set([""]),
      isOnDisk: false,
      script: undefined,
      spent: 0,
      depth: 0,
      serial: 0,
      interpret,
      start,
    },
    cwd,
    folderStack: [],
    environment: env,
    variables: new Map(),
    shadowed: new Map(),
    parameters: ["bash"],
    lastArgument: undefined,
    functions: new Map(),
    aliases: new Map(),
    options: new Set(),
    traps: [],
    descriptors: new Map(),
    overlay: { changes: new Map(), shared: false },
    stale: false,
    status: true,
    jump: undefined,
  };
}

/** Every path is resolved from the root, so the same few folders are asked about again and again. */
function remembering(view: FileView): FileView {
  const entries = new Map<string, DiskEntry | undefined>();
  return {
    entry(path) {
      if (!entries.has(path)) entries.set(path, view.entry(path));
      return entries.get(path);
    },
    list: (folder) => view.list(folder),
    read: (path) => view.read(path),
  };
}
