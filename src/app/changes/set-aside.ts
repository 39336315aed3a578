import { findingsOf, type Verdict, verdictOf } from "../../core/verdict.ts";
import { questionOf } from "../../guard/change.ts";
import type { ChangePlace } from "../../guard/layout.ts";
import { signAsAllowed } from "../approvals/signer.ts";
import type { Project } from "../project.ts";
import { writeApproval } from "./approve.ts";
import { readChange } from "./changes.ts";
import { approvalPath } from "./documents.ts";
import type { ChangeWorkspace } from "./workspace.ts";

/** It is signed, because it lifts the code gate and `verify` must be able to trust it. */
export async function setAside(
  project: Project,
  workspace: ChangeWorkspace,
  place: ChangePlace,
): Promise<Verdict> {
  const signed = await signAsAllowed(project, questionOf(await readChange(workspace, place), "aside"));
  if ("findings" in signed) return signed;
  const path = approvalPath(workspace.root, place);
  return verdictOf([
    ...writeApproval(workspace.root, path, "aside", signed),
    findingsOf("set-aside", path).pass(`${place.id} holds no work back, until it is edited or approved.`),
  ]);
}
