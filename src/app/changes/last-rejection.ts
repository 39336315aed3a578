// What the owner last rejected of a design or a plan, so that their second look can start from there.
import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Question } from "../../core/approval.ts";
import type { Exhibit } from "../../core/approval-view.ts";
import { known } from "../../core/fact.ts";
import { fieldsOf, jsonIn } from "../../core/json.ts";
import { sha256 } from "../../core/sha256.ts";
import type { Change, ChangeStage } from "../../guard/change.ts";
import type { ChangeDocument } from "../../guard/documents.ts";
import { writeWhole } from "../../system/files.ts";
import { readText } from "../../system/text-file.ts";
import type { Project } from "../project.ts";
import { changesSince, keepCopy } from "./approved-copies.ts";
import { approvalPath } from "./documents.ts";

interface Asked {
  readonly change: Change;
  readonly stage: ChangeStage;
  readonly question: Question;
  readonly documents: readonly ChangeDocument[];
}

const fileOf = ({ state }: Project, { id, stage }: Question) =>
  join(state, "rejected", `${sha256(`${stage} ${id}`)}.json`);

export function noteRejection(project: Project, { question, documents }: Asked, reason: string): void {
  keepCopy(project, question.sha256, documents);
  writeWhole(fileOf(project, question), JSON.stringify({ reason, digest: question.sha256 }));
}

export function forgetRejection(project: Project, question: Question): void {
  rmSync(fileOf(project, question), { force: true });
}

/** None unless the owner's last word on it was a rejection. */
export async function sinceRejection(
  project: Project,
  { change, stage, question, documents }: Asked,
): Promise<Exhibit[]> {
  const { reason, digest } = fieldsOf(jsonIn(known(readText(fileOf(project, question))) ?? ""));
  if (typeof reason !== "string" || typeof digest !== "string") return [];
  const path = approvalPath(project.root, change);
  const diff = await changesSince(project, { path, stage, sha256: digest }, documents);
  const text =
    diff ?? (digest === question.sha256 ? "Nothing changed." : "What you read then is no longer kept.");
  return [
    { title: "Why it came back", kind: "text", text: `The owner rejected it: ${reason}` },
    { title: "Changes since you were last asked", kind: "diff", text },
  ];
}
