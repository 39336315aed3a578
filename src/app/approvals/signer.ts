import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { SIGNERS_FILE } from "../../config/files.ts";
import {
  type Approval,
  type CheckedApproval,
  MAKE_READABLE,
  type Question,
  statement,
} from "../../core/approval.ts";
import { absent, type Fact, known, present, unreadable } from "../../core/fact.ts";
import { problem } from "../../core/problem.ts";
import { type Finding, findingsOf, type Verdict, verdictOf } from "../../core/verdict.ts";
import { agentMark } from "../../system/environment.ts";
import { askGit } from "../../system/git.ts";
import { sign, verifies } from "../../system/signing.ts";
import { readText } from "../../system/text-file.ts";
import type { Project } from "../project.ts";
import { isPlainAddress } from "./allowed-signers.ts";
import { causeOfRefusal, signerLines, signersFor } from "./signer-lines.ts";

/** A setting of git's, because a key belongs to a person while routelock.json belongs to the team. */
export const KEY_SETTING = "routelock.signingKey";

export function defaultKey({ folders }: Project): string {
  return join(folders.config, "signing_key");
}

export async function signingKey(project: Project): Promise<string> {
  const named = await askGit(project.root, ["config", "--type=path", KEY_SETTING]);
  return named ? resolve(project.root, named) : defaultKey(project);
}

export async function approver({ root }: Project): Promise<string> {
  const email = (await askGit(root, ["config", "user.email"]))?.trim();
  if (email && isPlainAddress(email)) return email;
  const says = email ? `git's user.email, "${email}", is not a plain address` : "git has no user.email";
  throw problem(
    "approver",
    `Approvals are signed in the name of git's user.email, but ${says}.`,
    "git config --global user.email you@example.com",
  );
}

/** Undefined when nothing suggests that an agent is asking. */
export function agentRefusal(): Finding | undefined {
  const mark = agentMark();
  if (!mark) return undefined;
  const says = `This is for a person to do, and this command runs inside an agent's shell (${mark} is set).`;
  return findingsOf("owner").block(says, "Ask the owner to run it in a terminal of their own.");
}

/** Someone who approved elsewhere, and for whom a server signs. */
interface RemoteApprover {
  readonly by: string;
  readonly where: string;
}

export async function signApproval(
  project: Project,
  question: Question,
  onBehalfOf?: RemoteApprover,
): Promise<Approval> {
  const [signer, key] = await Promise.all([approver(project), signingKey(project)]);
  if (!existsSync(key)) throw problem("signing", `There is no signing key at ${key}.`, "routelock init");
  const who = {
    ...(onBehalfOf ? { ...onBehalfOf, via: signer } : { by: signer }),
    at: new Date().toISOString(),
  };
  const { sha256, design } = question;
  return { ...who, sha256, design, signature: await sign(key, statement(question, who)) };
}

/** A closed verdict when the user is not an allowed signer, since such an approval would count for nothing. */
export async function signAsAllowed(
  project: Project,
  question: Question,
  trust: Trust = project,
): Promise<Approval | Verdict> {
  const approval = await signApproval(project, question);
  const checked = await checkApproval(trust, question, present(approval));
  const { block, unknown } = findingsOf("signer");
  if (checked.is === "unreadable") return verdictOf([unknown(`Cannot read ${checked.why}.`, MAKE_READABLE)]);
  const { signed, cause = `${SIGNERS_FILE} does not allow this key now` } = known(checked) ?? {};
  if (signed) return approval;
  return verdictOf([block(`You cannot approve: ${cause}.`, "Add yourself with: routelock init")]);
}

/** Whose signatures count: by default those that the checkout at `root` allows. */
export interface Trust {
  readonly root: string;
  readonly signers?: Fact<string>;
}

/** Checks the signature for the digest that the approval itself names; whether that is today's is for the gate. */
export async function checkApproval(
  trust: Trust,
  { id, stage }: Pick<Question, "id" | "stage">,
  approval: Fact<Approval>,
): Promise<Fact<CheckedApproval>> {
  if (approval.is !== "present") return approval;
  const signers = trust.signers ?? readText(join(trust.root, SIGNERS_FILE));
  if (signers.is === "unreadable") return unreadable(`${SIGNERS_FILE}: ${signers.why}`);

  const { by, via = by, sha256, design, signature } = approval.value;
  const text = statement({ id, stage, sha256, design }, approval.value);
  const lines = signerLines(known(signers) ?? "");
  const allowed = signersFor(lines, via, signature);
  if (allowed === "")
    return present({ ...approval.value, signed: false, cause: causeOfRefusal(lines, via, signature) });
  return present({ ...approval.value, signed: await verifies(allowed, via, text, signature) });
}

export async function isSigned(trust: Trust, question: Question, approval: Approval): Promise<boolean> {
  const checked = await checkApproval(trust, question, present(approval));
  return checked.is === "present" && checked.value.signed;
}

export function stored(approval: Approval | undefined): Fact<Approval> {
  return approval ? present(approval) : absent;
}
