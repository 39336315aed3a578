import { posix } from "node:path";
import type { FileView } from "../core/file-view.ts";
import { escapeRegex, folded } from "../core/text.ts";
import { isWithin } from "../core/within.ts";
import { filesMatching, isPattern } from "./file-patterns.ts";
import { changePath, changesFolder, isPlan, type Layout } from "./layout.ts";
import { changesIn } from "./places.ts";

const SDD = ".superpowers/sdd";
const NAME = "[\\p{L}\\p{N}_][\\p{L}\\p{M}\\p{N}_.-]*";

const PREFIX_LENGTH = 500;

/** Every plan that exists, relative to the root. */
function listPlans(view: FileView, root: string, layout: Layout): string[] {
  const own = changesIn(view, root, layout)
    .map(changePath)
    .flatMap((folder) => filesMatching(view, root, folder, layout.planFiles));
  return [...plansInFolder(view, root, layout), ...own].sort();
}

/** The plans that name their change on a Spec line. */
export function plansInFolder(view: FileView, root: string, { plans }: Layout): string[] {
  return plans ? filesMatching(view, root, plans, ["**"]) : [];
}

/** Cuts a prompt in front of each folder in which plans lie. `before` is what precedes the cut on its line. */
export function splitAtPaths(prompt: string, layouts: readonly Layout[]): { before: string; text: string }[] {
  const folders = [SDD, ...layouts.flatMap((layout) => [layout.plans ?? [], changesFolder(layout)].flat())];
  const cuts = Array.from(
    prompt.matchAll(new RegExp(`(${folders.map(escapeRegex).join("|")})/`, "gi")),
    ({ index }) => index,
  );
  return [0, ...cuts].map((start, nth) => ({
    before:
      prompt
        .slice(Math.max(0, start - PREFIX_LENGTH), start)
        .split("\n")
        .at(-1) ?? "",
    text: prompt.slice(start, cuts[nth]),
  }));
}

interface Place {
  readonly view: FileView;
  readonly root: string;
  readonly layout: Layout;
  /** Relative to the root. */
  readonly cwd: string;
}

/** The plans that a prompt refers to, relative to the root. One that does not exist is still a reference. */
export function plansNamedIn(prompt: string, { view, root, layout, cwd }: Place): string[] {
  const text = prompt.replace(/\/(\.?\/)+/g, "/");
  const existing = listPlans(view, root, layout);
  // Existing plans are found by their names, which may hold spaces or any other character.
  const isMentioned = mentionsIn(text);
  const named = existing.filter((plan) => spellings(plan, cwd, layout).some(isMentioned));

  const patterns = [
    layout.plans && `${escapeRegex(layout.plans)}/(?:${NAME}/)*${NAME}\\.md\\b`,
    ...layout.planFiles
      .filter((file) => !isPattern(file))
      .map((file) => `${layout.change}/${file}`.split("{id}").map(escapeRegex).join(NAME)),
  ];
  const written = patterns.flatMap((pattern) =>
    pattern ? (text.match(new RegExp(pattern, "giu")) ?? []) : [],
  );
  const missing = written.filter(
    (path) =>
      !path.includes("YYYY") && isPlan(layout, path) && !named.some((plan) => folded(plan) === folded(path)),
  );
  return [...new Set([...named, ...missing, ...plansOfWorkFolders(text, view, root, layout, existing)])];
}

/** A plan's path from the root and from the agent's folder, and in the plans folder any end of it that is telling. */
function spellings(plan: string, cwd: string, { plans }: Layout): string[] {
  const name = posix.basename(plan);
  const ends = [plan.split("/").slice(-2).join("/"), ...(/^\d{4}-\d\d-\d\d-/.test(name) ? [name] : [])];
  return [plan, posix.relative(`/${cwd}`, `/${plan}`), ...(isWithin(plans, plan) ? ends : [])];
}

function mentionsIn(given: string): (path: string) => boolean {
  const text = folded(given);
  return (path) =>
    // Compiling a pattern for each of a few hundred plans would be felt.
    text.includes(folded(path)) &&
    // In a script's string, a line break is the two characters \n.
    new RegExp(`(?<=^|\\\\n|[^a-z\\d-])${escapeRegex(folded(path))}(?![a-z\\d-])`).test(text);
}

// superpowers gives a subagent a brief in .superpowers/sdd/<plan's name>/, and not the plan itself.
function plansOfWorkFolders(
  text: string,
  view: FileView,
  root: string,
  layout: Layout,
  existing: readonly string[],
): string[] {
  if (!text.includes(SDD)) return [];
  const stem = (plan: string) => posix.basename(plan).replace(/\.md$/i, "");
  const known = existing.map(stem).filter((name) => text.includes(`${SDD}/${name}/`));
  const written = Array.from(
    text.matchAll(new RegExp(`${escapeRegex(SDD)}/(${NAME})(.?)`, "gsu")),
    ([, name = "", next]) => {
      if (next !== "/" && /\.[a-z]+\.?$/i.test(name)) return ""; // The older layout has its files directly in the folder.
      return known.find((each) => each.startsWith(`${name}${next}`)) ?? name.replace(/\.$/, "");
    },
  );

  return [...new Set([...known, ...written])].flatMap((name) => {
    const [firstLine = ""] = view.read(posix.join(root, SDD, name, "progress.md"))?.split("\n", 1) ?? [];
    const recorded = existing.filter(mentionsIn(firstLine));
    const alike = existing.filter(
      (plan) => stem(plan) === name && (recorded.length === 0 || name !== "plan"),
    );
    const found = [...recorded, ...alike];
    const namesBrief = new RegExp(`${escapeRegex(`${SDD}/${name}`)}/\\w`).test(text);
    return found.length > 0 || !namesBrief || !layout.plans ? found : [`${layout.plans}/${name}.md`];
  });
}
