// Roadmaps are in Latin or Cyrillic script. The classes for all of Unicode take a millisecond each to compile.
const LETTER = /[a-zа-яё]/i;

/** Without the emoji and punctuation in front. */
export function undecorated(text: string): string {
  return text.replace(/^[^a-zа-яё\d]+/i, "");
}

/** The first version in a text, in one spelling: `V1.0.0` is `v1.0`, and neither `v1.0.4` nor `v1.0-alpha` is. */
export function versionIn(text: string): string | undefined {
  const [, digits, suffix = ""] =
    /(?:(?<![\w.-])v|^(?=\d+\.\d)|^(?=\d+$))(\d+(?:\.\d+)*)(-(?:alpha|beta|rc|pre|dev)[.\d]*)?(?![\w/])/i.exec(
      text,
    ) ?? [];
  if (!digits) return undefined;
  const parts = digits.split(".");
  const [major, minor = "0", ...rest] = parts.slice(
    0,
    Math.max(1, parts.findLastIndex((part) => /[^0]/.test(part)) + 1),
  );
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
