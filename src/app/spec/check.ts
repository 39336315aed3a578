import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Fact, known, present } from "../../core/fact.ts";
import { counted } from "../../core/render.ts";
import { blocks, type Finding, findingsOf } from "../../core/verdict.ts";
import { anchors } from "../../markdown/links.ts";
import {
  checkLinks,
  checkPlaceholders,
  checkPrompts,
  checkSections,
  type Targets,
} from "../../spec/check-page.ts";
import { checkPortal } from "../../spec/check-portal.ts";
import { atPortal, isMarkdown, type Kind, PORTAL, SPECS, specPath, TASKS } from "../../spec/layout.ts";
import { type Page, readPage } from "../../spec/page.ts";
import type { Portal } from "../../spec/portal.ts";
import type { Guidance } from "../../spec/skeleton.ts";
import { isScopeType } from "../../spec/words.ts";
import { guidance } from "./guidance.ts";
import { filesIn } from "./listing.ts";
import { scopesNamed } from "./scope-names.ts";
import { modulesOf, readDocument, type SpecWorkspace, unread } from "./workspace.ts";

interface Checked {
  readonly findings: readonly Finding[];
  readonly specs: readonly string[];
  readonly items: readonly string[];
}

/** With scopes named, only their folders and what the portal says of them. */
export async function checkSpecs(workspace: SpecWorkspace, typed: readonly string[]): Promise<Checked> {
  const { root, portal, written } = workspace;
  const types = new Map(known(portal)?.scopes.map(({ name, type }) => [name, type]));
  const only = typed.length > 0 ? scopesNamed(typed, [...types.keys(), ...written]) : undefined;
  const targets = targetsIn(root);
  const prompts = guidance();

  const specs = (only ?? [...new Set([...written, ...types.keys()])]).flatMap((scope) => {
    const type = types.get(scope) ?? "";
    const own = written.has(scope)
      ? [{ path: specPath(scope), kind: isScopeType(type) ? type : undefined }]
      : [];
    return [
      ...own,
      ...modulesOf(workspace, scope).map((name) => ({
        path: specPath(scope, name),
        kind: "module" as const,
      })),
    ];
  });
  // The artifact checks need the full Markdown parser, which takes longer to load than many specs take to check.
  const hasItems = !only && existsSync(join(root, "docs/work-items"));
  const { items, findings } = hasItems
    ? (await import("./work-items.ts")).checkWorkItems(root)
    : { items: [], findings: [] };

  const isUnused = portal.is === "absent" && written.size === 0 && items.length > 0;
  const ofPortal =
    portal.is === "present"
      ? portalFindings(portal.value, written, targets, prompts, only)
      : [isUnused ? atPortal("portal", 1).skip("The project has no specs.") : unread(PORTAL, portal)];
  return {
    findings: [
      ...ofPortal,
      ...specs.flatMap(({ path, kind }) => specFindings(root, path, kind, targets, prompts)),
      ...otherFiles(root, specs, only).flatMap((path) => otherFindings(root, path, targets)),
      ...findings,
    ],
    specs: specs.map(({ path }) => path),
    items,
  };
}

function portalFindings(
  portal: Portal,
  written: ReadonlySet<string>,
  targets: Targets,
  prompts: Guidance,
  only?: readonly string[],
): Finding[] {
  const rows = new Map(portal.scopes.map(({ line, name }) => [line, name]));
  const wanted = (line: number) => {
    const scope = rows.get(line);
    // A row's link to a spec that is missing would repeat that finding.
    return scope === undefined ? !only : written.has(scope) && (only?.includes(scope) ?? true);
  };
  const findings = [
    ...checkPortal(portal, written, only),
    ...(only
      ? []
      : [...checkPlaceholders(PORTAL, portal.page), ...checkPrompts(PORTAL, portal.page, prompts)]),
    ...checkLinks(PORTAL, portal.page, targets, wanted),
  ];
  const agreed = `Table, graph and files agree on ${only?.join(", ") ?? counted(portal.scopes.length, "scope")}.`;
  return findings.some(blocks) ? findings : [...findings, atPortal("portal", 1).pass(agreed)];
}

/** Without a kind, which the portal's findings explain, it is not known which sections are required. */
function specFindings(
  root: string,
  path: string,
  kind: Kind | undefined,
  targets: Targets,
  prompts: Guidance,
): Finding[] {
  const file = readDocument(root, path);
  if (file.is !== "present") return [unread(path, file)];
  const page = readPage(file.value);
  const findings = [...unwritten(path, page, kind, prompts), ...checkLinks(path, page, targets)];
  if (!kind || findings.some(blocks)) return findings;
  return [
    ...findings,
    findingsOf("spec", `${path}:1`).pass("Its sections are written and its links resolve."),
  ];
}

/** The sections of a spec that are missing, empty, or still as the skeleton had them. */
export function unwritten(path: string, page: Page, kind: Kind | undefined, prompts: Guidance): Finding[] {
  return [
    ...(kind ? checkSections(path, page, kind) : []),
    ...checkPlaceholders(path, page),
    ...checkPrompts(path, page, prompts),
  ];
}

/** The Markdown files below `specs/` that are neither hidden nor a spec in its place. */
function otherFiles(root: string, specs: readonly { path: string }[], only?: readonly string[]): string[] {
  const placed = new Set(specs.map(({ path }) => path));
  return (only?.map((scope) => `${SPECS}/${scope}`) ?? [SPECS])
    .flatMap((folder) => filesIn(root, folder).map((file) => `${folder}/${file}`))
    .filter((path) => isMarkdown(path) && !path.includes("/.") && !placed.has(path));
}

/** A task's links must resolve, and a spec out of its place is pointed out. */
function otherFindings(root: string, path: string, targets: Targets): Finding[] {
  if (path.includes(`/${TASKS}/`)) {
    const file = readDocument(root, path);
    return file.is === "present" ? checkLinks(path, readPage(file.value), targets) : [unread(path, file)];
  }
  if (!/[./]spec\.md$/i.test(path)) return [];
  return [
    findingsOf("spec", `${path}:1`).warn(
      "It is not where the spec of a scope, or of a known scope's module, belongs, so it is not checked.",
      `Move it to ${specPath("<scope>")} or ${specPath("<scope>", "<module>")}.`,
    ),
  ];
}

function targetsIn(root: string): Targets {
  const read = new Map<string, Fact<ReadonlySet<string>>>();
  return {
    exists: (path) => existsSync(join(root, path)),
    anchors(path) {
      const cached = read.get(path);
      if (cached) return cached;
      const file = readDocument(root, path);
      const found = file.is === "present" ? present(anchors(file.value)) : file;
      read.set(path, found);
      return found;
    },
  };
}
