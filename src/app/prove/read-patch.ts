import { posix } from "node:path";
import { known } from "../../core/fact.ts";
import { decodeSource } from "../../core/text.ts";
import type { Finding } from "../../core/verdict.ts";
import { isTestPath, kindsOf } from "../../proof/kinds.ts";
import { languageOf } from "../../proof/languages/languages.ts";
import { outlineOf } from "../../proof/outline.ts";
import type { ChangedFile, Version } from "../../proof/patch.ts";
import { judgeSecrets } from "../../proof/secrets.ts";
import { type Clone, cloneArgs } from "../../system/clone/clone.ts";
import { changesBetween, readFiles } from "../../system/clone/read.ts";
import { git } from "../../system/git.ts";
import { randomSecrets } from "../../system/masking.ts";
import { parse } from "../../system/syntax.ts";
import { readManifest } from "../package-manifest.ts";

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

  const files: ChangedFile[] = [];
  for (const path of paths) {
    const [before, after] = [old, now].map((side) => known(side.get(path)));
    const isText = [old, now].every((side) => side.get(path)?.is !== "unreadable");
    const kinds = kindsOf(
      { path, before, after, isNew: !old.has(path) },
      isText && languageOf(path) !== undefined,
      named.filter(isScript),
    );
    const isRead = kinds.includes("code") || kinds.includes("test");
    const versionOf = async (text: string | undefined): Promise<Version> => ({
      text,
      outline: isRead && text !== undefined ? await outlineFor(path, text) : undefined,
    });
    const file = {
      path,
      kinds,
      before: old.has(path) ? await versionOf(before) : undefined,
      after: now.has(path) ? await versionOf(after) : undefined,
    };
    const isUnread =
      kinds.includes("code") && [file.before, file.after].some((side) => side && !side.outline);
    files.push(isUnread ? { ...file, kinds: ["data"] } : file);
  }
  return files;
}

/** A check may also name a source file, to lint or to compile it. */
const isScript = (path: string) => /\.(sh|bash)$|(^|\/)(scripts|tools|bin|ci)\//.test(path);

async function outlineFor(path: string, text: string) {
  const language = languageOf(path);
  const root = language && (await parse(language.grammarFor(path) ?? "", text));
  return language && root && outlineOf(root, language, isTestPath(path));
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
