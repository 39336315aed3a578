import { readApproval } from "../../artifacts/approval-file.ts";
import type { CheckedApproval } from "../../core/approval.ts";
import { type Fact, known, unreadable } from "../../core/fact.ts";
import type { Change, Decision } from "../../guard/change.ts";
import type { ChangePlace } from "../../guard/layout.ts";
import { readText } from "../../system/text-file.ts";
import { checkApproval } from "../approvals/signer.ts";
import { approvalPath, designOf } from "./documents.ts";
import { archivesOf } from "./find.ts";
import { plansOf, sharedPlans } from "./plans.ts";
import { isRevoked } from "./revocations.ts";
import type { ChangeWorkspace } from "./workspace.ts";

export async function readChange(workspace: ChangeWorkspace, place: ChangePlace): Promise<Change> {
  const { root } = workspace;
  const approvalFile = (of: ChangePlace) => readText(`${root}/${approvalPath(root, of)}`);
  const file = approvalFile(place);
  const others = archivesOf(workspace, place).filter(({ archivedAt }) => archivedAt !== place.archivedAt);
  const archived = others.map(approvalFile);

  async function approvalOf(stage: Decision): Promise<Fact<CheckedApproval>> {
    const written = readApproval(file, stage);
    if (written.is !== "present") return written;
    const { signature, at } = written.value;
    if (signature && archived.some((old) => known(readApproval(old, stage))?.signature === signature))
      return unreadable("it is a copy of an archived change's");
    const [checked, revoked] = await Promise.all([
      checkApproval(workspace, { id: place.id, stage }, written),
      isRevoked(root, place.id, stage, at),
    ]);
    return revoked ? unreadable("it was revoked") : checked;
  }
  const inFolder = sharedPlans(workspace, place.layout);
  const strays = inFolder.filter(({ path, text }) => text.is === "unreadable" && /\.md$/i.test(path));
  const [design, plan, aside, plans] = await Promise.all([
    approvalOf("design"),
    approvalOf("plan"),
    approvalOf("aside"),
    plansOf(workspace, place, inFolder),
  ]);
  return { ...place, design: designOf(root, place), plans, strays, approvals: { design, plan, aside } };
}
