import { andThen, type Fact, present, unreadable } from "./fact.ts";

/** Far above any real config, prompt or artifact, and small enough to parse in seconds. */
export const MAX_TEXT_BYTES = 512 * 1024;

export function tooLarge(limit = MAX_TEXT_BYTES): Fact<never> {
  const size = limit < 2 ** 20 ? `${limit / 2 ** 10} KiB` : `${limit / 2 ** 20} MiB`;
  return unreadable(`it is larger than the limit of ${size}`);
}

/** Without a byte-order mark, and with "\n" for every line ending. */
export function withPlainLines(text: string): string {
  return text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}

/** With the spaces that a paste from a web page or a word processor brings made plain, and the invisible ones gone. */
export function withPlainSpaces(text: string): string {
  return text.replace(/\p{Zs}/gu, " ").replace(/[\u00AD\u200B\u2060\uFEFF]/g, "");
}

/** UTF-8, with plain lines. NULs are refused, since UTF-16 without its mark, or a zeroed file, is valid UTF-8. */
export function decodeText(bytes: Uint8Array): Fact<string> {
  return andThen(decodeSource(bytes), (text) =>
    text.includes("\0") ? unreadable("it is not UTF-8 text (it holds NUL bytes)") : present(text),
  );
}

/** For a project's own files, which run with a NUL in them, and so must not be hidden by one. */
export function decodeSource(bytes: Uint8Array): Fact<string> {
  try {
    return present(withPlainLines(new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes)));
  } catch {
    return unreadable("it is not UTF-8 text");
  }
}

/** Keeps both ends of a long text: the first error is at the top of an output, and the summary at the bottom. */
export function abridged(text: string, length: number): string {
  if (text.length <= length) return text;
  const half = Math.floor(length / 2);
  return `${text.slice(0, half)}\n[… ${text.length - 2 * half} characters left out …]\n${text.slice(-half)}`;
}

export const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();

export const firstLine = (text: string): string => text.split("\n", 1)[0] ?? "";

/** Counts whole characters, so that none is cut in half. */
export const firstCharacters = (text: string, count: number): string => [...text].slice(0, count).join("");

/** At most `count` characters. What is longer ends in "…", after a whole word if there is one near. */
export function shortened(text: string, count: number): string {
  if (firstCharacters(text, count) === text) return text;
  return `${firstCharacters(text, count - 1).replace(/\s+\S{0,20}$/, "")}…`;
}

/** For comparing names: without letter case, and with accents composed, which macOS may save apart. */
export const folded = (name: string): string => name.normalize().toLowerCase();

export const escapeRegex = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
