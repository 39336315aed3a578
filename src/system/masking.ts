// All that is stored, shown or posted of a run's words goes through here.
import { abridged } from "../core/text.ts";
import { maskShapes } from "../secrets/shapes.ts";
import { looksRandom, maskValues, secretsIn, withSpellings } from "../secrets/values.ts";

// One list for the process, since a secret that one run was given may turn up in what another prints.
const secrets = new Map(withSpellings(secretsIn(process.env)));

/** Adds secrets that are not in variables of a telling name. `name` is shown in their place. */
export function keepSecret(name: string, values: readonly string[]): void {
  for (const [spelling] of withSpellings(new Map(values.map((value) => [value, name]))))
    if (!secrets.has(spelling)) secrets.set(spelling, name);
}

export const maskKnown = (text: string): string => maskValues(text, secrets);

export const mask = (text: string): string => maskShapes(maskKnown(text));

/** A password that is a plain word is left in code, which could not be read without that word. */
export const maskCode = (text: string): string =>
  maskShapes(maskValues(text, new Map([...secrets].filter(([value]) => !/^[a-z]{1,12}$/.test(value)))));

/** Longer than any secret, or any one line of one. */
export const MARGIN = 8000;

/** Both ends of a text of any length. It is cut only after masking, as half a secret would not be known. */
export function maskedEnds(text: string, length: number): string {
  if (text.length <= length + 2 * MARGIN) return abridged(mask(text), length);
  const half = Math.floor(length / 2);
  const start = mask(text.slice(0, half + MARGIN)).slice(0, -MARGIN);
  const end = mask(text.slice(-half - MARGIN)).slice(MARGIN);
  return `${start}\n[… the middle is left out …]\n${end}`;
}

// Whatever word somebody chose for a password, these keep their meaning: names of ours, ids, digests and times.
const NOT_WORDS = new Set(
  "type is kind key check status stage to since role file name outcome digest covers sha256 base head commit onto as at until followUp id".split(
    " ",
  ),
);

/** A copy of plain data, with its texts masked. */
export function masked<T>(data: T, how = mask): T {
  return JSON.parse(JSON.stringify(data), (key, value) =>
    typeof value === "string" && !NOT_WORDS.has(key) ? how(value) : value,
  );
}

/** Those that no honest text would hold by chance. */
export const randomSecrets = (): string[] => [...secrets.keys()].filter(looksRandom);
