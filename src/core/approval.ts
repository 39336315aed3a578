import type { Fact } from "./fact.ts";
import { sha256 } from "./sha256.ts";
import { type Finding, findingsOf } from "./verdict.ts";

export const MAKE_READABLE = "Save it as UTF-8 text within the size limit.";

/** What an owner is asked to approve: this content, of this change or work item, at this stage. */
export interface Question {
  readonly id: string;
  readonly stage: string;
  readonly sha256: string;
  /** For a plan: the digest of the design that it stands on. */
  readonly design?: string | undefined;
}

export interface Approval {
  readonly by: string;
  /** For one that a server signed on behalf of `by`: that signer, and where `by` gave it. */
  readonly via?: string | undefined;
  readonly where?: string | undefined;
  readonly at: string;
  readonly sha256: string;
  readonly design?: string | undefined;
  readonly signature: string;
}

export interface CheckedApproval extends Approval {
  /** Whether the signature is that of an allowed signer, made for the id and stage in question. */
  readonly signed: boolean;
  /** Why not, where the list of signers explains it. */
  readonly cause?: string | undefined;
}

/**
 * The text that is signed. Stored approvals depend on it: it may gain optional members and lose none.
 * The id is in NFC, because a folder's name can be composed on one disk and decomposed on another.
 */
export function statement(
  { id, stage, sha256, design }: Question,
  { by, at, via, where }: Pick<Approval, "by" | "at" | "via" | "where">,
): string {
  return JSON.stringify({ approval: 1, id: id.normalize(), stage, sha256, design, by, at, via, where });
}

/** Typed back by the owner, so that an approval can only be for the content that was shown. */
export function confirmationCode({ id, stage, sha256: digest, design }: Question): string {
  return sha256(JSON.stringify([id, stage, digest, design])).slice(0, 8);
}

interface Covered {
  readonly path: string;
  readonly text: Fact<string>;
}

/** `documents` are those in question. Of one that cannot be read, nobody can say whether it changed. */
export function judgeApproval(
  question: Question,
  approval: Fact<CheckedApproval>,
  fix = `The owner approves it with: routelock approve ${question.id} ${question.stage}`,
  documents: readonly Covered[] = [],
): Finding {
  const { id, stage } = question;
  const { pass, block, unknown } = findingsOf(`${stage}-approved`);
  const missing = `${stage} not approved for ${id}`;

  if (approval.is === "absent") return block(`${missing}.`, fix);
  if (approval.is === "unreadable")
    return unknown(`${missing}: its approval cannot be used, as ${approval.why}.`, fix);
  const { by, signed, cause, sha256, design } = approval.value;
  if (!signed) {
    const says = `${missing}: its approval has no valid signature of an allowed signer`;
    return block(cause ? `${says}, as ${cause}.` : `${says}.`, fix);
  }
  for (const { path, text } of documents) {
    if (text.is === "unreadable")
      return unknown(`${missing}: cannot read ${path}, as ${text.why}.`, MAKE_READABLE);
  }
  if (sha256 !== question.sha256)
    return block(`${missing}: it changed after approval, or is not what was approved.`, fix);
  if (design !== question.design) return block(`${missing}: its design changed after approval.`, fix);
  return pass(`${by} approved the ${stage}, and it has not changed since.`);
}
