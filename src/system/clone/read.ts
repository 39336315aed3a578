import { isUtf8 } from "node:buffer";
import { type Fact, known, unreadable } from "../../core/fact.ts";
import { BINARY_NOTE } from "../../core/file-diffs.ts";
import { decodeText, MAX_TEXT_BYTES, tooLarge } from "../../core/text.ts";
import { askGit, git, gitFailure, nulSeparated, tryGit } from "../git.ts";
import { type Clone, cloneArgs } from "./clone.ts";
import { askAbout, notedTree, noteTree } from "./objects.ts";

/** One path's state after a change. A deleted path has the mode 000000. */
export interface PathChange {
  readonly path: string;
  readonly mode: string;
  readonly object: string;
  readonly was: string;
}

export async function changesBetween(clone: Clone, from: string, to: string): Promise<PathChange[]> {
  const sides = [from, to].map((side) => notedTree(clone, side) ?? side);
  if (sides[0] === sides[1]) return [];
  const args = ["diff-tree", "-r", "-z", "--no-renames", "--ignore-submodules=none", ...sides];
  const fields = nulSeparated(String(await askAbout(clone, sides, args)));
  const changes: PathChange[] = [];
  for (let index = 0; index < fields.length; index += 2) {
    const [, mode = "", was = "", object = ""] = fields[index]?.split(" ") ?? [];
    changes.push({ path: fields[index + 1] ?? "", mode, object, was });
  }
  return changes;
}

export async function treeOf(clone: Clone, commit: string): Promise<string> {
  const tree =
    notedTree(clone, commit) ?? (await git(clone.path, cloneArgs("rev-parse", `${commit}^{tree}`)));
  noteTree(clone, commit, tree);
  return tree;
}

interface TreeEntry {
  readonly name: string;
  readonly mode: string;
  readonly object: string;
  readonly size: number;
}

/** The files at or below `under` in a commit or a tree. Only those that `wanted` picks are read. */
export async function readFiles(
  clone: Pick<Clone, "path">,
  commit: string,
  under: string,
  wanted: (path: string) => boolean = () => true,
  decode = decodeText,
): Promise<Map<string, Fact<string>>> {
  const entries = (await listEntries(clone, commit, under)).filter(({ name }) => wanted(name));
  const files = await readEntries(
    clone,
    entries.filter(({ mode }) => mode.startsWith("100")),
    decode,
  );
  return new Map(entries.map(({ name }) => [name, files.get(name) ?? unreadable("it is a link")]));
}

/** The same for all of a commit, where a file that cannot be read counts as empty. */
export async function readTexts(
  clone: Clone,
  commit: string,
  wanted: (path: string) => boolean,
  decode: typeof decodeText,
): Promise<Map<string, string>> {
  const files = await readFiles(clone, commit, ".", wanted, decode);
  return new Map([...files].map(([path, file]) => [path, known(file) ?? ""]));
}

/** Where each symbolic link of a commit points. */
export async function readLinks(clone: Clone, commit: string): Promise<Map<string, string>> {
  const links = (await listEntries(clone, commit, ".")).filter(({ mode }) => mode === "120000");
  return new Map([...(await readEntries(clone, links))].map(([name, target]) => [name, known(target) ?? ""]));
}

export async function listEntries(
  clone: Pick<Clone, "path">,
  commit: string,
  under: string,
): Promise<TreeEntry[]> {
  const files = notedTree(clone, commit) ?? commit;
  const args = ["--literal-pathspecs", "ls-tree", "-r", "-z", "--long", files, "--", under];
  return nulSeparated(String(await askAbout(clone, [files], args))).map((line) => {
    const [, mode = "", object = "", size, name = ""] = /^(\d+) \w+ (\w+) +(\S+)\t(.*)$/s.exec(line) ?? [];
    return { name, mode, object, size: Number(size) };
  });
}

async function readEntries(
  clone: Pick<Clone, "path">,
  entries: readonly TreeEntry[],
  decode = decodeText,
): Promise<Map<string, Fact<string>>> {
  const files = new Map<string, Fact<string>>(entries.map(({ name }) => [name, tooLarge()]));
  const readable = entries.filter(({ size }) => size <= MAX_TEXT_BYTES);
  if (readable.length === 0) return files;

  const objects = readable.map(({ object }) => object);
  const output = await askAbout(clone, objects, ["cat-file", "--batch"], `${objects.join("\n")}\n`);
  let offset = 0;
  for (const { name, size } of readable) {
    const start = output.indexOf("\n", offset) + 1;
    files.set(name, decode(output.subarray(start, start + size)));
    offset = start + size + 1;
  }
  return files;
}

