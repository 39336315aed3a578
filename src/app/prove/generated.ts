// Anyone can copy a generator's header, so a new file is believed only if it has no functions, branches or loops.
import { posix } from "node:path";
import { nodesIn, type Syntax } from "../../core/syntax.ts";
import { decodeSource } from "../../core/text.ts";
import { generatorOf, isMadeByTool } from "../../proof/kinds.ts";
import { languageOf } from "../../proof/languages/languages.ts";
import { type ChangedFile, isOf } from "../../proof/patch.ts";
import type { Clone } from "../../system/clone/clone.ts";
import { readTexts } from "../../system/clone/read.ts";
import { parse } from "../../system/syntax.ts";

// The nodes of functions, branches and loops, in the grammars of all the languages that we read.
const LOGIC =
  /(^|_)(function|func|method|lambda|closure|if|conditional|ternary|switch|match|for|while|do|loop|try|comprehension)(_|$)/;
const ONLY_TYPES = /_(type|signature|elem)$/;

/** The new files that are marked as generated, and cannot be believed. */
export async function onlySaidToBeGenerated(
  clone: Clone,
  base: string,
  files: readonly ChangedFile[],
): Promise<Set<string>> {
  const generated = files.filter((file) => isOf(file, "generated"));
  const movedAway = new Set(generated.flatMap(({ before, after }) => (after ? [] : before?.text)));
  const isKnownGenerator = generatorsIn(clone, base);
  const doubted = new Set<string>();
  for (const { path, before, after } of generated) {
    const text = after?.text ?? "";
    if (before || movedAway.has(text)) continue;
    const isBelieved =
      !(await hasLogic(path, text)) && (isMadeByTool(path) || (await isKnownGenerator(path, text)));
    if (!isBelieved) doubted.add(path);
  }
  return doubted;
}

/** What cannot be parsed may have some. */
async function hasLogic(path: string, text: string): Promise<boolean> {
  const root = await parse(languageOf(path)?.grammarFor(path) ?? "", text);
  const isLogic = ({ type, children }: Syntax) =>
    children.length > 0 && LOGIC.test(type) && !ONLY_TYPES.test(type);
  return !root || nodesIn(root).some(isLogic);
}

/** Whether the generator that a text names has made a file of the same type in the commit. */
function generatorsIn(clone: Clone, commit: string) {
  const byType = new Map<string, (string | undefined)[]>();
  return async (path: string, text: string): Promise<boolean> => {
    const type = posix.extname(path);
    if (!byType.has(type)) {
      const texts = await readTexts(clone, commit, (other) => posix.extname(other) === type, decodeSource);
      byType.set(type, [...texts.values()].map(generatorOf));
    }
    return byType.get(type)?.includes(generatorOf(text)) === true;
  };
}
