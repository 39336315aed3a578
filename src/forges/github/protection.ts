import { branchOf } from "../../core/branches.ts";
import { unlessRefused } from "../access.ts";
import type { ForgeRepository, Obstacle, Protection } from "../hosted/calls.ts";
import { noBranch } from "../hosted/obstacles.ts";
import type { GithubClient } from "./client.ts";
import {
  classicConditions,
  classicObstacles,
  type Landing,
  pushObstacles,
  type Rule,
  ruleConditions,
  ruleObstacles,
} from "./rules.ts";

const NO_CHECK_RUNS: Obstacle = {
  says: "The token may not read check runs, so Routelock cannot wait for the forge's checks.",
  fix: "Use a classic token with the scope repo.",
};
const NO_WORKFLOWS: Obstacle = {
  says: "The token lacks the scope workflow, so an item that changes a file in .github/workflows cannot be pushed.",
  fix: "Add that scope, unless agents are to leave workflows alone.",
};

export async function repositoryOf(client: GithubClient): Promise<ForgeRepository> {
  const repository = await client.repository();
  return {
    defaultBranch: repository.default_branch,
    mayWrite: repository.permissions?.push ?? false,
    isArchived: repository.archived,
    takesPulls: true,
    allows: { merge: repository.allow_merge_commit ?? true, squash: repository.allow_squash_merge ?? true },
  };
}

export async function tokenGapsOf({ api, path }: GithubClient, ref: string): Promise<Obstacle[]> {
  const runs = await unlessRefused(api.rest.checks.listForRef({ ...path, ref, per_page: 1 }), 403);
  // Only a classic token tells what it may do.
  const scopes = (await api.rest.users.getAuthenticated()).headers["x-oauth-scopes"];
  const lacksWorkflow = !!scopes && !scopes.split(/,\s*/).includes("workflow");
  return [...(runs ? [] : [NO_CHECK_RUNS]), ...(lacksWorkflow ? [NO_WORKFLOWS] : [])];
}

/** The rules for a branch, which need not exist, and those of them that the token's account cannot bypass. */
async function rulesOf({ api, path, list }: GithubClient, branch: string) {
  const { repos } = api.rest;
  // Rulesets are refused on a plan without them, and unknown to older servers.
  const all = (await unlessRefused(api.paginate(repos.getBranchRules, { ...list, branch }), 403, 404)) ?? [];
  const bypasses = new Map<number | undefined, string | undefined>();
  for (const ruleset_id of new Set(all.flatMap((rule) => rule.ruleset_id ?? []))) {
    const ruleset = await unlessRefused(repos.getRepoRuleset({ ...path, ruleset_id }), 403, 404);
    bypasses.set(ruleset_id, ruleset?.data.current_user_can_bypass);
  }
  const where = (...bypass: string[]) =>
    all.filter((rule) => bypass.includes(bypasses.get(rule.ruleset_id) ?? "never"));
  return { all, onMerges: where("never"), onPushes: where("never", "pull_requests_only") };
}

/** Rulesets and a classic rule hold together. Anyone sees the first, and only an admin all of the second. */
export async function protectionOf(
  client: GithubClient,
  landing: Landing,
  branch: string,
): Promise<Protection> {
  const { api, path, find } = client;
  const { repos } = api.rest;
  const summary = (await find(repos.getBranch({ ...path, branch })))?.data;
  if (!summary) throw noBranch(branch);
  const { all: rules, onMerges, onPushes } = await rulesOf(client, branch);
  const ofItems = await rulesOf(client, branchOf("issue-1"));
  const classic = (await unlessRefused(repos.getBranchProtection({ ...path, branch }), 403, 404))?.data;
  const isHidden = summary.protection.enabled === true && !classic;
  const isExempt = !classic?.enforce_admins?.enabled && (await client.repository()).permissions?.admin;
  const binding = isExempt ? undefined : classic;
  const stopsPushes = onPushes.some(({ type }) => type === "pull_request" || type === "update");

  const asked = rules.flatMap((rule) => (rule.type === "pull_request" && rule.parameters) || []);
  const reviews = classic?.required_pull_request_reviews;
  const approvals = Math.max(
    0,
    ...[...asked, reviews].map((each) => each?.required_approving_review_count ?? 0),
  );
  const wantsFresh =
    asked.some((rule) => rule.dismiss_stale_reviews_on_push || rule.require_last_push_approval) ||
    reviews?.dismiss_stale_reviews ||
    reviews?.require_last_push_approval;
  const unlessHidden = <T>(value: T) => (isHidden ? undefined : value);

  return {
    isProtected: summary.protected || rules.length > 0,
    botMayPush: !stopsPushes && unlessHidden(!reviews || isExempt === true),
    approvals: approvals || unlessHidden(0),
    staleApprovalsCount: !wantsFresh && unlessHidden(true),
    checks: [...(summary.protection.required_status_checks?.contexts ?? []), ...rules.flatMap(checksOf)],
    obstacles: [
      ...new Set([
        ...onMerges.flatMap((rule) => [...ruleObstacles(rule, landing)]),
        ...(binding ? classicObstacles(binding, landing, (await client.me()).login) : []),
        ...pushObstacles(ofItems.onPushes, landing),
      ]),
    ],
    conditions: [
      ...new Set([
        ...onMerges.flatMap((rule) => [...ruleConditions(rule)]),
        ...(binding ? classicConditions(binding) : []),
      ]),
    ],
  };
}

function checksOf(rule: Rule): string[] {
  const checks = rule.type === "required_status_checks" ? rule.parameters?.required_status_checks : [];
  return (checks ?? []).map(({ context }) => context);
}
