// The end of every route: the work is merged with today's base and checked, and that very commit lands.

import { folderOf } from "../artifacts/files.ts";
import { type CheckedApproval, judgeApproval } from "../core/approval.ts";
import type { Fact } from "../core/fact.ts";
import { listed, renderFindings } from "../core/render.ts";
import { blocks, type Finding, findingsOf, verdictOf, waiting } from "../core/verdict.ts";
import { criticalFeedback, forOwner } from "./checks.ts";
import type { Item } from "./item.ts";
import type { LandingJudgement, LandingRuling } from "./machine/events.ts";
import { landsDocuments, type Route } from "./routes.ts";
import type { Patch } from "./stages/gates.ts";
import { CODE_STAGE, isApproved, isBefore, type WorkStage } from "./stages/stages.ts";

export interface LandingFacts {
  readonly item: Item;
  readonly patch: Patch;
  /** For each stage of the route that the owner approves: whether its documents are still what they signed. */
  readonly signed: ReadonlyMap<WorkStage, Finding>;
  /** Today's tip of the item's branch, and the work merged with it. */
  readonly base: string;
  readonly commit: string;
  readonly conflicts: readonly string[];
  /** Whether `commit` has the very files of `base`. */
  readonly changesNothing: boolean;
  /** Of `setup`, `checks` and the proof on `commit`. None are run when there are conflicts. */
  readonly checks: readonly Finding[];
  /** The same on `base` alone. They are run only where `mayBeBaseFault`. */
  readonly baseChecks: readonly Finding[];
  /** What code could not prove, and the owner must decide. */
  readonly doubts: readonly Finding[];
  readonly sensitive: readonly string[];
  /** The one that `patchApprovalOf` names. */
  readonly approval: Fact<CheckedApproval>;
}

/** The approval that covers the patch before it lands. An owner who reads every delivery first needs no other. */
export function patchApprovalOf({ delivery }: Route): "delivery" | "merge" {
  return delivery === "before-landing" ? "delivery" : "merge";
}

/** Whether its commits land as they are, and not as one. A person's stay theirs. */
export const landsHistory = ({ route, isShared }: Item): boolean => landsDocuments(route) || isShared;

/** The developer is not paid to mend what others broke meanwhile. */
export function mayBeBaseFault({
  item,
  base,
  checks,
}: Pick<LandingFacts, "item" | "base" | "checks">): boolean {
  return checks.some(blocks) && base !== item.base && !item.rules.allowRedBase;
}

export function judgeLanding(facts: LandingFacts): LandingJudgement {
  const { item, patch, signed, base, commit, conflicts, checks, baseChecks } = facts;
  const ruled = (findings: readonly Finding[], ruling: LandingRuling) => ({
    verdict: verdictOf([...signed.values(), ...findings]),
    ruling,
  });
  const from = `the merge with ${item.branch}`;

  const [unsigned] = [...signed].find(([, finding]) => blocks(finding)) ?? [];
  if (unsigned) return ruled([], { is: "outdated", since: unsigned });

  const folder = folderOf(item.id);
  if (landsDocuments(item.route) && conflicts.some((path) => path.startsWith(`${folder}/`))) {
    const says = `${item.branch} has gained another item's ${folder}, which no role may change.`;
    const fix = "Rename that folder in a commit, or cancel this item and start it again.";
    return ruled([findingsOf("merge").block(says, fix)], { is: "blocked" });
  }
  if (conflicts.length > 0) {
    const says = `${item.branch} has moved on, and the work conflicts with it in ${listed(conflicts, 200)}.`;
    const text = `${says} Your work tree holds the merge, with conflict markers where both sides edited text. A file that is binary, or that one side deleted, has none: compare it with \`git diff ${item.base} ${base}\`. Keep what each side meant to do.`;
    const conflict = findingsOf("merge").block(says, "The developer has to resolve the conflicts.");
    return ruled([conflict], { is: "conflict", onto: base, feedback: { from, text } });
  }
  if (facts.changesNothing) {
    const says = `${item.branch} already has all of this change.`;
    return ruled([findingsOf("merge").block(says, `routelock item cancel ${item.id}`)], { is: "blocked" });
  }
  const critical = criticalFeedback(checks);
  if (critical) return ruled(checks, { is: "critical", onto: base, feedback: critical });
  if (baseChecks.some(blocks)) return ruled(baseChecks.filter(blocks), { is: "blocked" });
  if (checks.some(blocks)) {
    const text = `The checks or the proof fail on the work merged with today's ${item.branch}.\n\n${renderFindings(checks.filter(blocks))}`;
    return ruled(checks, { is: "failing", onto: base, feedback: { from, text } });
  }

  const covers = patch.sha256;
  const consent = checkConsent(facts);
  return ruled(
    [...checks, ...forOwner(facts.doubts), consent],
    blocks(consent)
      ? { is: "unapproved", covers, doubts: facts.doubts }
      : { is: "mergeable", covers, base, commit },
  );
}

/** A newer base may move a line. */
const withoutLine = ({ subject, says }: Finding) => `${subject?.replace(/:\d+$/, "")} ${says}`;

function checkConsent({ item, patch, sensitive, doubts, approval }: LandingFacts): Finding {
  const stage = patchApprovalOf(item.route);
  if (stage === "merge" && sensitive.length + doubts.length === 0)
    return findingsOf("sensitive-paths").pass("No sensitive path changed.");

  const ask = (why: string) => waiting(why, `routelock approve ${item.id} ${stage}`);
  const wasShown = (doubt: Finding) => item.doubts.some((shown) => withoutLine(shown) === withoutLine(doubt));
  function judge(): Finding {
    if (approval.is === "absent") return ask(`Nothing lands before you approve the ${stage}.`);
    if (approval.is === "present" && approval.value.sha256 !== patch.sha256)
      return ask("The patch has changed since you approved it.");
    if (!doubts.every(wasShown))
      return ask(`On today's ${item.branch}, there is more to decide than you were shown.`);
    return judgeApproval({ id: item.id, stage, sha256: patch.sha256 }, approval);
  }
  const finding = judge();
  return sensitive.length > 0
    ? { ...finding, says: `Sensitive paths changed: ${listed(sensitive)}. ${finding.says}` }
    : finding;
}

/**
 * The interlock. Whatever the gates reported on the way, the item's own record must show each of them open: for this
 * patch, or for the documents that the owner approved. Answers with the stage from which to judge again, if any.
 */
export function firstUnproved({ route, passed, approvals }: Item, patch: string): WorkStage | undefined {
  const unproved = route.stages.find((stage) => {
    if (passed[stage] === undefined) return true;
    if (isApproved(stage)) return passed[stage] !== approvals[stage]?.sha256;
    return !isBefore(stage, CODE_STAGE) && passed[stage] !== patch;
  });
  return unproved && isBefore(CODE_STAGE, unproved) ? CODE_STAGE : unproved;
}

/** Whether the stages are behind it, and it has yet to land. */
export function isLanding({ route, passed, merged }: Item): boolean {
  return !merged && route.stages.every((stage) => stage in passed);
}
