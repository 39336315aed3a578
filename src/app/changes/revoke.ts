import { rmSync } from "node:fs";
import { join } from "node:path";
import { readApproval, withoutApprovals } from "../../artifacts/approval-file.ts";
import { REVOKED_FOLDER } from "../../config/files.ts";
import { known } from "../../core/fact.ts";
import { findingsOf, type Verdict, verdictOf } from "../../core/verdict.ts";
import type { Decision } from "../../guard/change.ts";
import type { ChangePlace } from "../../guard/layout.ts";
import { writeWhole } from "../../system/files.ts";
import { readText } from "../../system/text-file.ts";
import type { Project } from "../project.ts";
import { approvalPath } from "./documents.ts";
import { recordRevocation } from "./revocations.ts";

/** A plan's approval stands on the design's, and goes with it. */
export function revokeChange(project: Project, place: ChangePlace, stage: Decision): Verdict {
  const [{ root }, { id }] = [project, place];
  const path = approvalPath(root, place);
  const { pass, block } = findingsOf("revoke", path);
  const file = readText(join(root, path));
  const approval = readApproval(file, stage);
  if (approval.is === "unreadable")
    return verdictOf([
      block(`Cannot read it: ${approval.why}.`, "It approves nothing. Delete it, or approve again."),
    ]);
  if (approval.is === "absent") {
    const says =
      stage === "aside" ? `${id} is not set aside.` : `The ${stage} of ${id} has no approval to revoke.`;
    return verdictOf([block(says, "routelock status")]);
  }

  const stages: Decision[] = stage === "design" ? ["design", "plan"] : [stage];
  for (const each of stages) recordRevocation(project, id, each, known(readApproval(file, each))?.at ?? "");
  const written = stages.filter((each) => readApproval(file, each).is === "present");
  const rest = withoutApprovals(known(file) ?? "", written);
  if (rest) writeWhole(join(root, path), rest);
  else rmSync(join(root, path));
  const done =
    stage === "aside" ? `${id} is taken up again.` : `Revoked for ${id}: ${written.join(" and ")}.`;
  return verdictOf([pass(`${done} Commit this with ${REVOKED_FOLDER}/, so that it holds in CI too.`)]);
}
