import { LIMITS, spend } from "./budget.ts";
import { joinOverlays, shareOverlay } from "./files/overlay.ts";
import type { Shell, Variable } from "./state.ts";
import { UNKNOWN } from "./text.ts";

export function fork(shell: Shell): Shell {
  shareOverlay(shell);
  return { ...shell };
}

/** Sorts outcomes by their status. One whose status is not known goes both ways. */
export function byStatus(shells: readonly Shell[]): Record<"passed" | "failed" | "left", Shell[]> {
  const running = shells
    .filter(({ jump }) => !jump)
    .flatMap((shell) =>
      shell.status === undefined ? [true, false].map((status) => ({ ...fork(shell), status })) : shell,
    );
  return {
    passed: settle(running.filter(({ status }) => status)),
    failed: settle(running.filter(({ status }) => !status)),
    left: shells.filter(({ jump }) => jump),
  };
}

/** Joins the outcomes that later commands cannot tell apart, and more of them when there are too many. */
export function settle(shells: readonly Shell[]): Shell[] {
  const kept: Shell[] = [];
  for (const shell of shells) {
    const isFull = kept.length >= LIMITS.outcomes;
    const twin = kept.find((other) => isAlike(shell, other));
    const host = twin ?? (isFull ? kept.findLast((other) => isSameJump(shell, other)) : undefined);
    if (host) mergeInto(host, shell);
    else kept.push(shell);
  }
  return kept;
}

/** Makes `shell` stand for `other` too: whatever they disagree on becomes unknown. */
export function mergeInto(shell: Shell, other: Shell): void {
  joinOverlays(shell, other);
  if (shell.status !== other.status) shell.status = undefined;
  if (shell.cwd !== other.cwd) shell.cwd = `/${UNKNOWN}`;
  for (const name of differingVariables(shell, other)) {
    const blurred = { ...shell.variables.get(name), elements: new Map([["0", UNKNOWN]]) };
    shell.variables = new Map(shell.variables).set(name, blurred);
  }
}

/** Runs in a copy of the shell, of which only the changes to files and the status are kept. */
export function inSubshell(shell: Shell, run: (subshell: Shell) => Shell[]): void {
  const [first = shell, ...others] = run({ ...shell, traps: [] }).flatMap(runTraps);
  for (const other of others) mergeInto(first, other);
  shell.overlay = first.overlay;
  shell.stale = first.stale;
  shell.status = first.status;
}

function runTraps(shell: Shell): Shell[] {
  const { traps } = shell;
  if (traps.length === 0) return [shell];
  return shell.analysis.interpret(traps.join("\n"), { ...shell, traps: [], jump: undefined });
}

const isSameJump = ({ jump: a }: Shell, { jump: b }: Shell) => a?.kind === b?.kind && a?.levels === b?.levels;

const COMPARED = ["cwd", "parameters", "functions", "aliases", "options", "traps", "descriptors"] as const;

export function isAlike(a: Shell, b: Shell): boolean {
  return (
    isSameJump(a, b) && COMPARED.every((key) => a[key] === b[key]) && differingVariables(a, b).length === 0
  );
}

function differingVariables(a: Shell, b: Shell): string[] {
  if (a.variables === b.variables) return [];
  spend(a.analysis, 1 + a.variables.size / 8);
  const names = new Set([...a.variables.keys(), ...b.variables.keys()]);
  return [...names].filter((name) => !isSameValue(a.variables.get(name), b.variables.get(name)));
}

function isSameValue(a: Variable | undefined, b: Variable | undefined): boolean {
  if (a === b) return true;
  if (!a || a.elements.size !== b?.elements.size) return false;
  return [...a.elements].every(([key, value]) => b.elements.get(key) === value);
}
