import type { RestEndpointMethodTypes } from "@octokit/rest";
import type { IssueSettings } from "../../config/services.ts";
import { problem } from "../../core/problem.ts";
import type { Tracker } from "../../core/tracker.ts";
import { unlessGone, unlessRefused } from "../../forges/access.ts";
import { type GithubClient, githubClient } from "../../forges/github/client.ts";
import type { Issue, IssueComment, Issues, Webhook } from "../issues/issues.ts";
import { issueTracker } from "../issues/tracker.ts";
import { accountOf, githubLabels, labelOf } from "./labels.ts";

type GithubIssue = RestEndpointMethodTypes["issues"]["get"]["response"]["data"];
type GithubComment = RestEndpointMethodTypes["issues"]["getComment"]["response"]["data"];
type GithubWebhook = RestEndpointMethodTypes["repos"]["getWebhook"]["response"]["data"];

const EVENTS = ["issues", "issue_comment"];

/** Messages name the `variable` that the token came from. */
export function githubTracker(settings: IssueSettings, token: string, variable: string): Tracker {
  return issueTracker(settings, githubIssues(githubClient(settings, token, variable)));
}

function githubIssues(client: GithubClient): Issues {
  const { api, path, list } = client;
  const { issues, repos } = api.rest;

  async function listed(filter: {
    state: "open" | "all";
    labels?: string;
    creator?: string;
  }): Promise<Issue[]> {
    const all = await api.paginate(issues.listForRepo, { ...list, ...filter });
    return all.filter(({ pull_request }) => !pull_request).map(issueOf);
  }

  // With issues turned off, each of them looks deleted.
  async function needIssues(): Promise<void> {
    if ((await client.repository()).has_issues) return;
    throw problem(
      "access",
      `${path.owner}/${path.repo} has its issues turned off.`,
      "Turn them on in its settings.",
    );
  }

  return {
    ...githubLabels(client),
    deliveryAdvice: "See Recent Deliveries in the webhook's settings, and that GitHub can reach its URL.",
    me: client.me,

    async repository() {
      const { has_issues, archived, permissions } = await client.repository();
      return { hasIssues: has_issues, isArchived: archived, mayWrite: permissions?.push ?? false };
    },

    webhooks: async () => (await api.paginate(repos.listWebhooks, list)).map(webhookOf),

    async get(issue_number) {
      const issue = (await unlessGone(issues.get({ ...path, issue_number }), needIssues))?.data;
      return issue && !issue.pull_request ? issueOf(issue) : undefined;
    },

    // The filter would take a name with a comma for two.
    openWith: (label) => listed({ state: "open", ...(!label.includes(",") && { labels: label }) }),
    openedBy: (creator) => listed({ state: "all", creator }),
    create: async (title, body) => issueOf((await issues.create({ ...path, title, body })).data),

    async close(issue_number, as) {
      const state_reason = as === "done" ? "completed" : "not_planned";
      await issues.update({ ...path, issue_number, state: "closed", state_reason });
    },

    comments: async (issue_number) =>
      (await api.paginate(issues.listComments, { ...list, issue_number })).map(commentOf),
    comment: async (issue_number, body) =>
      (await issues.createComment({ ...path, issue_number, body })).data.id,

    async editComment(comment_id, body) {
      await issues.updateComment({ ...path, comment_id, body });
    },

    async deleteComment(comment_id) {
      await unlessRefused(issues.deleteComment({ ...path, comment_id }), 404);
    },
  };
}

function issueOf({ number, title, body, user, state, labels, ...times }: GithubIssue): Issue {
  const author = user ? accountOf(user) : undefined;
  return {
    number,
    title,
    text: body ?? "",
    author,
    isOpen: state === "open",
    labels: labels.map(labelOf),
    createdAt: times.created_at,
    updatedAt: times.updated_at,
  };
}

function commentOf({ id, user, body = "", created_at, updated_at, html_url }: GithubComment): IssueComment {
  return {
    id,
    author: user ?? undefined,
    text: body,
    changedLater: updated_at !== created_at,
    link: html_url,
  };
}

function webhookOf({ id, active, config, events, last_response }: GithubWebhook): Webhook {
  return {
    id,
    url: config.url ?? "",
    isActive: active,
    sendsJson: config.content_type === "json",
    missingEvents: events.includes("*") ? [] : EVENTS.filter((event) => !events.includes(event)),
    // Null after 30 days without a delivery, whatever the types say.
    lastAnswer: last_response?.code
      ? { status: last_response.code, says: last_response.message ?? "" }
      : undefined,
  };
}
