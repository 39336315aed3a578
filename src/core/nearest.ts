import { closest, distance } from "fastest-levenshtein";

/** The choice that a mistyped word most likely meant. */
export function nearest(word: string, choices: readonly string[]): string | undefined {
  const lowered = choices.map((choice) => choice.toLowerCase());
  return choices[lowered.indexOf(closest(word.toLowerCase(), lowered))];
}

/** Whether a word is the one meant, but for one letter that is wrong, added, left out, or swapped with the next. */
export function isSlipOf(meant: string, word: string): boolean {
  const swapped = (at: number) =>
    meant.slice(0, at) + meant.charAt(at + 1) + meant.charAt(at) + meant.slice(at + 2);
  return distance(meant, word) <= 1 || [...meant].some((_, at) => swapped(at) === word);
}
