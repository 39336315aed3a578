import { existsSync } from "node:fs";
import { join, posix, resolve } from "node:path";
import type { SpecConfig } from "../../config/schema.ts";
import { known } from "../../core/fact.ts";
import { abridged } from "../../core/text.ts";
import { type Finding, findingsOf } from "../../core/verdict.ts";
import { checkPortal } from "../../spec/check-portal.ts";
import { PORTAL, SESSION } from "../../spec/layout.ts";
import { dependencies } from "../../spec/order.ts";
import { rulesByCategory } from "../../spec/rules.ts";
import { pathFolders } from "../../system/programs.ts";
import { readText } from "../../system/text-file.ts";
import { readOptionalConfig } from "../config.ts";
import { readManifest } from "../package-manifest.ts";
import { filesIn } from "./listing.ts";
import { modulesOf, oldTaskMoves, readDocument, type SpecWorkspace, unread } from "./workspace.ts";

const SESSION_LENGTH = 4000;
const USUAL_SCRIPTS = ["typecheck", "test", "test:coverage", "lint", "format"];

export interface SpecState {
  readonly flow: "v1" | "v2";
  readonly ready: boolean;
  readonly missing: { readonly scripts: readonly string[]; readonly tools: readonly string[] };
  readonly portal: string | null;
  readonly scopes: readonly {
    readonly name: string;
    readonly type: string;
    readonly description: string;
    readonly dependsOn: readonly string[];
    readonly hasSpec: boolean;
    readonly modules: readonly string[];
  }[];
  /** Scopes that have a spec and no row in the portal. */
  readonly unlisted: readonly string[];
  readonly rules: Readonly<Record<string, readonly string[]>>;
  readonly session: string | null;
}

/** The findings are warnings about what could not be read, or cannot be relied on. */
export function readState(workspace: SpecWorkspace): { state: SpecState; findings: Finding[] } {
  const { root, portal, written } = workspace;
  const config = readOptionalConfig(root).spec;
  const { scopes = [], edges = [] } = known(portal) ?? {};
  const needs = dependencies(edges);
  const listed = new Set(scopes.map(({ name }) => name));
  const { missing, faults } = readiness(root, config);
  const session = readDocument(root, SESSION);
  const rules = posix.join(config.rules, ".");

  if (portal.is === "unreadable") faults.push(unread(PORTAL, portal));
  if (session.is === "unreadable") faults.push(unread(SESSION, session));
  // Which scopes have a spec is part of the state itself.
  const ofPortal = portal.is === "present" ? checkPortal(portal.value, listed) : [];
  return {
    state: {
      flow: oldTaskMoves(workspace) ? "v1" : "v2",
      ready: missing.scripts.length + missing.tools.length === 0,
      missing,
      portal: portal.is === "absent" ? null : PORTAL,
      scopes: scopes.map(({ name, type, description }) => ({
        name,
        type,
        description,
        dependsOn: needs.get(name) ?? [],
        hasSpec: written.has(name),
        modules: modulesOf(workspace, name),
      })),
      unlisted: [...written].filter((name) => !listed.has(name)),
      rules: rulesByCategory(rules, filesIn(root, rules)),
      session: abridged(known(session)?.trim() ?? "", SESSION_LENGTH) || null,
    },
    findings: [...faults, ...ofPortal].map((fault) =>
      "fix" in fault ? { ...fault, status: "warn" } : fault,
    ),
  };
}

function readiness(root: string, wanted: SpecConfig): { missing: SpecState["missing"]; faults: Finding[] } {
  const file = readText(join(root, "package.json"));
  const { scripts, fault } = readManifest(known(file) ?? "{}");
  const why = file.is === "unreadable" ? file.why : fault;
  // A project with no package.json is not yet begun, or in another language.
  const required = wanted.scripts ?? (file.is === "absent" ? [] : USUAL_SCRIPTS);
  // `npm init` writes a test script that only fails.
  const isReal = (name: string) =>
    Object.hasOwn(scripts, name) && /^(?!.*no test specified).*\S/s.test(scripts[name] ?? "");
  const folders = [join(root, "node_modules/.bin"), ...pathFolders()];
  const isInstalled = (tool: string) =>
    (tool.includes("/") ? [root] : folders).some((folder) => existsSync(resolve(folder, tool)));
  return {
    missing: {
      scripts: required.filter((name) => !isReal(name)),
      tools: wanted.tools.filter((tool) => !isInstalled(tool)),
    },
    faults: why
      ? [findingsOf("readiness", "package.json:1").warn(`Cannot read it: ${why}.`, "Correct the file.")]
      : [],
  };
}
