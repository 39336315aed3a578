// A repository may have a workflow in each package, and changes in groups. Each such place is a Layout of its own.
import { posix } from "node:path";
import type { FileView } from "../core/file-view.ts";
import { isWithin } from "../core/within.ts";
import { matchesAny } from "./file-patterns.ts";
import {
  type ChangePlace,
  changesFolder,
  type GuardRules,
  idIn,
  isFolderLayout,
  type Layout,
  pathOf,
  placeOf,
} from "./layout.ts";

export interface Checkout {
  readonly root: string;
  readonly rules: GuardRules;
}

/** Stricter than at the root, since a folder of source may be called `openspec`. */
export const PACKAGE_MARKS = [
  ["openspec", "openspec/changes"],
  ["openspec", "openspec/config.yaml"],
  ["spec-kit", ".specify"],
  ["superpowers", "docs/superpowers"],
] as const;

const PART_OF_A_CHANGE = /^(specs|contracts|checklists)$/i;
const MOST_GROUPS = 4;

// The hook asks this of every folder in a path, and compiling a pattern is slow, so plain names come first.
function holdsNoPackage(folder: string): boolean {
  const name = posix.basename(folder).toLowerCase();
  return (
    [".git", "node_modules", "vendor", "testdata"].includes(name) ||
    (name.includes("fixtures") && /^_*fixtures_*$/.test(name))
  );
}

/** The workflows of the packages that a path lies in, nearest first, and then the root's. */
export function layoutsOver(view: FileView, { root, rules }: Checkout, path: string): [...Layout[], Layout] {
  const found: Layout[] = [];
  for (let end = path.indexOf("/"); end > 0; end = path.indexOf("/", end + 1)) {
    const base = path.slice(0, end + 1);
    if (holdsNoPackage(base) || isPaperwork(found[0] ?? rules.layout, base)) break;
    const [name] =
      PACKAGE_MARKS.find(([, mark]) => view.entry(`${root}/${base}${mark}`) || isWithin(base + mark, path)) ??
      [];
    if (name) found.unshift(inPackage(rules.packageLayouts[name], base));
  }
  return [...found, rules.layout];
}

export function packageAt(view: FileView, checkout: Checkout, path: string): Layout {
  return layoutsOver(view, checkout, path)[0];
}

export function isPaperwork({ paperwork }: Layout, path: string): boolean {
  return paperwork.some((folder) => isWithin(folder, path));
}

/** The layout that a file is judged by: its package's, within its group. */
export function layoutAt(view: FileView, checkout: Checkout, path: string): Layout {
  return groupAt(view, checkout.root, packageAt(view, checkout, path), path);
}

/** The change that a path is or lies in, whether or not it exists. */
export function changeAt(view: FileView, checkout: Checkout, path: string): ChangePlace | undefined {
  const isFolder = view.entry(`${checkout.root}/${path}`)?.is === "folder" || !/\.[a-z]+$/i.test(path);
  const layout = layoutAt(view, checkout, isFolder ? `${path}/` : path);
  const depth = layout.change.split("/").length;
  const name = idIn(layout.change, path.split("/").slice(0, depth).join("/"));
  return name && !isWithin(layout.archive, path) ? placeOf(layout, name) : undefined;
}

/** The active changes of one package, those in groups included. */
export function changesIn(view: FileView, root: string, layout: Layout): ChangePlace[] {
  const folder = changesFolder(layout);
  const entries = [...view.list(`${root}/${folder}`)].sort(([a], [b]) => (a < b ? -1 : 1));
  return entries.flatMap(([name, is]) => {
    const path = `${folder}/${name}`;
    if (name.startsWith(".") || path === layout.archive) return [];
    if (layout.group && isFolderLayout(layout) && PART_OF_A_CHANGE.test(name)) return [];
    const mayBeGroup = is === "folder" && layout.group.split("/").length <= MOST_GROUPS;
    const members = mayBeGroup ? changesIn(view, root, inGroup(layout, name)) : [];
    const id = (is !== "file") === isFolderLayout(layout) && idIn(layout.change, path);
    const isChange = id && ((!layout.group && members.length === 0) || hasDocuments(view, root, layout, id));
    return isChange ? [placeOf(layout, id), ...members] : members;
  });
}

function groupAt(view: FileView, root: string, layout: Layout, path: string): Layout {
  const folder = changesFolder(layout);
  if (!isWithin(folder, path) || isWithin(layout.archive, path)) return layout;
  const [name = "", next, ...deeper] = path.slice(folder.length + 1).split("/");
  if (next === undefined) return layout;
  const group = inGroup(layout, name);
  const isGroup =
    !isFolderLayout(layout) ||
    (deeper.length > 0 &&
      !PART_OF_A_CHANGE.test(next) &&
      (!hasDocuments(view, root, layout, name) || hasDocuments(view, root, group, next)));
  return isGroup ? groupAt(view, root, group, path) : layout;
}

/** Whether a folder is a change itself, and not only a group of them or a part of one. */
export function hasDocuments(view: FileView, root: string, layout: Layout, name: string): boolean {
  if (!isFolderLayout(layout)) return true;
  const folder = `${root}/${pathOf(layout.change, name)}`;
  // A change may keep notes in a subfolder under any name but that of its first document.
  const signs = layout.group ? layout.designFiles.slice(0, 1) : [...layout.designFiles, ...layout.planFiles];
  const names = [...view.list(folder)].flatMap(([file, is]) => (is === "folder" ? [] : file));
  return names.some((file) => matchesAny([...signs, "approval.md", ".openspec.yaml"], file));
}

function inPackage(layout: Layout, base: string): Layout {
  const { change, designFolder, approval, plans, archive, paperwork } = layout;
  return {
    ...layout,
    base,
    change: base + change,
    designFolder: base + designFolder,
    approval: base + approval,
    plans: plans && base + plans,
    archive: archive && base + archive,
    paperwork: paperwork.map((folder) => base + folder),
  };
}

function inGroup(layout: Layout, name: string): Layout {
  const below = (template: string) => template.replace("{id}", () => `${name}/{id}`);
  return {
    ...layout,
    group: `${layout.group}${name}/`,
    change: below(layout.change),
    designFolder: isFolderLayout(layout) ? below(layout.designFolder) : `${layout.designFolder}/${name}`,
    approval: below(layout.approval),
  };
}
