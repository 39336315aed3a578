import { posix } from "node:path";
import { folderOf, type ItemFolder } from "../../artifacts/artifact.ts";
import { known } from "../../core/fact.ts";
import { sha256 } from "../../core/sha256.ts";
import type { Item } from "../../pipeline/item.ts";
import { sensitivePaths } from "../../pipeline/sensitive.ts";
import type { Patch } from "../../pipeline/stages/gates.ts";
import { shellWord } from "../../shell/quote.ts";
import { changesBetween, readFiles, readLinks } from "../../system/clone/read.ts";
import { readManifest } from "../package-manifest.ts";
import type { Pipeline } from "./pipeline.ts";

export async function folderAt({ clone }: Pipeline, item: string, commit: string): Promise<ItemFolder> {
  const folder = `${folderOf(item)}/`;
  const files = await readFiles(clone, commit, folder);
  return { item, files: new Map([...files].map(([path, file]) => [path.slice(folder.length), file])) };
}

export async function patchOf({ clone }: Pipeline, { id, base, head }: Item): Promise<Patch> {
  const changes = (await changesBetween(clone, base, head)).filter(
    ({ path }) => !path.startsWith(`${folderOf(id)}/`),
  );
  const content = changes.map(({ path, mode, was, object }) => [path, mode, was, object]);
  return { sha256: sha256(JSON.stringify(content)), paths: changes.map(({ path }) => path) };
}

export async function sensitiveIn({ clone, config }: Pipeline, item: Item, patch: Patch): Promise<string[]> {
  const { setup, checks, deploy, sensitive, agent, roles } = config;
  const agents = [agent, ...Object.values(roles)].map((each) => each?.command?.map(shellWord).join(" "));
  const manifestsAt = (commit: string) =>
    readFiles(clone, commit, ".", (path) => posix.basename(path) === "package.json");
  const [before, after] = await Promise.all([manifestsAt(item.base), manifestsAt(item.head)]);
  const scriptsIn = (files: typeof before, path: string) =>
    readManifest(known(files.get(path)) ?? "").scripts;
  // A new package in a subfolder had no scripts that could be weakened.
  const paths = [...new Set(["package.json", ...before.keys()])];

  return sensitivePaths({
    changed: patch.paths,
    globs: sensitive.paths,
    commands: sensitive.scripts
      ? [setup, ...checks, deploy, ...agents].filter((line) => line !== undefined)
      : [],
    links: await readLinks(clone, item.base),
    manifests: new Map(
      paths.map((path) => [path, { before: scriptsIn(before, path), after: scriptsIn(after, path) }]),
    ),
  });
}
