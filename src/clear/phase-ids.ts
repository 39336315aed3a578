// GSD numbers phases `3`, `2.1` or `14a`; by milestone, as `2-01` or `[APP.02] 01`; or with a code, as `APP-03`.

import { undecorated } from "./numbering.ts";

const SUFFIX = "[a-z]?(?:\\.\\d+)*";
const NUMBER = `\\d+${SUFFIX}`;
const WORD = /^(?:(phases|фазы)|phase|фаза)\s*/i;
const LIST = new RegExp(`^${NUMBER}(?:(?:\\s?[-–—+,]\\s?| to )${NUMBER}(?![a-z\\d]))*(?![a-z\\d])`, "i");
const DASH = /\s?[-–—]\s?| to /i;
const HYPHENATED = new RegExp(`(?<![\\d.])(\\d{1,3})((?:-\\d{1,3})+)(${SUFFIX})(?!\\d)`, "gi");
const CODED = new RegExp(`^[A-Z][A-Z\\d_]*-${NUMBER}(?![a-zA-Z\\d])`);
const CUSTOM = /^[A-Z][A-Z\d_]*(?=[:.] )/;
const BRACKETED = /^[^a-z\d[]*\[[A-Z][A-Z\d_]*(?:\.(\d+))?\]\s*(?:Phase\s+)?(?=\d)/;
const IN_NAME = /^(?:([a-z]\w*)[-.])?(\d+[a-z]?(?:\.\d+)*(?:-\d\d[a-z]?(?:\.\d+)*(?=[-_]|$))*)(?=[-_]|$)/i;
const MOST_IN_RANGE = 1000;
const MOST_NAMED = 20_000;

/** One spelling for each phase: `02.1` is `2.1`, `02-1` is `2-01`, and `app-03` is `APP-3`. */
function spelled(written: string): string {
  return written
    .toLowerCase()
    .replace(/\b0+(?=\d)/g, "")
    .replace(/^[a-z]\w*/, (code) => code.toUpperCase())
    .replace(/\b\d+-(?=\d(?!\d))/g, "$&0");
}

/** The milestone's number in a phase such as `2-01`. */
export function milestoneNumberOf(phase: string | undefined): number | undefined {
  const digits = /^(\d+)-/.exec(phase ?? "")?.[1];
  return digits === undefined ? undefined : Number(digits);
}

function unbracketed(text: string): string {
  return undecorated(text.replace(BRACKETED, (_, milestone) => `Phase ${milestone ? `${milestone}-` : ""}`));
}

/** It begins with the word and a phase, as "Phase 3: Search" does and "Phase Details" does not. */
export function namesPhase(text: string): boolean {
  const words = unbracketed(text);
  const rest = words.replace(WORD, "");
  return rest !== words && (/^\d/.test(rest) || CODED.test(rest) || CUSTOM.test(rest));
}

/** The phases that a text begins with: `3. Name`, `Phase 2.1`, `14–18.1`, `5-8+7.1`, `2-01`. */
export type PhaseReader = (text: string) => string[];

export class TooManyPhases extends Error {}

/**
 * `2-10` is one phase where the project numbers by milestone, and nine elsewhere. Since a few characters can name a
 * thousand phases, the reader counts all that it gives, and throws TooManyPhases past a limit.
 */
export function phaseReader(byMilestone: boolean): PhaseReader {
  let named = 0;
  return (text) =>
    leadingRanges(text, byMilestone).flatMap((range) => {
      const [first = "", last] = range.split(DASH, 2).map((each) => spelled(each.replaceAll("/", "-")));
      const phases = last ? phasesBetween(first, last) : [first];
      named += phases.length;
      if (named > MOST_NAMED) throw new TooManyPhases(`it names phases more than ${MOST_NAMED} times`);
      return phases;
    });
}

/** A hyphen within a phase becomes a slash, so that every dash that is left makes a range. */
function leadingRanges(text: string, byMilestone: boolean): string[] {
  const words = unbracketed(text);
  const [word = "", plural] = WORD.exec(words) ?? [];
  // In "Phase 4 - 10 new levels" the dash begins a name.
  const rest = words
    .slice(word.length)
    .replace(/^([\d.-]+)( [-–—] | to )(?=\d+ [a-zа-я])/i, (all, phase) => (plural ? all : `${phase}: `));
  const named = CODED.exec(rest) ?? CUSTOM.exec(rest);
  if (named) return [named[0].replace("-", "/")];

  const isOnePhase = (first: string, others: string) => {
    const [second = "", third] = others.slice(1).split("-");
    const isNoRange =
      third !== undefined || Number(second) <= Number(first) || (/^0/.test(second) && !/^0/.test(first));
    return (
      isNoRange || (!plural && (byMilestone || BRACKETED.test(text)) && (second.length > 1 || word !== ""))
    );
  };
  return (LIST.exec(rest)?.[0] ?? "")
    .replace(HYPHENATED, (all, first, others) => (isOnePhase(first, others) ? all.replaceAll("-", "/") : all))
    .replace(/(?<!\d)(\d+\/\d+)\/(?=\d+\/\d)/g, "$1-")
    .split(/\s?[+,]\s?/)
    .filter(Boolean);
}

function phasesBetween(first: string, last: string): string[] {
  const prefixOf = (phase: string) => phase.slice(0, phase.lastIndexOf("-") + 1);
  const prefix = prefixOf(first);
  if (prefix !== prefixOf(last)) return prefixOf(last) ? [first, last] : [first];
  const [from = 0, to = 0] = [first, last].map((phase) => Number.parseInt(phase.slice(prefix.length), 10));
  if (to < from || to - from > MOST_IN_RANGE) return [first];
  const steps = Array.from({ length: to - from }, (_, step) => spelled(`${prefix}${from + step + 1}`));
  return [...new Set([first, ...steps, last])];
}

/**
 * The phases that a folder or a file may be named for, the most exact first. Only the roadmap can tell whether
 * `02-10-levels` is phase `2-10`, or phase `2` with a name that begins with a number.
 */
export function phasesOfName(name: string): string[] {
  const [, code, number] = IN_NAME.exec(name) ?? [];
  if (!number) return /^[A-Z][A-Z\d_]*(?=-)/.exec(name)?.slice(0, 1) ?? [];
  const parts = number.split("-");
  const numbers = parts.map((_, dropped) => spelled(parts.slice(0, parts.length - dropped).join("-")));
  return code ? [spelled(`${code}-${parts[0]}`), ...numbers, code] : numbers;
}
