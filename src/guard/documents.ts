import { type Fact, known } from "../core/fact.ts";
import { sha256 } from "../core/sha256.ts";
import { withPlainLines } from "../core/text.ts";
import { digestOf } from "../markdown/digest.ts";
import { meaningOf, withoutProgress } from "../markdown/meaning.ts";

/** A file that an approval covers. */
export interface ChangeDocument {
  /**
   * Its name within the change, which the digest covers, so that archiving does not alter it.
   * Empty for a plan in the plans folder, so that renaming that is no change.
   */
  readonly name: string;
  readonly path: string;
  readonly text: Fact<string>;
  /** Set for a design file that the settings name, and that may not be missing. */
  readonly needed?: boolean;
}

// No text reads as this, so a file that cannot be read never passes for an empty one.
const UNREADABLE = "\0";

// One command asks for a document's digest many times, and a long one is slow to read.
const meanings = new Map<string, string>();
const MOST_REMEMBERED = 32;

/** The text that a digest is taken of. */
export function contentOf({ name, text }: Pick<ChangeDocument, "name" | "text">): string {
  if (text.is === "unreadable") return UNREADABLE;
  const raw = known(text) ?? "";
  if (name !== "" && !/\.(md|markdown)$/i.test(name)) return withPlainLines(raw);
  const meaning = meanings.get(raw) ?? meaningOf(raw);
  if (meanings.size >= MOST_REMEMBERED) meanings.clear();
  meanings.set(raw, meaning);
  return meaning;
}

export function digestOfAll(documents: readonly ChangeDocument[]): string {
  const entries = documents.map((document) => JSON.stringify([document.name, contentOf(document)]));
  return sha256(JSON.stringify({ documents: entries.sort() }));
}

/**
 * Which of a stage's documents a digest stands for: all of them or, if release 0.1 took it, the design files that
 * are needed or a single plan. Undefined when it is the digest of something else.
 */
export function coveredBy(
  digest: string | undefined,
  stage: "design" | "plan",
  documents: readonly ChangeDocument[],
): readonly ChangeDocument[] | undefined {
  if (digest === undefined) return undefined;
  if (digest === digestOfAll(documents)) return documents;
  const parts =
    stage === "design" ? [documents.filter(({ needed }) => needed)] : documents.map((plan) => [plan]);
  const exactDigest = (part: readonly ChangeDocument[], read: (text: string) => string) =>
    digestOf(
      new Map(part.map(({ name, text }) => [stage === "plan" ? "plan.md" : name, read(known(text) ?? "")])),
    );
  return parts
    .filter((part) => part.every(({ text }) => text.is !== "unreadable"))
    .find((part) => [String, withoutProgress].some((read) => exactDigest(part, read) === digest));
}
