import { statSync } from "node:fs";
import { join } from "node:path";
import { shortTitleOf } from "../../artifacts/request.ts";
import { firstLine, shortened } from "../../core/text.ts";
import { waitingFor } from "../../pipeline/item.ts";
import { STAGES } from "../../pipeline/stages/stages.ts";
import type { Browsed } from "../../store/store.ts";
import { viewChangeApproval } from "../changes/approve.ts";
import { withRejection } from "../changes/reject.ts";
import { statusOfAll } from "../changes/status.ts";
import { openChangeWorkspace } from "../changes/workspace.ts";
import type { Pipeline } from "../pipeline/pipeline.ts";
import type { Project } from "../project.ts";

export interface Letter {
  readonly about: "item" | "change";
  readonly id: string;
  readonly title: string;
  /** What `waitingFor` says, or `escalation`. */
  readonly needs: string;
  readonly says: string;
  readonly since: string;
  /** Whole, since it is answered in the inbox. */
  readonly question?: { readonly role: string; readonly text: string };
}

const MOST_ITEMS = 200;
const SAYS_LENGTH = 200;

/** All that waits for the owner, oldest first. `more` work items wait behind those. */
export async function inboxOf({ store, project }: Pipeline): Promise<{ letters: Letter[]; more: number }> {
  const [{ total, rows }, changes] = await Promise.all([
    store.browse("waiting", 0, MOST_ITEMS),
    waitingChanges(project),
  ]);
  const letters = [...rows.map(letterOf), ...changes].sort((a, b) => a.since.localeCompare(b.since));
  return { letters, more: total - rows.length };
}

function letterOf({ item, changedAt }: Browsed["rows"][number]): Letter {
  const { id, text, state } = item;
  const says = state.is === "escalated" ? state.escalation.says : "";
  return {
    about: "item",
    id,
    title: shortTitleOf(text),
    needs: waitingFor(item) ?? "escalation",
    says: shortened(firstLine(says), SAYS_LENGTH),
    since: changedAt,
    ...(state.is === "asking" && { question: { role: STAGES[state.stage].role, text: state.question } }),
  };
}

/** A design or a plan has waited since it was last written. */
async function waitingChanges(project: Project): Promise<Letter[]> {
  const workspace = openChangeWorkspace(project.root);
  const active = (await statusOfAll(workspace)).filter(({ older }) => !older);
  const letters = active.map(async (status): Promise<Letter[]> => {
    const { id, waitingFor: stage } = await withRejection(project, workspace, status);
    const view = stage && (await viewChangeApproval(project, workspace, id, stage));
    if (!view || !("documents" in view)) return [];
    const written = view.documents.map(
      ({ path }) => statSync(join(project.root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0,
    );
    return [
      {
        about: "change",
        id,
        title: id,
        needs: stage,
        says: "",
        since: new Date(Math.max(...written)).toISOString(),
      },
    ];
  });
  return (await Promise.all(letters)).flat();
}
