import type { ForgeSettings } from "../../config/services.ts";
import { listed } from "../../core/render.ts";
import { unlessRefused } from "../access.ts";
import type { Contributor, ForgeRepository, Obstacle, Protection } from "../hosted/calls.ts";
import { MAY_NOT_MERGE, noBranch, UNSIGNED } from "../hosted/obstacles.ts";
import { bodyOf, type Gitea, type GiteaClient } from "./client.ts";

export async function repositoryOf(client: GiteaClient): Promise<ForgeRepository> {
  const repository = await client.repository();
  return {
    defaultBranch: repository.default_branch,
    mayWrite: repository.permissions.push,
    isArchived: repository.archived,
    takesPulls: repository.has_pull_requests,
    allows: { merge: repository.allow_merge_commits, squash: repository.allow_squash_merge },
  };
}

/** See `mayWrite` in client.ts. */
export async function tokenGapsOf({ me, repository, readingTeams }: GiteaClient): Promise<Obstacle[]> {
  const readers = (await repository()).permissions.admin ? [] : await readingTeams();
  if (readers.length === 0) return [];
  const { login } = await me();
  return [
    {
      says: `${login} cannot tell writers from the members of ${listed(readers)}, so on a pull request it hears only those whose review Gitea counts.`,
      fix: `To have every writer's comments reach the developer, make ${login} an admin of the repository.`,
    },
  ];
}

/** A writer sees what the rule means for them. Only an admin sees the rule. */
export async function protectionOf(
  { api, path, find }: GiteaClient,
  { merge }: ForgeSettings,
  branch: string,
  { reviewer, signsCommits }: Contributor,
): Promise<Protection> {
  const params = { path: { ...path, branch } };
  const effective = await find(bodyOf(api.GET("/repos/{owner}/{repo}/branches/{branch}", { params })));
  if (!effective) throw noBranch(branch);
  const readRule = (name: string) =>
    bodyOf(
      api.GET("/repos/{owner}/{repo}/branch_protections/{name}", { params: { path: { ...path, name } } }),
    );
  const name = effective.effective_branch_protection_name;
  const rule = name ? await unlessRefused(readRule(name), 403, 404) : undefined;

  return {
    isProtected: effective.protected,
    botMayPush: effective.user_can_push,
    approvals: effective.required_approvals,
    // Dismissing them is not enough: an approval of an older commit can still be posted after the push.
    staleApprovalsCount: rule && !rule.ignore_stale_approvals,
    checks: (effective.enable_status_check && effective.status_check_contexts) || [],
    obstacles: [
      ...(effective.user_can_merge ? [] : [MAY_NOT_MERGE]),
      ...(rule?.require_signed_commits && merge === "merge" && !signsCommits ? [UNSIGNED] : []),
      ...(rule && reviewer ? unlisted(rule, reviewer) : []),
    ],
    conditions: rule ? [...conditionsOf(rule)] : [],
  };
}

function* conditionsOf(rule: Gitea["BranchProtection"]): Iterable<Obstacle> {
  if (rule.require_signed_commits)
    yield {
      says: "It takes only a merge that Gitea itself signs.",
      fix: "See that [repository.signing] in Gitea's app.ini has a key, and that Routelock meets its MERGES.",
    };
  if (rule.protected_file_patterns)
    yield {
      says: `No pull request that changes ${rule.protected_file_patterns} can be merged.`,
      fix: "Make such changes by hand, or drop those patterns.",
    };
  if (rule.block_on_official_review_requests)
    yield {
      says: "A merge waits for each reviewer who was asked, such as a code owner.",
      fix: "Have them review before the work lands, or drop that rule.",
    };
}

function unlisted(rule: Gitea["BranchProtection"], reviewer: string): Obstacle[] {
  const { enable_approvals_whitelist, approvals_whitelist_username, approvals_whitelist_teams } = rule;
  const mayCount = approvals_whitelist_username.includes(reviewer) || approvals_whitelist_teams.length > 0;
  if (!enable_approvals_whitelist || rule.required_approvals === 0 || mayCount) return [];
  return [
    { says: `Approvals by ${reviewer} do not count.`, fix: `Add ${reviewer} to those who may approve.` },
  ];
}
