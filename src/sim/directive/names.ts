import { folded } from "../../core/text.ts";
import { matcher } from "../../core/write-scope.ts";
import type { Branch, Directive } from "./directive.ts";
import { splitCase } from "./read.ts";
import { containsFragments, fragmentsOf, normalise } from "./wording.ts";

const SKILL_FILE = "skill.md";

/** By its path or a trailing part of it, with or without extensions; by its skill's name; or by a glob of these. */
export function namesDirective(name: string, path: string): boolean {
  const written = folded(name.trim());
  const wanted = written.replace(/^\.?\/|\/$/g, "");
  if (wanted === "") return false;
  const file = folded(path);
  if (file.includes(wanted) && spellingsOf(file).some((spelling) => endsWithPath(spelling, wanted)))
    return true;
  if (written.startsWith("/") && endsWithPath(written, file)) return true;
  return /[*?{[]/.test(wanted) && spellingsOf(file).some(matcher([wanted, `**/${wanted}`]));
}

/** As a rule names a step or a halt: in full, with `*` for any text. */
export function namesId(name: string, id: string): boolean {
  return name.includes("*")
    ? matcher([name])(id)
    : name.length === id.length && name.toUpperCase() === id.toUpperCase();
}

/** As prose may: `STEP_9` is short for `STEP_9_WRITE`. */
export function abbreviates(name: string, id: string): boolean {
  return (
    namesId(name, id) || (name.startsWith("STEP_") && id.toUpperCase().startsWith(`${name.toUpperCase()}_`))
  );
}

/** The file that a slash command starts. A plugin's `/plugin:skill` is looked up by its last part too. */
export function skillDirective(skill: string, directives: readonly Directive[]): Directive | undefined {
  const [name = ""] = skill.trim().replace(/^\//, "").normalize().toLowerCase().split(/\s/);
  const places = [name.replaceAll(":", "/"), name.replace(/.*:/, "")].flatMap((spelling) => [
    `.claude/skills/${spelling}/${SKILL_FILE}`,
    `.claude/commands/${spelling}.md`,
    `${spelling}/${SKILL_FILE}`,
    `commands/${spelling}.md`,
  ]);
  for (const place of places) {
    const found = directives.find(({ path }) => endsWithPath(folded(path), place));
    if (found) return found;
  }
  return undefined;
}

/** Whether instructions refer to the directive, by its path, a relative path or its file name. */
export function mentions(text: string, { path }: Directive): boolean {
  const file = path.slice(path.lastIndexOf("/") + 1);
  for (let at = text.indexOf(file); at >= 0; at = text.indexOf(file, at + file.length)) {
    const end = at + file.length;
    if (/^\.?[\p{L}\p{N}_-]/u.test(text.slice(end, end + 2))) continue;
    const folders = text
      .slice(Math.max(0, at - 300), at)
      .split(/[^\p{L}\p{N}_./-]/u)
      .at(-1);
    const written = `${folders}${file}`;
    const relative = written.replace(/^(?:\.{0,2}\/)+/, "");
    // Every skill has a file of this name, so alone it means none of them.
    if (relative.toLowerCase() === SKILL_FILE) continue;
    if (endsWithPath(path, relative) || (path !== file && endsWithPath(written, path))) return true;
  }
  return false;
}

/** Tells whether a label, as an agent declares it or a rule abbreviates it, may mean a case. Its action is not compared. */
export function branchMatcher(label: string): (branch: Branch) => boolean {
  const { condition } = splitCase(label);
  if (/^\W*DEFAULT\b/.test(condition) || normalise(condition) === "default")
    return (branch) => branch.condition === "DEFAULT";
  const fragments = fragmentsOf(withoutWhen(condition));
  return (branch) => branch.condition !== "DEFAULT" && containsFragments(plainCondition(branch), fragments);
}

/** The cases that a label fits best: a whole condition beats a part of one, and an action tells equals apart. */
export function branchesMeant(label: string, branches: readonly Branch[]): Branch[] {
  const fitting = branches.filter(branchMatcher(label));
  if (fitting.length < 2) return fitting;
  const { condition, action = "" } = splitCase(label);
  const whole = normalise(withoutWhen(condition));
  const exact = preferring(fitting, (branch) => plainCondition(branch) === whole);
  return preferring(exact, (branch) => containsFragments(normalise(branch.action), fragmentsOf(action)));
}

const plainConditions = new WeakMap<Branch, string>();

function plainCondition(branch: Branch): string {
  const plain = plainConditions.get(branch) ?? normalise(withoutWhen(branch.condition));
  plainConditions.set(branch, plain);
  return plain;
}

/** Those that pass the test, or all when none does. */
export function preferring<T>(all: readonly T[], test: (one: T) => boolean): T[] {
  const preferred = all.filter(test);
  return preferred.length > 0 ? preferred : [...all];
}

function withoutWhen(condition: string): string {
  return condition.replace(/^\W*when\b/i, "");
}

/** `a/b.directive.xml` is also `a/b.directive` and `a/b`, and a SKILL.md is also its folder. */
function spellingsOf(path: string): string[] {
  const fileAt = path.lastIndexOf("/") + 1;
  const shortened = Array.from(path.slice(fileAt).matchAll(/(?!^)\./g), ({ index }) =>
    path.slice(0, fileAt + index),
  );
  return [path, ...shortened, ...(path.endsWith(`/${SKILL_FILE}`) ? [path.slice(0, fileAt - 1)] : [])];
}

function endsWithPath(path: string, tail: string): boolean {
  return path === tail || path.endsWith(`/${tail}`);
}
