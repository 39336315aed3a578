import { mkdirSync, readFileSync, realpathSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { known } from "../../core/fact.ts";
import { Problem, problem } from "../../core/problem.ts";
import { decodeText } from "../../core/text.ts";
import { type Finding, findingsOf } from "../../core/verdict.ts";
import { cycleFault, rivalGraphs } from "../../spec/check-portal.ts";
import { atPortal, type Kind, nameFault, PORTAL, type ScopeType, specPath } from "../../spec/layout.ts";
import { cycleThrough } from "../../spec/order.ts";
import { type Portal, readPortal } from "../../spec/portal.ts";
import { type NewScope, register } from "../../spec/register.ts";
import { skeleton } from "../../spec/skeleton.ts";
import { caseless, isScopeType } from "../../spec/words.ts";
import { disk } from "../../system/file-view.ts";
import { writeWhole } from "../../system/files.ts";
import { inTurn } from "../../system/turn.ts";
import { guidance } from "./guidance.ts";
import { listedScopesNamed, scopesNamed } from "./scope-names.ts";
import { openSpecWorkspace, type SpecWorkspace, specRoot, unread } from "./workspace.ts";

export interface SpecRequest {
  readonly scope?: string;
  readonly module?: string;
  readonly dependsOn?: readonly string[];
  readonly description?: string;
  /** Only say what would be written. */
  readonly manifest?: boolean;
}

interface Creation {
  /** Null for a manifest that was asked for without a name. */
  readonly path: string | null;
  readonly written: readonly string[];
  readonly findings: readonly Finding[];
}

const LOCK = ".routelock-portal.lock";

export async function createSpec(cwd: string, kind: Kind, request: SpecRequest): Promise<Creation> {
  checkOptions(kind, request);
  const create = () => createIn(openSpecWorkspace(cwd), kind, request);
  // Agents run commands side by side, and each must read the portal as the last one left it.
  return isScopeType(kind) && !request.manifest ? inTurn(join(specRoot(cwd), LOCK), create) : create();
}

function createIn(workspace: SpecWorkspace, kind: Kind, request: SpecRequest): Creation {
  const scopes = [...(known(workspace.portal)?.scopes.map(({ name }) => name) ?? []), ...workspace.written];
  const { scope, module, path } = placeOf(kind, request, scopes);
  if (request.manifest) return { path, written: [], findings: [] };

  if (path === null) {
    const options = kind === "module" ? "--scope <name> --module <name>" : "--scope <name>";
    throw problem("usage", `The new ${kind} has no name.`, `routelock spec new ${kind} ${options}`);
  }
  if (disk.entry(join(workspace.root, path))) {
    const exists = findingsOf("exists", `${path}:1`).block(
      "It exists already.",
      "Edit it; nothing was written.",
    );
    return { path, written: [], findings: [exists] };
  }
  if (isScopeType(kind) && scope !== undefined) return createScope(workspace, kind, scope, request);

  const [parent] = scopesNamed(scope === undefined ? [] : [scope], scopes);
  const title = parent ? `${parent}: ${module}` : basename(workspace.root);
  writeNew(join(workspace.root, path), skeleton(kind, title, guidance()));
  return { path, written: [path], findings: [] };
}

function placeOf(kind: Kind, request: SpecRequest, scopes: readonly string[]) {
  if (kind === "portal") return { path: PORTAL };
  if (request.scope === undefined) return { path: null };
  // A scope that is there already keeps its name, even one that we would not give.
  const scope = caseless(scopes)(request.scope) ?? validated(request.scope, "scope");
  if (kind !== "module") return { scope, path: specPath(scope) };
  if (request.module === undefined) return { path: null };
  return { scope, module: validated(request.module, "module"), path: specPath(scope, request.module) };
}

function checkOptions(kind: Kind, { module, dependsOn, description }: SpecRequest): void {
  const [option] =
    Object.entries({
      "--module": kind === "module" ? undefined : module,
      "--depends-on": isScopeType(kind) ? undefined : dependsOn,
      "--description": isScopeType(kind) ? undefined : description,
    }).find(([, value]) => value !== undefined) ?? [];
  if (option) throw problem("usage", `\`spec new ${kind}\` takes no ${option}.`, "Leave it out.");
}

function validated(name: string, what: "scope" | "module"): string {
  const fault = nameFault(name);
  if (fault)
    throw problem("name", `"${name}" cannot name a ${what}: ${fault}.`, "Choose a name such as billing-api.");
  return name;
}

function createScope(
  { root, portal, written }: SpecWorkspace,
  type: ScopeType,
  name: string,
  request: SpecRequest,
): Creation {
  if (portal.is === "unreadable") throw new Problem([unread(PORTAL, portal)]);
  const path = specPath(name);
  const listed = known(portal)?.scopes.map((scope) => scope.name) ?? [];
  const entry = {
    name,
    type,
    description: request.description ?? "",
    dependsOn: listedScopesNamed(request.dependsOn ?? [], listed, written),
  };

  const file = portal.is === "present" ? realpathSync(join(root, PORTAL)) : undefined;
  const saved = file ? readFileSync(file, "utf8") : `# ${basename(root)}\n`;
  const edited = register(saved, entry, [...written]);
  const rivals = known(portal)?.rivals ?? [];
  if (rivals.length > 0 && edited !== saved) return { path, written: [], findings: [rivalGraphs(rivals)] };
  const refusal = obstacle(
    readPortal(known(decodeText(Buffer.from(edited))) ?? "", [...written]),
    entry,
    edited !== saved,
  );
  if (refusal) return { path, written: [], findings: [refusal] };

  const undo = writeNew(join(root, path), skeleton(type, name, guidance()));
  if (edited === saved) return { path, written: [path], findings: [] };
  try {
    writeWhole(file ?? join(root, PORTAL), edited, file ? statSync(file).mode : undefined);
  } catch (error) {
    undo();
    throw error;
  }
  return { path, written: [path, PORTAL], findings: [] };
}

/** Looks at the portal as it would be. */
function obstacle(
  portal: Portal,
  { name, type, dependsOn }: NewScope,
  isEdited: boolean,
): Finding | undefined {
  const row = portal.scopes.find((scope) => scope.name === name);
  if (row && isScopeType(row.type) && row.type !== type) {
    return atPortal("table", row.line).block(
      `${name} is listed as ${row.type}, not ${type}.`,
      `Run \`routelock spec new ${row.type} --scope ${name}\`, or correct the row first.`,
    );
  }
  const cycle = dependsOn.length > 0 ? cycleThrough(portal.edges, name) : undefined;
  if (cycle)
    return {
      ...cycleFault(portal, cycle),
      says: `These dependencies would make a cycle: ${cycle.join(" --> ")}.`,
    };

  const hasArrows = dependsOn.every((needed) =>
    portal.edges.some(({ from, to }) => from === name && to === needed),
  );
  if (!isEdited || (row && portal.drawn.has(name) && hasArrows)) return undefined;
  return atPortal("portal", portal.faults[0]?.line ?? 1).block(
    `${name} cannot be added, as the portal's table or graph is broken.`,
    "Mend what `routelock spec check` reports there; nothing was written.",
  );
}

/** Returns the way to take it back. */
function writeNew(path: string, text: string): () => void {
  const made = mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, { flag: "wx" });
  return () => rmSync(made ?? path, { recursive: true });
}
