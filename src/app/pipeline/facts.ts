import { posix } from "node:path";
import type { ItemFolder } from "../../artifacts/artifact.ts";
import { folderOf } from "../../artifacts/files.ts";
import { known, present } from "../../core/fact.ts";
import { SHARED_SETTINGS } from "../../core/settings.ts";
import { sha256 } from "../../core/sha256.ts";
import { withPlainLines } from "../../core/text.ts";
import type { Item } from "../../pipeline/item.ts";
import type { PassedChecks, ProofRecord } from "../../pipeline/machine/events.ts";
import { landsDocuments } from "../../pipeline/routes.ts";
import { isTooling, sensitivePaths } from "../../pipeline/sensitive.ts";
import type { Patch } from "../../pipeline/stages/gates.ts";
import { isTestPath } from "../../proof/kinds.ts";
import { shellWord } from "../../shell/quote.ts";
import { hasCommits } from "../../system/clone/clone.ts";
import { type Comparison, changesBetween, readFiles, readLinks, readTexts } from "../../system/clone/read.ts";
import { readManifest } from "../package-manifest.ts";
import { gatherCommits } from "./commits.ts";
import type { Pipeline } from "./pipeline.ts";

export async function folderAt({ clone }: Pipeline, item: string, commit: string): Promise<ItemFolder> {
  const folder = `${folderOf(item)}/`;
  const files = await readFiles(clone, commit, folder);
  return { item, files: new Map([...files].map(([path, file]) => [path.slice(folder.length), file])) };
}

/** The item's documents as they are now, wherever its route keeps them. */
export async function itemFolder(
  pipeline: Pipeline,
  { id, route, head, documents }: Item,
): Promise<ItemFolder> {
  return landsDocuments(route) && head
    ? folderAt(pipeline, id, head)
    : { item: id, files: new Map(Object.entries(documents)) };
}

/** Whether a path in the item's commits is one of its own documents. */
export function isDocumentOf({ id, route }: Item, path: string): boolean {
  return landsDocuments(route) && path.startsWith(`${folderOf(id)}/`);
}

export async function patchOf({ clone }: Pipeline, item: Item): Promise<Patch> {
  const changes = (await changesBetween(clone, item.base, item.head)).filter(
    ({ path }) => !isDocumentOf(item, path),
  );
  const content = changes.map(({ path, mode, was, object }) => [path, mode, was, object]);
  return { sha256: sha256(JSON.stringify(content)), paths: changes.map(({ path }) => path) };
}

/** As npm and a shell read a file: a byte that is not UTF-8, as in an author's name, spoils only its own character. */
const decodeLoosely = (bytes: Uint8Array) => present(withPlainLines(new TextDecoder().decode(bytes)));

export async function sensitiveIn({ clone, config }: Pipeline, item: Item, patch: Patch): Promise<string[]> {
  const { setup, checks, deploy, sensitive, agent, roles } = config;
  const agents = [agent, ...Object.values(roles)].map((each) => each?.command?.map(shellWord).join(" "));
  const manifestsAt = (commit: string) =>
    readFiles(clone, commit, ".", (path) => posix.basename(path) === "package.json", decodeLoosely);
  const [before, after] = await Promise.all([manifestsAt(item.base), manifestsAt(item.head)]);
  const scriptsIn = (files: typeof before, path: string) =>
    readManifest(known(files.get(path)) ?? "").scripts;
  // A new package in a subfolder had no scripts that could be weakened.
  const paths = [...new Set(["package.json", ...before.keys()])];
  async function textsAt(commit: string, wanted: (path: string) => boolean) {
    return sensitive.scripts ? readTexts(clone, commit, wanted, decodeLoosely) : new Map<string, string>();
  }
  const shared = patch.paths.filter((path) => SHARED_SETTINGS.test(path) && !isTestPath(path));
  const isShared = (path: string) => shared.includes(path);
  const [tooling, old, now] = await Promise.all([
    textsAt(item.base, isTooling),
    shared.length > 0 ? textsAt(item.base, isShared) : undefined,
    shared.length > 0 ? textsAt(item.head, isShared) : undefined,
  ]);

  const unread = paths.filter((path) =>
    [before, after].some((files) => files.get(path)?.is === "unreadable"),
  );

  return sensitivePaths({
    changed: patch.paths,
    unread: sensitive.scripts ? unread : [],
    globs: sensitive.paths,
    commands: sensitive.scripts
      ? [setup, ...checks, deploy, ...agents].filter((line) => line !== undefined)
      : [],
    links: await readLinks(clone, item.base),
    tooling,
    shared: new Map(
      shared.map((path) => [path, { before: old?.get(path) ?? "", after: now?.get(path) ?? "" }]),
    ),
    manifests: new Map(
      paths.map((path) => [path, { before: scriptsIn(before, path), after: scriptsIn(after, path) }]),
    ),
  });
}

/** Oldest first. */
export async function passedChecks({ store }: Pipeline, { id }: Item): Promise<PassedChecks[]> {
  return (await store.history(id)).flatMap(({ event }) => ("checks" in event && event.checks) || []);
}

/** Oldest first. */
export async function proofsOf({ store }: Pipeline, { id }: Item): Promise<ProofRecord[]> {
  return (await store.history(id)).flatMap(({ event }) => ("proof" in event && event.proof) || []);
}

/** The item's change to the code, landed or not. Undefined before it has begun, and once its commits are gone. */
export async function codeOf(pipeline: Pipeline, item: Item): Promise<Comparison | undefined> {
  const { id, merged, base, head, state } = item;
  if (!head) return undefined;
  if (state.is !== "closed") await gatherCommits(pipeline, item);
  else if (merged) await pipeline.forge.fetch(item.branch);
  if (!(await hasCommits(pipeline.clone, id, [merged ?? head]))) return undefined;
  const except = landsDocuments(item.route) ? [folderOf(id)] : [];
  return merged ? { from: `${merged}^`, to: merged, except } : { from: base, to: head, except };
}
