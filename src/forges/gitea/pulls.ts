import type { ForgeSettings } from "../../config/services.ts";
import type { CommitStatus, Pull, Pulls } from "../../core/pulls.ts";
import type { Refusal } from "../access.ts";
import type { Calls, MergeHindrance, Review, ReviewVerdict, Tokens } from "../hosted/calls.ts";
import { hostedPulls } from "../hosted/pulls.ts";
import { allPages, bodyOf, type Gitea, type GiteaClient, giteaClient } from "./client.ts";
import { protectionOf, repositoryOf, tokenGapsOf } from "./protection.ts";

const PULLS = "/repos/{owner}/{repo}/pulls";
// GitHub's "APPROVE" is accepted too, and leaves a draft.
const EVENTS = { approve: "APPROVED", "request-changes": "REQUEST_CHANGES" } as const;
const VERDICTS: Record<string, ReviewVerdict> = { APPROVED: "approve", REQUEST_CHANGES: "request-changes" };
const STATES: Record<string, CommitStatus["state"]> = {
  success: "success",
  skipped: "success",
  pending: "pending",
};
// Only its message tells one refused merge from another.
const HINDRANCES: readonly (readonly [RegExp, MergeHindrance])[] = [
  [/try again later|^conflict$|because of conflict/i, "checking"],
  [/out of date|behind the base/i, "moved"],
  [/enough approvals/i, "unapproved"],
  [/status checks/i, "checks"],
];

export function giteaPulls(settings: ForgeSettings, tokens: Tokens): Pulls {
  return hostedPulls(settings, tokens, (token, variable) => {
    const client = giteaClient(settings, token, variable);
    return {
      filePrefix: "src/commit",
      login: async () => (await client.me()).login,
      repository: () => repositoryOf(client),
      mayWrite: client.mayWrite,
      protection: (branch, contributor) => protectionOf(client, settings, branch, contributor),
      tokenGaps: () => tokenGapsOf(client),
      ...pullCalls(client),
      ...statusCalls(client, settings),
      ...reviewCalls(client),
    };
  });
}

const at = ({ path }: GiteaClient, index: number) => ({ path: { ...path, index } });

function pullCalls(client: GiteaClient) {
  const { api, path, find } = client;

  // Gitea gives the branch's tip of today as the head, also after the merge. The pull request's own ref stays.
  async function mergedHead(index: number): Promise<string | undefined> {
    const params = { path: { ...path, ref: `pull/${index}/head` } };
    const refs = await bodyOf(api.GET("/repos/{owner}/{repo}/git/refs/{ref}", { params }));
    return [refs].flat()[0]?.object.sha;
  }

  async function pullOf({ number, html_url, head, state, ...pull }: Gitea["PullRequest"]): Promise<Pull> {
    const about = { number, link: html_url, branch: head.label, head: head.sha, mergedAs: undefined };
    if (!pull.merged) return { ...about, state: state === "open" ? "open" : "closed" };
    const merged = {
      head: (await mergedHead(number)) ?? head.sha,
      mergedAs: pull.merge_commit_sha ?? undefined,
    };
    return { ...about, ...merged, state: "merged" };
  }

  return {
    async pullsOf({ base, branch }) {
      const params = { path: { ...path, base, head: branch } };
      const any = await find(bodyOf(api.GET(`${PULLS}/{base}/{head}`, { params })));
      if (!any) return [];
      // That call names one of several, and the list cannot be asked for a branch.
      const open = await allPages((page) =>
        api.GET(PULLS, { params: { path, query: { ...page, state: "open", base_branch: base } } }),
      );
      const others = open.filter(
        ({ id, head }) => id !== any.id && head.label === branch && head.repo_id === any.base.repo_id,
      );
      return Promise.all([any, ...others].map(pullOf));
    },

    async create({ base, branch, title, text }) {
      const body = { base, head: branch, title, body: text };
      return pullOf(await bodyOf(api.POST(PULLS, { params: { path }, body })));
    },

    async get(pull) {
      const found = await find(bodyOf(api.GET(`${PULLS}/{index}`, { params: at(client, pull) })));
      return found && pullOf(found);
    },

    async close(pull) {
      await api.PATCH(`${PULLS}/{index}`, { params: at(client, pull), body: { state: "closed" } });
    },

    async merge(pull, head, { method, title, text }) {
      const body = {
        Do: method,
        head_commit_id: head,
        MergeTitleField: title,
        MergeMessageField: text,
      };
      await api.POST(`${PULLS}/{index}/merge`, { params: at(client, pull), body });
      return undefined;
    },

    hindrance: async (_, refusal) => hindranceOf(refusal),
  } satisfies Partial<Calls>;
}

