import { relative } from "node:path";
import { approveChange, type ChangeApprovalView, viewChangeApproval } from "../app/changes/approve.ts";
import { statusOf } from "../app/changes/status.ts";
import { openChangeWorkspace } from "../app/changes/workspace.ts";
import { findProject } from "../app/project.ts";
import { type Exhibit, isConfirmedBy, renderExhibits } from "../core/approval-view.ts";
import type { HookAnswer, HookEvent } from "../core/host.ts";
import { Problem } from "../core/problem.ts";
import { printable, renderFindings } from "../core/render.ts";
import { approveCommand, CHANGE_STAGES, type ChangeStage } from "../guard/change.ts";

const SHOWN_LENGTH = 8000;

type Typed = Extract<HookEvent, { is: "approve" }>;

const refusal = (text: string): HookAnswer => ({ is: "reply", ok: false, text });

/** For a person who typed `/approve <id> <stage> [code]` in a host. */
export async function answerApprove(typed: Typed): Promise<HookAnswer> {
  if (!typed.typedByPerson) {
    return refusal(
      "Nothing was approved: nobody attends this session. Type it in an interactive one, or run `routelock approve` in a terminal.",
    );
  }
  try {
    return await approve(typed);
  } catch (error) {
    if (!(error instanceof Problem)) return refusal(`Nothing was approved: ${error}`);
    const couldNotSign = error.findings.some(({ check }) => check === "signing");
    const hint = "\nA key that needs a passphrase works only with `routelock approve`, in a terminal.";
    return refusal(renderFindings(error.findings) + (couldNotSign ? hint : ""));
  }
}

/** The id is all that stands before the stage, since it may hold spaces. */
function requestIn(
  words: readonly string[],
): { id: string; stage: ChangeStage; code: string | undefined } | undefined {
  const stageAt = (index: number) => CHANGE_STAGES.find((each) => each === words[index]?.toLowerCase());
  const at = words.findLastIndex((_, index) => stageAt(index));
  const [stage, id] = [stageAt(at), words.slice(0, at).join(" ")];
  const [code, ...more] = words.slice(at + 1);
  return stage && id && more.length === 0 ? { id, stage, code } : undefined;
}

/** A document is shown whole or not at all, since one with a gap would pass for having been read. */
function contentOf({ exhibits, documents, change, stage }: ChangeApprovalView): string {
  const fitting: Exhibit[] = [];
  for (const exhibit of exhibits)
    if (renderExhibits([...fitting, exhibit]).length <= SHOWN_LENGTH) fitting.push(exhibit);
  if (fitting.length === exhibits.length) return renderExhibits(exhibits);

  const unshown = documents.filter(({ path }) => !fitting.some(({ title }) => title === path));
  return [
    "Not all of it fits here. Your approval covers these files, so read them before you confirm:",
    ...unshown.map(({ path }) => `  ${printable(path)}`),
    `Or see all of it in a terminal: ${approveCommand(change.id, stage)}`,
    ...(fitting.length > 0 ? ["", renderExhibits(fitting)] : []),
  ].join("\n");
}

async function approve({ cwd, command, words }: Typed): Promise<HookAnswer> {
  const request = requestIn(words);
  if (!request)
    return refusal(`Usage: /${command} <change> design|plan. \`routelock status\` lists the changes.`);
  const { id, stage, code } = request;
  const project = await findProject(cwd);
  const workspace = openChangeWorkspace(project.root);
  const view = await viewChangeApproval(project, workspace, id, stage, relative(project.root, cwd));
  if ("findings" in view) return refusal(`Nothing was approved.\n${renderFindings(view.findings)}`);

  if (code === undefined) {
    const shown = `${contentOf(view)}\n\nThis approves ${view.link}, as of now.`;
    const confirm = `To confirm, type: /${command} ${id} ${stage} ${view.code}`;
    return { is: "reply", ok: true, code: view.code, shown, text: `${confirm}\n\n${shown}\n${confirm}` };
  }
  if (!isConfirmedBy(view, code)) {
    return refusal(
      `Nothing was approved: that code is mistyped, or the content has changed. To read it again, type: /${command} ${id} ${stage}`,
    );
  }
  const { open, findings } = await approveChange(project, workspace, view);
  return {
    is: "reply",
    ok: open,
    text:
      renderFindings(findings) +
      (open ? `\nNext: ${(await statusOf(workspace, view.question.id)).next}` : ""),
  };
}
