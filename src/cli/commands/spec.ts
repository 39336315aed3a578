import { checkSpecs } from "../../app/spec/check.ts";
import { createSpec, type SpecRequest } from "../../app/spec/create.ts";
import { guidance } from "../../app/spec/guidance.ts";
import { installFlow } from "../../app/spec/install.ts";
import { migrate } from "../../app/spec/migrate.ts";
import { orderOf } from "../../app/spec/order.ts";
import { openSpecWorkspace } from "../../app/spec/workspace.ts";
import { counted, printable, renderFindings } from "../../core/render.ts";
import { blocks, verdictOf } from "../../core/verdict.ts";
import type { Kind } from "../../spec/layout.ts";
import { MANIFESTS, PLACEHOLDER } from "../../spec/sections.ts";
import type { Report } from "../report.ts";
import { paintFor } from "../terminal.ts";

const here = () => openSpecWorkspace(process.cwd());

export function order(scopes: string[]): Report {
  const { ordering, findings } = orderOf(here(), scopes);
  const report = { verdict: verdictOf(findings), data: ordering ?? {} };
  if (!ordering || "cycle" in ordering) return report;
  const lines = `order: ${ordering.order.join(", ")}\nreaches: ${ordering.reaches.join(", ") || "none"}`;
  return { ...report, before: printable(lines) };
}

export async function newSpec(kind: Kind, request: SpecRequest): Promise<Report> {
  const { path, written, findings } = await createSpec(process.cwd(), kind, request);
  const sections = MANIFESTS[kind];
  const verdict = verdictOf(findings);
  const data = { kind, path, sections, written, placeholder: PLACEHOLDER };
  if (!verdict.open) return { verdict, data };

  const listing = `sections: ${sections.join(", ")}`;
  if (request.manifest) {
    const purposes = guidance();
    const lines = [listing, ...sections.map((id) => `  ${id}: ${purposes[id]}`), "written: nothing"];
    return { verdict, data, before: lines.join("\n") };
  }
  const check = kind === "portal" ? "routelock spec check" : `routelock spec check ${request.scope}`;
  const next = `next: replace each line of ${path} that begins \`${PLACEHOLDER}\`, then run \`${check}\``;
  return { verdict, data, before: [listing, `written: ${written.join(", ")}`, next].join("\n") };
}

export async function check(scopes: string[]): Promise<Report> {
  const { findings, specs, items } = await checkSpecs(here(), scopes);
  const faults = findings.filter((finding) => "fix" in finding);
  const blockers = faults.filter(blocks).length;
  const looked = [
    counted(specs.length, "spec"),
    ...(items.length > 0 ? [counted(items.length, "work item")] : []),
  ];
  const summary = `check: ${blockers > 0 ? "failed" : "passed"} (${looked.join(", ")}; ${counted(blockers, "blocker")}, ${counted(faults.length - blockers, "warning")})`;
  return {
    verdict: verdictOf(findings),
    data: { specs, items },
    // A line for each of hundreds of sound specs would bury the faults.
    text: [renderFindings(faults, paintFor(process.stdout)), summary].filter(Boolean).join("\n\n"),
  };
}

export function install(): Report {
  const { written, findings } = installFlow(here().root);
  return {
    verdict: verdictOf(findings),
    data: { written },
    after: "The files are yours to change. In Claude Code, type: /sdd <what you want to build>",
  };
}

export function migrateTasks({ write = false }: { write?: boolean }): Report {
  const { moves, moved, findings } = migrate(here(), write);
  const orphans = moves.filter(({ scope }) => scope === null).map(({ from }) => from);
  const lines = [
    `moves: ${moves.length}`,
    ...moves.map(({ from, to, scope }) => `  ${from} -> ${to}${scope === null ? " (orphan)" : ""}`),
    `orphans: ${orphans.length}`,
    moved ? "moved: yes" : `moved: no${findings.length > 0 ? "" : " (add --write to make these moves)"}`,
  ];
  return {
    verdict: verdictOf(findings),
    data: { moves, orphans, moved },
    before: printable(lines.join("\n")),
  };
}
