// The ids of requirements and criteria, as people type them. `REQ-2` is an id anywhere. `REQ 2` and `AC_2` are ids
// only where they cannot be prose, such as "AC 220 V" or "req 2 times".
import { isSlipOf } from "../core/nearest.ts";
import { withPlainSpaces } from "../core/text.ts";

export type Prefix = "REQ" | "AC";

// Some Russian letters look the same.
const LETTERS = { REQ: "R[EЕ]Q", AC: "[AА][CС]" };
const SPELLED_OUT = { REQ: /^(requirement|требование)$/, AC: /^(criterion|criteria|критерий)$/ };
const NUMBER = "((?:[a-z]{1,5}-)?\\d+(?:\\.\\d+)*[a-z]?)(?![a-z\\d])";
const DASH = "[\\p{Pd}−]";
const GAP = "[ _.:#№\\p{Pd}−]{0,3}";
const ODD_NUMBER = " ?(?:/|\\(|[Nn]o\\.? ?)\\d+\\)?";

const pattern = (prefix: Prefix, gap: string) =>
  new RegExp(`(?<![\\wа-яё])${LETTERS[prefix]}${gap}${NUMBER}`, "giu");
const EXACT = { REQ: pattern("REQ", DASH), AC: pattern("AC", DASH) };
const LOOSE = { REQ: pattern("REQ", `${GAP}(?=\\d)`), AC: pattern("AC", `${GAP}(?=\\d)`) };

// How far we look from an id, so that a long line costs no more than a short one.
const NEARBY = 300;
const ENDS_LABEL = /^ ?(?:$|[:.)\](]|\p{Pd} )/u;
const LABEL = new RegExp(`^[\\[(]?(\\p{L}+)${GAP}(\\d+)(?= ?(?:$|[:.)\\](]|\\p{Pd} ))`, "u");

/** The one spelling that ids are compared in: `req-01` is `REQ-1`. */
const idOf = (prefix: Prefix, number = "") => `${prefix}-${number.toUpperCase().replace(/\b0+(?=\d)/g, "")}`;

function idsIn(text: string, prefix: Prefix, form: typeof EXACT) {
  const plain = withPlainSpaces(text);
  return Array.from(plain.matchAll(form[prefix]), ({ 0: written, 1: number, index }) => ({
    id: idOf(prefix, number),
    written,
    opens: index === 0 || (index === 1 && /^[[(]/.test(plain)),
    after: plain.slice(index + written.length, index + written.length + NEARBY),
  }));
}

/** Every id in the text. One that is loosely spelled counts if `isMeant` says so. */
export function mentions(text: string, prefix: Prefix, isMeant?: (id: string) => boolean): string[] {
  const loose = isMeant ? idsIn(text, prefix, LOOSE).filter(({ id }) => isMeant(id)) : [];
  return [...new Set([...idsIn(text, prefix, EXACT), ...loose].map(({ id }) => id))];
}

/** The loosely spelled ids that stand as a label does: before a colon, or alone on a line or in a cell. */
export function looseLabels(text: string, prefix: Prefix): string[] {
  return text
    .split("\n")
    .flatMap((line) =>
      idsIn(line, prefix, LOOSE).flatMap(({ id, opens, after }) =>
        after.startsWith(":") || (opens && !after) ? id : [],
      ),
    );
}

/** The id that a text begins with. With `isLabel` false, the text may only be speaking of it. */
export function leadingId(text: string, prefix: Prefix): { id: string; isLabel: boolean } | undefined {
  const [line = ""] = text.slice(0, NEARBY).split("\n", 1);
  const [exact, loose] = [EXACT, LOOSE].map((form) => idsIn(line, prefix, form).find(({ opens }) => opens));
  if (exact) return { id: exact.id, isLabel: true };
  if (!loose) return undefined;
  const { id, written, after } = loose;
  if (ENDS_LABEL.test(after) || /^ \p{Lu}\p{Ll}{2}/u.test(after)) return { id, isLabel: true };
  const isId = prefix === "REQ" ? written.startsWith("REQ") : mentions(after, "REQ", () => true).length > 0;
  return isId ? { id, isLabel: false } : undefined;
}

/**
 * The labels that begin these lines and were probably meant as ids: `REQ-two:`, or `RQE-3:` where there is no REQ-3.
 * `REF-3` is none if there is a `REF-1` beside REQ-1, since it then belongs to a series of its own.
 */
export function mistypedIds(
  lines: readonly string[],
  prefix: Prefix,
  defined: ReadonlySet<string>,
): string[] {
  const unread = lines.map(withPlainSpaces).filter((line) => !leadingId(line, prefix));
  const malformed = new RegExp(
    `^${LETTERS[prefix]}(?:${DASH}(?!(?:DC|powered)\\b)[^\\s:]{0,40}|${ODD_NUMBER})(?= ?:| \\(REQ)`,
    "u",
  );
  const labels = unread.flatMap((line) => {
    const [written, word = "", number] = LABEL.exec(line) ?? [];
    return written ? { written, word: word.toLowerCase(), isTaken: defined.has(idOf(prefix, number)) } : [];
  });
  const series = new Set(labels.filter(({ isTaken }) => isTaken).map(({ word }) => word));
  // Between words of two letters, one letter is no small difference: TC-1 is a test case.
  const isNear = (word: string) =>
    SPELLED_OUT[prefix].test(word) ||
    (prefix === "AC" ? /^(ca|aac|acc|acs)$/.test(word) : isSlipOf("req", word));
  return [
    ...unread.flatMap((line) => malformed.exec(line)?.[0] ?? []),
    ...labels.filter(({ word }) => isNear(word) && !series.has(word)).map(({ written }) => written),
  ];
}