function hindranceOf({ status, said }: Refusal): MergeHindrance | undefined {
  if (status !== 405 && status !== 409) return undefined;
  return HINDRANCES.find(([words]) => words.test(said))?.[1] ?? "refused";
}

function statusCalls({ api, path }: GiteaClient, { url }: ForgeSettings) {
  return {
    async statuses(ref) {
      const all = await allPages(async (query) => {
        const params = { path: { ...path, ref }, query };
        return {
          data: (await api.GET("/repos/{owner}/{repo}/commits/{ref}/status", { params })).data?.statuses,
        };
      });
      return all.map(({ context, status, description, target_url }) => ({
        name: context,
        state: STATES[status] ?? "failure",
        says: description,
        // Gitea's own Actions link to a path.
        link: (target_url.startsWith("/") ? new URL(url).origin + target_url : target_url) || undefined,
      }));
    },

    checkRuns: async () => [],

    async addStatus(sha, { name, state, says, link = "" }) {
      const body = { context: name, state, description: says, target_url: link };
      await api.POST("/repos/{owner}/{repo}/statuses/{sha}", { params: { path: { ...path, sha } }, body });
    },
  } satisfies Partial<Calls>;
}

function reviewCalls(client: GiteaClient) {
  const { api, path } = client;
  return {
    async reviews(pull) {
      const all = await allPages((query) =>
        api.GET(`${PULLS}/{index}/reviews`, { params: { ...at(client, pull), query } }),
      );
      return all.filter(({ state }) => state !== "PENDING" && state !== "REQUEST_REVIEW").map(reviewOf);
    },

    async addReview(pull, commit, verdict, text) {
      const body = { commit_id: commit, event: EVENTS[verdict], body: text };
      await api.POST(`${PULLS}/{index}/reviews`, { params: at(client, pull), body });
    },

    async inlineComments(index, reviews) {
      const read = (id: number) =>
        api.GET(`${PULLS}/{index}/reviews/{id}/comments`, { params: { path: { ...path, index, id } } });
      return (await Promise.all(reviews.map(read)))
        .flatMap(({ data }) => data ?? [])
        .toSorted((one, other) => one.id - other.id)
        .map(({ pull_request_review_id, path, position, original_position, body }) => ({
          review: pull_request_review_id,
          path,
          line: position || original_position || undefined,
          text: body,
        }));
    },

    async comments(pull) {
      const params = at(client, pull);
      const all = await bodyOf(api.GET("/repos/{owner}/{repo}/issues/{index}/comments", { params }));
      return all.map(({ id, user, body, created_at }) => ({
        id,
        author: user.login,
        text: body,
        time: created_at,
      }));
    },
  } satisfies Partial<Calls>;
}

function reviewOf(review: Gitea["PullReview"]): Review {
  return {
    id: review.id,
    author: review.user?.login,
    text: review.body,
    time: review.submitted_at,
    verdict: VERDICTS[review.state],
    commit: review.commit_id,
    isDismissed: review.dismissed,
    isStale: review.stale,
    isOfficial: review.official,
  };
}
