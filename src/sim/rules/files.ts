import type { Fact } from "../../core/fact.ts";
import { listed } from "../../core/render.ts";
import type { Directive } from "../directive/directive.ts";
import type { Evidence } from "../result.ts";
import { containsText, pathMatcher } from "./events.ts";
import type { FileClaim } from "./rule.ts";

/** The fixture as the run left it. */
export interface FinalFiles {
  readonly paths: readonly string[];
  read(path: string): Fact<string>;
}

interface TextFile {
  readonly path: string;
  readonly text: string;
}

const PATHS_NAMED = 5;

const evidence = (holds: boolean, says: string): Evidence => ({ holds, says, lines: [] });
const inBackticks = (texts: readonly string[]) => texts.map((text) => `\`${text}\``).join(" and ");

/** Undefined when the answer lies in a file that cannot be read. `name` is a path, or a glob if it has a `*`. */
export function evaluateFile(
  name: string,
  claim: FileClaim,
  { paths, read }: FinalFiles,
  directives: readonly Directive[],
): Evidence | undefined {
  const files = pathsMeant(name, paths, directives)
    .map((path) => ({ path, file: read(path) }))
    .filter(({ file }) => file.is !== "absent");
  const [first] = files;
  if (!first) return evidence(claim.is === "is missing", `${name} does not exist.`);
  if (!("texts" in claim)) return evidence(claim.is === "exists", `${first.path} exists.`);

  const readable = files.flatMap(({ path, file }) =>
    file.is === "present" ? { path, text: file.value } : [],
  );
  const seen =
    claim.is === "contains" ? oneContains(readable, claim.texts) : allLack(name, readable, claim.texts);
  // To find a text, one file is enough. To know that it is nowhere takes them all.
  const wasFound = seen.holds === (claim.is === "contains");
  return wasFound || readable.length === files.length ? seen : undefined;
}

function oneContains(files: readonly TextFile[], wanted: readonly string[]): Evidence {
  const lacks: string[] = [];
  for (const { path, text } of files) {
    const missing = wanted.filter((each) => !containsText(text, each));
    if (missing.length === 0) return evidence(true, `${path} contains ${inBackticks(wanted)}.`);
    lacks.push(`${path} lacks ${inBackticks(missing)}`);
  }
  return evidence(false, `${listed(lacks, PATHS_NAMED)}.`);
}

function allLack(name: string, files: readonly TextFile[], barred: readonly string[]): Evidence {
  for (const { path, text } of files) {
    const found = barred.filter((each) => containsText(text, each));
    if (found.length > 0) return evidence(false, `${path} contains ${inBackticks(found)}.`);
  }
  return evidence(true, `${name} lacks ${inBackticks(barred)}.`);
}

/** A glob passes over the directives, which are apt to hold the very words that a card looks for. */
function pathsMeant(name: string, paths: readonly string[], directives: readonly Directive[]): string[] {
  if (!name.includes("*")) return [paths.find((path) => path.normalize() === name.normalize()) ?? name];
  const instructions = new Set(directives.map(({ path }) => path));
  return paths.filter(pathMatcher([name])).filter((path) => !instructions.has(path));
}
