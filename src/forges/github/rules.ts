import type { RestEndpointMethodTypes } from "@octokit/rest";
import { branchOf } from "../../core/branches.ts";
import { listed } from "../../core/render.ts";
import { BOT_VARIABLE, type MergeMethod, type Obstacle } from "../hosted/calls.ts";
import { MAY_NOT_MERGE, UNSIGNED } from "../hosted/obstacles.ts";

type Repos = RestEndpointMethodTypes["repos"];
export type Rule = Repos["getBranchRules"]["response"]["data"][number];
type Classic = Repos["getBranchProtection"]["response"]["data"];

/** Octokit's types lack the reviews by teams. */
interface ReviewsAsked {
  readonly require_code_owner_review: boolean;
  readonly required_reviewers?: readonly { readonly minimum_approvals: number }[];
}

/** How Routelock is set to land work. */
export interface Landing {
  readonly merge: MergeMethod;
  readonly signsCommits: boolean;
}

const LINEAR: Obstacle = {
  says: "Its history must be linear, which rules out merge commits.",
  fix: 'Set pipeline.forge.merge to "squash".',
};
const QUEUED: Obstacle = { says: "It takes changes only from a merge queue.", fix: "Drop that rule." };
const LOCKED: Obstacle = { says: "It is locked.", fix: "Unlock it." };
const OTHER_METHOD: Obstacle = {
  says: "A ruleset does not allow the method of pipeline.forge.merge.",
  fix: "Allow it, or change the setting.",
};
const RESTRICTED: Obstacle = {
  says: `A ruleset restricts updates, and the account of ${BOT_VARIABLE} may not bypass it.`,
  fix: "Drop that rule, or keep it in a ruleset of its own which that account may bypass for pull requests.",
};
const CODE_OWNERS: Obstacle = {
  says: "A change to a file that has a code owner needs that owner's approval of its last commit.",
  fix: "Make the reviewer's account a code owner too, or have an owner approve when the item escalates.",
};
const TEAM_REVIEWS: Obstacle = {
  says: "A change to some files needs the approval of a team.",
  fix: "Add the reviewer's account to that team, or have a member approve when the item escalates.",
};

/** Rules that a merge never meets with, that the forge's CI meets, or that are judged by their own type. */
const FORESEEN: readonly Rule["type"][] = [
  "creation",
  "deletion",
  "non_fast_forward",
  "branch_name_pattern",
  "tag_name_pattern",
  "copilot_code_review",
  "required_status_checks",
  "workflows",
  "update",
  "merge_queue",
  "required_linear_history",
  "required_signatures",
];

const AGAINST_PUSHES: readonly Rule["type"][] = [
  "creation",
  "update",
  "pull_request",
  "merge_queue",
  "required_deployments",
];

export function* ruleObstacles(rule: Rule, { merge, signsCommits }: Landing): Iterable<Obstacle> {
  if (rule.type === "merge_queue") yield QUEUED;
  if (rule.type === "update") yield RESTRICTED;
  if (rule.type === "pull_request" && rule.parameters?.allowed_merge_methods?.includes(merge) === false)
    yield OTHER_METHOD;
  if (rule.type === "required_linear_history" && merge === "merge") yield LINEAR;
  // GitHub signs a squash, and still wants the commits that go into it signed.
  if (rule.type === "required_signatures" && !signsCommits) yield UNSIGNED;
}

/** GitHub keeps adding rules, so one that is not known here is named and not passed over. */
export function* ruleConditions(rule: Rule): Iterable<Obstacle> {
  if (rule.type === "pull_request") {
    const asked: ReviewsAsked | undefined = rule.parameters;
    if (asked?.require_code_owner_review) yield CODE_OWNERS;
    if (asked?.required_reviewers?.some(({ minimum_approvals }) => minimum_approvals > 0)) yield TEAM_REVIEWS;
  } else if (rule.type === "required_deployments") {
    const environments = rule.parameters?.required_deployment_environments ?? [];
    if (environments.length > 0)
      yield {
        says: `A merge needs a deployment to ${listed(environments)} first, and Routelock makes none.`,
        fix: "Have your CI deploy each pull request there, or drop that rule.",
      };
  } else if (!FORESEEN.includes(rule.type))
    yield {
      says: `A ruleset has the rule ${rule.type}, and Routelock cannot tell whether its work will meet it.`,
      fix: "Watch the first item's merge, or drop that rule.",
    };
}

/** Of the rules for an item's own branch, to which Routelock pushes. */
export function* pushObstacles(rules: readonly Rule[], { signsCommits }: Landing): Iterable<Obstacle> {
  const types = new Set(rules.map(({ type }) => type));
  const against = AGAINST_PUSHES.filter((type) => types.has(type));
  if (!signsCommits && types.has("required_signatures")) against.push("required_signatures");
  if (against.length > 0)
    yield {
      says: `No work can reach it, since a ruleset refuses pushes to ${branchOf("*")}: ${listed(against)}.`,
      fix: "Exclude those branches from the ruleset.",
    };
}

export function* classicObstacles(
  rule: Classic,
  { merge, signsCommits }: Landing,
  bot: string,
): Iterable<Obstacle> {
  if (rule.lock_branch?.enabled) yield LOCKED;
  if (merge === "merge" && rule.required_linear_history?.enabled) yield LINEAR;
  if (!signsCommits && rule.required_signatures?.enabled) yield UNSIGNED;
  const { users, teams } = rule.restrictions ?? {};
  if (users && !users.some(({ login }) => login === bot) && !teams?.length) yield MAY_NOT_MERGE;
}

export function* classicConditions(rule: Classic): Iterable<Obstacle> {
  if (rule.required_pull_request_reviews?.require_code_owner_reviews) yield CODE_OWNERS;
}
