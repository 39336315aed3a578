import { posix } from "node:path";
import { type Fact, known } from "../../core/fact.ts";
import { decodeSource } from "../../core/text.ts";
import type { Finding } from "../../core/verdict.ts";
import { importedByProduct, mayImport } from "../../proof/imports.ts";
import { isApartPath, isTestPath, type Kind, kindsOf } from "../../proof/kinds.ts";
import { languageOf } from "../../proof/languages/languages.ts";
import { outlineOf } from "../../proof/outline.ts";
import type { ChangedFile, Version } from "../../proof/patch.ts";
import { judgeSecrets } from "../../proof/secrets.ts";
import { type Clone, cloneArgs } from "../../system/clone/clone.ts";
import { changesBetween, namesIn, readFiles, readTexts } from "../../system/clone/read.ts";
import { git } from "../../system/git.ts";
import { randomSecrets } from "../../system/masking.ts";
import { parse } from "../../system/syntax.ts";
import { readManifest } from "../package-manifest.ts";
import { onlySaidToBeGenerated } from "./generated.ts";
import { hiddenFiles } from "./hidden-files.ts";

export interface Range {
  readonly base: string;
  readonly head: string;
}

/** `isIncluded` leaves out what is no part of the patch. */
export async function readPatch(
  clone: Clone,
  { base, head }: Range,
  checks: readonly string[],
  isIncluded: (path: string) => boolean,
): Promise<ChangedFile[]> {
  const paths = new Set((await changesBetween(clone, base, head)).map(({ path }) => path).filter(isIncluded));
  const [old, now] = await Promise.all([
    readFiles(clone, base, ".", (path) => paths.has(path) || path === "package.json", decodeSource),
    readFiles(clone, head, ".", (path) => paths.has(path), decodeSource),
  ]);
  const { test = "" } = readManifest(known(old.get("package.json")) ?? "").scripts;
  const named = [...checks, test]
    .flatMap((line) => line.match(/[\w./-]+\.\w+/g) ?? [])
    .map((path) => posix.normalize(path));

  // An old test goes by the base, so that a patch cannot take it out of the proof by importing it.
  const sideOf = (path: string) => (!now.has(path) || (old.has(path) && isTestPath(path)) ? base : head);
  const sides = new Set([...paths].filter(isApartPath).map(sideOf));
  const imported = new Map(
    await Promise.all([...sides].map(async (side) => [side, await importedIn(clone, side)] as const)),
  );

  const files: ChangedFile[] = [];
  for (const path of paths) {
    const [before, after] = [old, now].map((side) => known(side.get(path)));
    const isImported = imported.get(sideOf(path))?.has(path) === true;
    const isText = [old, now].every((side) => side.get(path)?.is !== "unreadable");
    const kinds = kindsOf(
      { path, before, after, isNew: !old.has(path), isImported },
      isText && languageOf(path) !== undefined,
      named.filter(isScript),
    );
    files.push(await outlined(path, kinds, [old.get(path), now.get(path)]));
  }
  const claimed = await onlySaidToBeGenerated(clone, base, files);
  const hidden = await hiddenFiles(clone, [base, head], files);
  return files.map((file) => ({
    ...file,
    claimsToBeGenerated: claimed.has(file.path),
    isNewlyIgnored: hidden.has(file.path),
  }));
}

/** Code that cannot be parsed is data. */
async function outlined(
  path: string,
  kinds: readonly Kind[],
  texts: readonly (Fact<string> | undefined)[],
): Promise<ChangedFile> {
  const isRead = kinds.includes("code") || kinds.includes("test");
  const versions: (Version | undefined)[] = [];
  for (const fact of texts) {
    const text = known(fact);
    const outline =
      isRead && text !== undefined ? await outlineFor(path, text, kinds.includes("test")) : undefined;
    versions.push(fact && { text, outline });
  }
  const [before, after] = versions;
  const isUnread = kinds.includes("code") && versions.some((side) => side && !side.outline);
  return { path, kinds: isUnread ? ["data"] : kinds, before, after };
}

async function importedIn(clone: Clone, commit: string): Promise<Set<string>> {
  return importedByProduct(
    await namesIn(clone, commit, "", "recursively"),
    await readTexts(clone, commit, mayImport, decodeSource),
  );
}

/** A check may also name a source file, to lint or to compile it. */
const isScript = (path: string) => /\.(sh|bash)$|(^|\/)(scripts|tools|bin|ci)\//.test(path);

async function outlineFor(path: string, text: string, isTest: boolean) {
  const language = languageOf(path);
  const root = language && (await parse(language.grammarFor(path) ?? "", text));
  return language && root && outlineOf(root, language, isTest);
}

const BARE_PATCH = [
  "--patch",
  "--unified=0",
  "--text",
  "--no-color",
  "--no-ext-diff",
  "--no-textconv",
  "--no-renames",
  "--src-prefix=a/",
  "--dst-prefix=b/",
];

/** With `history`, also in each commit between the two. */
export async function findSecrets(
  { path }: Clone,
  { base, head }: Range,
  history: boolean,
): Promise<Finding[]> {
  const ask = (...args: string[]) => git(path, cloneArgs("-c", "core.quotePath=false", ...args, "--"));
  const [whole, log] = await Promise.all([
    ask("diff-tree", "-r", ...BARE_PATCH, base, head),
    history ? ask("log", "--no-show-signature", "--format=commit %H", ...BARE_PATCH, `${base}..${head}`) : "",
  ]);
  return judgeSecrets({ whole, log, known: randomSecrets() });
}
