import type { WordPart } from "unbash";
import { LIMITS, spend } from "../budget.ts";
import { cannotKnow, type Shell } from "../state.ts";
import { UNKNOWN } from "../text.ts";

/** Unquoted text as it was written, or a part that brace expansion does not look into. */
export type Atom = string | WordPart;

export function atomsOf(part: WordPart): Atom[] {
  if (part.type !== "BraceExpansion") return [part.type === "Literal" ? part.text : part];
  const inside = part.parts?.flatMap(atomsOf) ?? [part.text.slice(1, -1)];
  const split = (text: string) => text.match(/(?:\\.?|[^{,}\\])+|./gs) ?? [];
  return ["{", ...inside.flatMap((atom): Atom[] => (typeof atom === "string" ? split(atom) : [atom])), "}"];
}

export function expandBraces(shell: Shell, word: readonly Atom[]): (readonly Atom[])[] {
  const done: (readonly Atom[])[] = [];
  const pending = [word];
  for (let atoms = pending.pop(); atoms; atoms = pending.pop()) {
    if (done.length >= LIMITS.words) {
      shell.analysis.cut = `braces expand to more than ${LIMITS.words} words`;
      cannotKnow(shell, shell.analysis.cut);
      return [...done, [UNKNOWN]];
    }
    const expanded = expandFirst(shell, atoms);
    if (expanded) pending.push(...expanded.reverse());
    else done.push(atoms);
  }
  return done;
}

function expandFirst(shell: Shell, atoms: readonly Atom[]): Atom[][] | undefined {
  for (let open = atoms.indexOf("{"); open >= 0; open = atoms.indexOf("{", open + 1)) {
    const group = groupAt(atoms, open);
    const choices = group && (group.choices.length > 1 ? group.choices : sequence(group.choices.flat()));
    spend(shell.analysis, (atoms.length * (choices?.length ?? 1)) / 50);
    if (choices)
      return choices.map((choice) => [...atoms.slice(0, open), ...choice, ...atoms.slice(group.end)]);
  }
  return undefined;
}

function groupAt(atoms: readonly Atom[], open: number): { choices: Atom[][]; end: number } | undefined {
  const choices: Atom[][] = [[]];
  let depth = 0;
  for (const [offset, atom] of atoms.slice(open + 1).entries()) {
    if (atom === "}" && depth === 0) return { choices, end: open + offset + 2 };
    if (atom === "," && depth === 0) choices.push([]);
    else choices.at(-1)?.push(atom);
    depth += Number(atom === "{") - Number(atom === "}");
  }
  return undefined;
}

function sequence([range, ...rest]: readonly Atom[]): Atom[][] | undefined {
  if (typeof range !== "string" || rest.length > 0) return undefined;
  const [, first = "", last = "", by = "1"] =
    /^(-?\d+|[a-z])\.\.(-?\d+|[a-z])(?:\.\.(-?\d+))?$/i.exec(range) ?? [];
  const isNumeric = /\d/.test(first);
  if (first === "" || isNumeric !== /\d/.test(last)) return undefined;

  const ordinal = (end: string) => (isNumeric ? Number(end) : end.charCodeAt(0));
  const [from, to, stride] = [ordinal(first), ordinal(last), Math.abs(Number(by)) || 1];
  const width = /^0\d/.test(first) || /^0\d/.test(last) ? Math.max(first.length, last.length) : 0;
  const length = Math.min(Math.floor(Math.abs(to - from) / stride), LIMITS.words) + 1;
  return Array.from({ length }, (_, index) => {
    const value = from + index * stride * Math.sign(to - from);
    return [isNumeric ? String(value).padStart(width, "0") : String.fromCharCode(value)];
  });
}
