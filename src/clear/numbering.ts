const NUMBER = "\\d+[a-z]?(?:\\.\\d+)*";
const LEADING = new RegExp(
  `^(?:(?:phases?|фаз[аы])\\s*)?(${NUMBER}(?:\\s?[-–—+,]\\s?${NUMBER}(?![a-z\\d]))*)(?![a-z\\d])`,
  "i",
);
const MOST_IN_RANGE = 1000;

// Roadmaps are in Latin or Cyrillic script. The classes for all of Unicode take a millisecond each to compile.
const LETTER = /[a-zа-яё]/i;

/** Without the emoji and punctuation in front. */
export function undecorated(text: string): string {
  return text.replace(/^[^a-zа-яё\d]+/i, "");
}

/** Without leading zeros: `02.1` is `2.1`. */
function phaseNumber(written: string): string {
  return written.toLowerCase().replace(/\b0+(?=\d)/g, "");
}

/** The phases that a text begins with: `3. Name`, `Phase 2.1`, `14–18.1`, `5-8+7.1`. */
export function leadingPhases(text: string): string[] {
  // In "Phase 4 - 10 new levels" the dash begins a name.
  const written =
    LEADING.exec(undecorated(text).replace(/^((?:phase )?[\d.]+) [-–—] (?=\d+ [a-zа-я])/i, "$1: "))?.[1] ??
    "";
  return written
    .split(/\s?[+,]\s?/)
    .filter(Boolean)
    .flatMap((part) => {
      const [first = "", last] = part.split(/\s?[-–—]\s?/).map(phaseNumber);
      const [from, to] = [Number.parseInt(first, 10), Number.parseInt(last ?? "", 10)];
      if (!last || to < from || to - from > MOST_IN_RANGE) return [first];
      return [
        ...new Set([first, ...Array.from({ length: to - from }, (_, step) => String(from + step + 1)), last]),
      ];
    });
}

/** The phase of a folder or a file, such as `02.1-slug`, or `APP-03-slug` in a project with a code. */
export function phaseOfName(name: string): string | undefined {
  const written = new RegExp(`^(?:[a-z]\\w*-)?(${NUMBER})(?=[-_]|$)`, "i").exec(name)?.[1];
  return written && phaseNumber(written);
}

/** The first version in a text, in one spelling: `V1.0.0` is `v1.0`, and neither `v1.0.4` nor `v1.0-alpha` is. */
export function versionIn(text: string): string | undefined {
  const [, digits, suffix = ""] =
    /(?:(?<![\w.-])v|^(?=\d+\.\d)|^(?=\d+$))(\d+(?:\.\d+)*)(-(?:alpha|beta|rc|pre|dev)[.\d]*)?(?![\w/])/i.exec(
      text,
    ) ?? [];
  if (!digits) return undefined;
  const [major, minor = "0", ...rest] = digits.replace(/(\.0+)+$/, "").split(".");
  return `v${[major, minor, ...rest].join(".")}${suffix.toLowerCase()}`;
}

/** The version of a line that is about a milestone, as "v1.1 Search" is and "Migration to API v2" is not. */
export function introducedVersion(text: string): string | undefined {
  return /^([a-zа-я]+[^a-zа-я\d]+){0,2}v\d/i.test(undecorated(text)) ? versionIn(text) : undefined;
}

/** A milestone by its version or, if it has none, by its name. */
export function milestoneNamed(text: string): string | undefined {
  const isName = LETTER.test(text) && !/^(null|none|n\/a|\d+\/\S+)$/i.test(text);
  return versionIn(text) ?? (isName ? text.toLowerCase() : undefined);
}

/** Sorts phases and versions by their numbers. */
export function inOrder(a: string, b: string): number {
  const padded = (text: string) => text.replace(/\d+/g, (digits) => digits.padStart(9, "0"));
  return padded(a) < padded(b) ? -1 : Number(padded(a) > padded(b));
}
