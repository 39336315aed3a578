import { folded } from "../core/text.ts";
import { isWithin } from "../core/within.ts";
import { matchesAny } from "./file-patterns.ts";

/** Where a workflow keeps its files. Paths are relative to the repository's root, and `{id}` is a change's id. */
export interface Layout {
  /** The package that has this workflow, with a closing slash. Empty for the root. */
  readonly base: string;
  /** The group that these changes are in, with a closing slash. Empty for none. */
  readonly group: string;
  /** The folder or file that a change is, and that a plan's Spec line points into. */
  readonly change: string;
  readonly designFolder: string;
  /** Names or patterns within `designFolder`. A design needs each file that is named, and covers all. */
  readonly designFiles: readonly string[];
  /** Patterns for the change's specs, which the design covers whatever the settings say. */
  readonly specFiles: readonly string[];
  readonly approval: string;
  /** Every file below it is a plan. */
  readonly plans: string | undefined;
  /** Names or patterns within a change's folder: the plans that belong to it by where they lie. */
  readonly planFiles: readonly string[];
  readonly archive: string | undefined;
  /** The workflow's own folders, which the code gate leaves open. */
  readonly paperwork: readonly string[];
}

const SUPERPOWERS_FOLDERS = ["docs/superpowers", ".superpowers"];

export const LAYOUTS = {
  openspec: {
    base: "",
    group: "",
    change: "openspec/changes/{id}",
    designFolder: "openspec/changes/{id}",
    designFiles: ["proposal.md", "design.md", "builder-check.md"],
    specFiles: ["specs/**"],
    approval: "openspec/changes/{id}/approval.md",
    plans: "docs/superpowers/plans",
    planFiles: ["tasks.md", "plan.md"],
    archive: "openspec/changes/archive",
    paperwork: ["openspec", ...SUPERPOWERS_FOLDERS],
  },
  superpowers: {
    base: "",
    group: "",
    change: "docs/superpowers/specs/{id}-design.md",
    designFolder: "docs/superpowers/specs",
    designFiles: ["{id}-design.md"],
    specFiles: [],
    approval: "docs/superpowers/approvals/{id}/approval.md",
    plans: "docs/superpowers/plans",
    planFiles: [],
    archive: undefined,
    paperwork: SUPERPOWERS_FOLDERS,
  },
  "spec-kit": {
    base: "",
    group: "",
    change: "specs/{id}",
    designFolder: "specs/{id}",
    designFiles: ["spec.md"],
    specFiles: ["spec.md", "specs/**"],
    approval: "specs/{id}/approval.md",
    plans: undefined,
    planFiles: ["plan.md", "tasks.md", "data-model.md", "contracts/**"],
    archive: undefined,
    paperwork: ["specs", ".specify"],
  },
} as const satisfies Record<string, Layout>;

export interface GuardRules {
  readonly enabled: boolean;
  readonly code: boolean;
  readonly onUnknown: "allow" | "ask" | "deny";
  readonly requireSpec: boolean;
  /** The root's. */
  readonly layout: Layout;
  /** What a package has, by the workflow that it shows signs of. */
  readonly packageLayouts: Readonly<Record<keyof typeof LAYOUTS, Layout>>;
}

/** Where a change is, whether or not it exists. */
export interface ChangePlace {
  /** Unique in the repository, and signed: its package, its group and its name. */
  readonly id: string;
  readonly name: string;
  readonly layout: Layout;
  /** Its folder in the archive, when it is read from there. */
  readonly archivedAt?: string;
}

export function placeOf(layout: Layout, name: string): ChangePlace {
  return { id: layout.base + layout.group + name, name, layout };
}

/** The folder or file that the change is. */
export function changePath({ layout, name, archivedAt }: ChangePlace): string {
  return archivedAt ?? pathOf(layout.change, name);
}

export function isFolderLayout({ change }: Layout): boolean {
  return change.endsWith("{id}");
}

export function pathOf(template: string, id: string): string {
  return template.replaceAll("{id}", () => id);
}

export function designPaths({ designFolder, designFiles }: Layout, id: string): string[] {
  return designFiles.map((file) => pathOf(`${designFolder}/${file}`, id));
}

/** The id for which the template gives exactly this path, in any letter case. */
export function idIn(template: string | undefined, path: string): string | undefined {
  const [before = "", after = ""] = template?.toLowerCase().split("{id}") ?? [];
  const lowered = path.toLowerCase();
  if (!template || !lowered.startsWith(before) || !lowered.endsWith(after)) return undefined;
  const id = path.slice(before.length, path.length - after.length);
  return id === "" || id.includes("/") ? undefined : id;
}

/** The one of `ids` that a person means. */
export function idMeant(typed: string, ids: readonly string[]): string | undefined {
  return ids.includes(typed) ? typed : ids.find((id) => folded(id) === folded(typed));
}

/** The folder that holds all changes. */
export function changesFolder({ change }: Layout): string {
  return change.slice(0, change.lastIndexOf("/"));
}

export function isPlan(layout: Layout, path: string): boolean {
  const { plans, archive } = layout;
  if (isWithin(plans, path)) return path.length !== plans?.length;
  return (ownerOfPlan(layout, path) ?? (archive && ownerOfPlan(layout, path, archive))) !== undefined;
}

/** For a spec that OpenSpec has published: the path, within a change, of a delta to it. */
export function publishedSpecAt({ base, archive }: Layout, path: string): string | undefined {
  const top = `${base}openspec/`;
  return archive && isWithin(`${top}specs`, path) && /\.md$/i.test(path) ? path.slice(top.length) : undefined;
}

/** The name of the change within `folder` that has this path among its own plans. */
export function ownerOfPlan(
  layout: Layout,
  path: string,
  folder = changesFolder(layout),
): string | undefined {
  if (!isWithin(folder, path) || (folder !== layout.archive && isWithin(layout.archive, path)))
    return undefined;
  const [name, ...inner] = path.slice(folder.length + 1).split("/");
  return inner.length > 0 && matchesAny(layout.planFiles, inner.join("/")) ? name : undefined;
}

/** The ids that a folder in the archive may have had. OpenSpec puts a date in front, and people write dates variously. */
export function formerIds(name: string): string[] {
  return name.split("-").map((_, start, parts) => parts.slice(start).join("-"));
}

export const undated = (name: string): string => name.replace(/^\d{4}-\d\d-\d\d-/, "");
