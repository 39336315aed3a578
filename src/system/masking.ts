// All that is stored, shown or posted of a run's words goes through here.
import { abridged } from "../core/text.ts";
import { maskShapes } from "../secrets/shapes.ts";
import { looksRandom, maskValues, secretsIn, spellingsOf } from "../secrets/values.ts";

// One list for the process, since a secret that one run was given may turn up in what another prints.
const secrets = new Map(secretsIn(process.env));

/** Adds secrets that are not in variables of a telling name. `name` is shown in their place. */
export function keepSecret(name: string, values: readonly string[]): void {
  for (const spelling of values.flatMap(spellingsOf)) if (!secrets.has(spelling)) secrets.set(spelling, name);
}

export const maskKnown = (text: string): string => maskValues(text, secrets);

export const mask = (text: string): string => maskShapes(maskKnown(text));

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

// Ids, digests and the names of stages are left alone, whatever word somebody chose for a password.
const WORDS = new Set(
  "says fix detail subject text why reason output line hint target value input".split(" "),
);

/** A copy of plain data, with the texts that are meant for people masked. */
export function masked<T>(data: T): T {
  return JSON.parse(JSON.stringify(data), (key, value) =>
    typeof value === "string" && WORDS.has(key) ? mask(value) : value,
  );
}

/** Those that no honest text would hold by chance. */
export const randomSecrets = (): string[] => [...secrets.keys()].filter(looksRandom);