export async function namesIn(
  { path }: Clone,
  commit: string,
  folder: string,
  depth?: "recursively",
): Promise<string[]> {
  const args = cloneArgs("ls-tree", "-z", "--name-only", ...(depth ? ["-r"] : []), `${commit}:${folder}`);
  return nulSeparated((await askGit(path, args)) ?? "");
}

/** The files of a commit that hold the markers of `mergeOnto`, which are labelled with commit ids. */
export async function conflictedFiles({ path }: Clone, commit: string): Promise<string[]> {
  const found = await askGit(
    path,
    cloneArgs("grep", "--no-color", "-z", "-l", "-E", "^(<{7}|>{7}) [0-9a-f]{40}", commit),
  );
  return nulSeparated(found ?? "").map((name) => name.slice(commit.length + 1));
}

/** Those of the words that a commit's text files hold. */
export async function wordsIn({ path }: Clone, commit: string, words: readonly string[]): Promise<string[]> {
  if (words.length === 0) return [];
  const args = cloneArgs(
    "grep",
    "--no-color",
    "--no-line-number",
    "--no-column",
    "-IFwoh",
    ...words.flatMap((word) => ["-e", word]),
    commit,
  );
  return [...new Set((await askGit(path, args))?.split("\n"))];
}

const DIFF = ["-c", "core.quotePath=false", "diff-tree", "-r", "--no-color", "--find-renames"];

/** Two commits, and the paths to compare: `only` these, or all `except` those. */
export interface Comparison {
  readonly from: string;
  readonly to: string;
  readonly only?: readonly string[];
  readonly except?: readonly string[];
}

function diffArgs({ from, to, only = [], except = [] }: Comparison, ...how: string[]): string[] {
  const paths = [
    ...only.map((path) => `:(literal)${path}`),
    ...except.map((path) => `:(exclude,literal)${path}`),
  ];
  return cloneArgs(...DIFF, ...how, from, to, "--", ...paths);
}

/**
 * A diff for people, whatever the repository's attributes or the user's settings say. Git would call a file binary for
 * one NUL, which a program can carry in a comment. Here only what is no text at all is left out.
 */
export async function diffText({ path }: Clone, comparison: Comparison): Promise<string> {
  const args = diffArgs(comparison, "--patch", "--text");
  const output = await tryGit(path, args);
  if (output.code !== 0) throw gitFailure(path, args, output);
  const files = output.stdout.toString("latin1").split(/(?<=\n)(?=diff --git )/);
  return files.map((file) => readableDiff(Buffer.from(file, "latin1"))).join("");
}

const PROGRAM =
  /^\+\+\+ .*\.([cm]?[jt]sx?|vue|svelte|html?|css|py|rb|php|pl|lua|sh|bash|ps1|go|rs|[ch](pp)?|cc|cs|java|kt|swift|sql|ya?ml|toml)"?\t?$/im;

function readableDiff(file: Buffer): string {
  const bytes = file.toString("latin1");
  // UTF-16, as Windows saves scripts. Its ASCII, and so its code, can be read once the NULs are gone.
  if (/@@\n[-+ ](\xff\xfe|\xfe\xff)/.test(bytes))
    return Buffer.from(bytes.replace(/\0|\xff\xfe|\xfe\xff/g, ""), "latin1").toString();
  const [header = "", content = ""] = bytes.split(/\n@@ .*\n/, 2);
  // A few stray bytes in a comment must not hide a program.
  const isProgram = PROGRAM.test(header) || /^[+ ]#! ?\//m.test(content);
  if (isUtf8(file) || !file.includes(0) || isProgram) return file.toString();
  return `${file.subarray(0, file.indexOf("\n@@ "))}\n${BINARY_NOTE}\n`;
}

/** The changed files, each with its count of lines. */
export async function diffStat({ path }: Clone, comparison: Comparison): Promise<string> {
  const stat = await git(
    path,
    diffArgs(comparison, "--stat=1000", "--stat-graph-width=20", "--compact-summary"),
  );
  return stat.replace(/^ /gm, "");
}

// Enough to reach any teammate's recent work, and quick on a history of any length.
const COMMITS_SEARCHED = 5000;

/** The values of a trailer in the latest commits up to `commit`. */
export async function trailersOf({ path }: Clone, commit: string, key: string): Promise<string[]> {
  const format = `--format=%(trailers:key=${key},valueonly)`;
  const values = await git(path, cloneArgs("log", `--max-count=${COMMITS_SEARCHED}`, format, commit, "--"));
  return values.split("\n").filter(Boolean);
}

/** As `git apply` takes it. */
export async function patchBytes({ path }: Clone, comparison: Comparison): Promise<Buffer> {
  const args = diffArgs(comparison, "--patch", "--binary");
  const output = await tryGit(path, args);
  if (output.code !== 0) throw gitFailure(path, args, output);
  return output.stdout;
}
