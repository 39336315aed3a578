// A patch as proof reads it, and the mixtures of old and new that it runs.
import { type Edit, edited, type Syntax } from "../core/syntax.ts";
import { type Kind, withHarnessOf } from "./kinds.ts";
import { type FunctionOutline, hasExample, type Outline } from "./outline.ts";

export interface Version {
  /** Undefined for what is too large, or no text. */
  readonly text: string | undefined;
  readonly outline: Outline | undefined;
}

/** A side is undefined where the file does not exist. */
export interface ChangedFile {
  readonly path: string;
  readonly kinds: readonly Kind[];
  readonly before: Version | undefined;
  readonly after: Version | undefined;
  /** It is new code, and would need a test but for a name or a header that anyone could have given it. */
  readonly claimsToBeGenerated?: boolean;
  /** The patch changes ignore files so that they now cover it. */
  readonly isNewlyIgnored?: boolean;
}

export type Side = "before" | "after";

/** How a tree differs from the head: for each path, that it is as on the base, or its text. */
export type Mixture = ReadonlyMap<string, "as before" | { readonly text: string }>;

export const isOf = (file: ChangedFile, ...kinds: Kind[]): boolean =>
  kinds.some((kind) => file.kinds.includes(kind));

/** An added file that holds only types or comments changes nothing. */
const doing = (version: Version | undefined) => version?.outline?.essence.replace(/^\w+\(\)$/, "") ?? "";
const testing = (version: Version | undefined) =>
  JSON.stringify([
    version?.outline?.tests.map(({ essence }) => essence) ?? [],
    version?.outline?.inlineTests.map(({ text }) => text) ?? [],
  ]);

export function changesCode(file: ChangedFile): boolean {
  return isOf(file, "code") && doing(file.before) !== doing(file.after);
}

export function changesTests(file: ChangedFile): boolean {
  const { before, after } = file;
  if (isOf(file, "code")) return testing(before) !== testing(after);
  const isOnlyWorded =
    before?.outline && after?.outline && doing(before) === doing(after) && testing(before) === testing(after);
  return isOf(file, "harness") || (isOf(file, "test") && !isOnlyWorded);
}

export const changesBehaviour = (file: ChangedFile): boolean =>
  changesCode(file) || isOf(file, "data", "dependencies", "generated");

/** The tests and their settings from one side, and all else from the other. */
export function mixtureOf(files: readonly ChangedFile[], testsFrom: Side): Mixture {
  const mixture = new Map<string, "as before" | { text: string }>();
  const movesCode = files.some((file) => isOf(file, "code") && !file.after);
  for (const file of files) {
    // An old test has to find the code where it now is.
    if (movesCode && changesOnlyImports(file)) continue;
    const text = splice(file, testsFrom);
    if (text !== undefined) mixture.set(file.path, { text });
    else if (isOf(file, "test", "harness") === (testsFrom === "before")) mixture.set(file.path, "as before");
  }
  return mixture;
}

function changesOnlyImports(file: ChangedFile): boolean {
  const [before, after] = [file.before, file.after].map((version) =>
    version?.text?.replace(/^(\s*(import|from|use) .*|.*(\brequire\(|\bfrom )["'].*)\r?\n/gm, ""),
  );
  return isOf(file, "test") && before !== undefined && before === after;
}

/** Undefined unless the file holds both tests and code. */
function splice(file: ChangedFile, testsFrom: Side): string | undefined {
  const [code, tests] = testsFrom === "before" ? [file.after, file.before] : [file.before, file.after];
  if (code?.text === undefined) return undefined;
  if (isOf(file, "harness"))
    return tests?.text === undefined ? undefined : withHarnessOf(file.path, code.text, tests.text);
  if (!isOf(file, "code") || !code.outline || !changesTests(file)) return undefined;

  const theirs = tests?.outline;
  const removals = code.outline.inlineTests.map(({ start, end }) => ({ start, end, text: "" }));
  const examples = code.outline.functions.flatMap((fn) =>
    exampleEdits(
      fn,
      theirs?.functions.find(({ name }) => name === fn.name),
    ),
  );
  return [
    edited(code.text, [...removals, ...examples]),
    ...(theirs?.inlineTests ?? []).map(({ text }) => text),
    "",
  ].join("\n");
}

function exampleEdits(own: FunctionOutline, other: FunctionOutline | undefined): Edit[] {
  const [first, last] = [own.documentation[0], own.documentation.at(-1)];
  if (!first || !last || !other || !(hasExample(own) || hasExample(other))) return [];
  const textOf = (nodes: readonly Syntax[]) => nodes.map(({ text }) => text).join("");
  return [{ start: first.start, end: last.end, text: textOf(other.documentation) }];
}

/** Whether it leaves the file's own code as it was, which could reach other files' tests as it loads. */
export function changesOnlyTests({ before, after }: ChangedFile): boolean {
  return before?.outline !== undefined && before.outline.surroundings === after?.outline?.surroundings;
}
