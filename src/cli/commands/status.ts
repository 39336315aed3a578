import { existsSync } from "node:fs";
import { withRejection } from "../../app/changes/reject.ts";
import { statusOfAll } from "../../app/changes/status.ts";
import { openChangeWorkspace } from "../../app/changes/workspace.ts";
import { storeFolder } from "../../app/pipeline/store.ts";
import { findProject } from "../../app/project.ts";
import { listed, printable } from "../../core/render.ts";
import { findingsOf, verdictOf } from "../../core/verdict.ts";
import { changesFolder } from "../../guard/layout.ts";
import type { Report } from "../report.ts";
import { paintFor } from "../terminal.ts";

export async function status(): Promise<Report> {
  const project = await findProject(process.cwd());
  const workspace = openChangeWorkspace(project.root);
  const changes = await Promise.all(
    (await statusOfAll(workspace)).map((change) => withRejection(project, workspace, change)),
  );
  const paint = paintFor(process.stdout);
  const older = changes.filter((change) => change.older).map(({ id }) => id);
  const blocks = changes
    .filter((change) => !change.older)
    .map(({ id, stage, waitingFor, says, next, setAside }) => {
      const state = paint(
        waitingFor ? "yellow" : stage === "ready" ? "green" : "dim",
        waitingFor ? `${stage}, waiting for approval` : setAside ? "set aside" : stage,
      );
      return `${paint("bold", printable(id))}  ${state}\n  ${printable(says).replaceAll("\n", "\n  ")}\n  → ${printable(next)}`;
    });
  if (older.length > 0)
    blocks.push(paint("dim", printable(`From before Routelock, with no approval: ${listed(older)}`)));
  const off = findingsOf("gates").warn(
    "The gates are switched off.",
    "Set gates.enabled to true in routelock.json.",
  );
  return {
    verdict: verdictOf(workspace.rules.enabled ? [] : [off]),
    data: { changes },
    before: blocks.join("\n\n") || `No active change in ${changesFolder(workspace.rules.layout)}/.`,
    ...(existsSync(storeFolder(project)) && { after: "For the pipeline's work: routelock item list" }),
  };
}
