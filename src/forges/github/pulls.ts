import type { RestEndpointMethodTypes } from "@octokit/rest";
import type { ForgeSettings } from "../../config/services.ts";
import type { Pull, Pulls } from "../../core/pulls.ts";
import type { Calls, ReviewVerdict, Tokens } from "../hosted/calls.ts";
import { hostedPulls } from "../hosted/pulls.ts";
import { statusCalls } from "./checks.ts";
import { type GithubClient, githubClient } from "./client.ts";
import { protectionOf, repositoryOf, tokenGapsOf } from "./protection.ts";

type PullJson = Pick<
  RestEndpointMethodTypes["pulls"]["list"]["response"]["data"][number],
  "number" | "html_url" | "state" | "merged_at" | "merge_commit_sha"
> & { readonly head: { readonly ref: string; readonly sha: string } };

const EVENTS = { approve: "APPROVE", "request-changes": "REQUEST_CHANGES" } as const;
const VERDICTS: Record<string, ReviewVerdict> = { APPROVED: "approve", CHANGES_REQUESTED: "request-changes" };

export function githubPulls(settings: ForgeSettings, tokens: Tokens): Pulls {
  return hostedPulls(settings, tokens, (token, variable) => {
    const client = githubClient(settings, token, variable);
    return {
      filePrefix: "blob",
      login: async () => (await client.me()).login,
      repository: () => repositoryOf(client),
      mayWrite: client.mayWrite,
      protection: (branch, { signsCommits }) =>
        protectionOf(client, { merge: settings.merge, signsCommits }, branch),
      tokenGaps: (branch) => tokenGapsOf(client, branch),
      ...pullCalls(client),
      ...statusCalls(client),
      ...reviewCalls(client),
    };
  });
}

function pullCalls({ api, path, list, find }: GithubClient) {
  const { pulls } = api.rest;
  return {
    async pullsOf({ base, branch }) {
      // Without the owner, the filter is ignored.
      const head = `${path.owner}:${branch}`;
      return (await api.paginate(pulls.list, { ...list, base, head, state: "all" }))
        .map(pullOf)
        .filter((pull) => pull.branch === branch);
    },

    async create({ base, branch, title, text }) {
      return pullOf((await pulls.create({ ...path, base, head: branch, title, body: text })).data);
    },

    async get(pull_number) {
      const found = await find(pulls.get({ ...path, pull_number }));
      return found && pullOf(found.data);
    },

    async close(pull_number) {
      await pulls.update({ ...path, pull_number, state: "closed" });
    },

    async merge(pull_number, sha, { method, title, text }) {
      const how = { merge_method: method, commit_title: title, commit_message: text };
      return (await pulls.merge({ ...path, pull_number, sha, ...how })).data.sha;
    },

    // GitHub documents the statuses, and not the messages.
    async hindrance(pull_number, { status, said }) {
      if (status === 409) return "moved";
      if (status !== 405) return undefined;
      if (/not mergeable|base branch was modified|already in progress|merge conflict/i.test(said))
        return "checking";
      if (/approving review|require approval|code owner review/i.test(said)) return "unapproved";
      // A branch that must be up to date, and is not, is said to lack its checks.
      if ((await pulls.get({ ...path, pull_number })).data.mergeable_state === "behind") return "moved";
      // CI is what brings each of these.
      return /status check|deployment|code scanning|required workflow/i.test(said) ? "checks" : "refused";
    },
  } satisfies Partial<Calls>;
}

function pullOf({ number, html_url, head, state, merged_at, merge_commit_sha }: PullJson): Pull {
  const about = { number, link: html_url, branch: head.ref, head: head.sha };
  // Before the merge, `merge_commit_sha` names a trial merge.
  if (merged_at) return { ...about, state: "merged", mergedAs: merge_commit_sha ?? undefined };
  return { ...about, state: state === "open" ? "open" : "closed", mergedAs: undefined };
}

function reviewCalls({ api, path, list }: GithubClient) {
  const { pulls, issues } = api.rest;
  return {
    async reviews(pull_number) {
      const all = await api.paginate(pulls.listReviews, { ...list, pull_number });
      return all
        .filter(({ state }) => state !== "PENDING")
        .map(({ id, user, body, submitted_at = "", state, commit_id }) => ({
          id,
          author: user?.login,
          text: body,
          time: submitted_at,
          verdict: VERDICTS[state],
          commit: commit_id ?? undefined,
          isDismissed: state === "DISMISSED",
          isStale: false,
        }));
    },

    async addReview(pull_number, commit_id, verdict, body) {
      await pulls.createReview({ ...path, pull_number, commit_id, event: EVENTS[verdict], body });
    },

    async inlineComments(pull_number) {
      const all = await api.paginate(pulls.listReviewComments, { ...list, pull_number });
      // A comment on code that has changed since has only its original line.
      return all.flatMap(({ pull_request_review_id: review, path, line, original_line, body }) =>
        review === null ? [] : { review, path, line: line ?? original_line ?? undefined, text: body },
      );
    },

    async comments(issue_number) {
      const all = await api.paginate(issues.listComments, { ...list, issue_number });
      return all.map(({ id, user, body = "", created_at }) => ({
        id,
        author: user?.login,
        text: body,
        time: created_at,
      }));
    },
  } satisfies Partial<Calls>;
}
