import type { IssueSettings } from "../../config/services.ts";
import type { Tracker } from "../../core/tracker.ts";
import { unlessGone, unlessRefused } from "../../forges/access.ts";
import { allPages, bodyOf, type Gitea, type GiteaClient, giteaClient } from "../../forges/gitea/client.ts";
import type { Issue, IssueComment, Issues, Webhook } from "../issues/issues.ts";
import { issueTracker } from "../issues/tracker.ts";
import { accountOf, giteaLabels } from "./labels.ts";

const EVENTS = ["issues", "issue_label", "issue_comment"];

/** Messages name the `variable` that the token came from. */
export function giteaTracker(settings: IssueSettings, token: string, variable: string): Tracker {
  return issueTracker(settings, giteaIssues(giteaClient(settings, token, variable)));
}

function giteaIssues(client: GiteaClient): Issues {
  const { api, path } = client;
  const at = (index: number) => ({ path: { ...path, index } });
  const atComment = (id: number) => ({ path: { ...path, id } });

  async function list(filter: { state: "open" | "all"; created_by?: string }): Promise<Issue[]> {
    const all = await allPages((page) =>
      api.GET("/repos/{owner}/{repo}/issues", {
        params: { path, query: { type: "issues", ...filter, ...page } },
      }),
    );
    return all.map(issueOf);
  }

  return {
    ...giteaLabels(client),
    deliveryAdvice:
      "Gitea delivers to a private or loopback address only if [webhook] ALLOWED_HOST_LIST in its app.ini allows it.",
    me: client.me,

    async repository() {
      const { has_issues, archived, permissions } = await client.repository();
      return { hasIssues: has_issues, isArchived: archived, mayWrite: permissions.push };
    },

    async webhooks() {
      const hooks = await allPages((query) =>
        api.GET("/repos/{owner}/{repo}/hooks", { params: { path, query } }),
      );
      return hooks.map(webhookOf);
    },

    async get(number) {
      const issue = await unlessGone(
        bodyOf(api.GET("/repos/{owner}/{repo}/issues/{index}", { params: at(number) })),
        // Unlike the repository and its list of issues, this is refused once issues are off or hidden from us.
        () => api.GET("/repos/{owner}/{repo}/issues/pinned", { params: { path } }),
      );
      return issue && !issue.pull_request ? issueOf(issue) : undefined;
    },

    // Gitea's own filter misses issues when the name is also an organisation's label, or a second label's.
    openWith: () => list({ state: "open" }),
    openedBy: (login) => list({ state: "all", created_by: login }),

    async create(title, body) {
      return issueOf(
        await bodyOf(api.POST("/repos/{owner}/{repo}/issues", { params: { path }, body: { title, body } })),
      );
    },

    async close(number) {
      await api.PATCH("/repos/{owner}/{repo}/issues/{index}", {
        params: at(number),
        body: { state: "closed" },
      });
    },

    // This list is not paged.
    async comments(number) {
      const all = await bodyOf(
        api.GET("/repos/{owner}/{repo}/issues/{index}/comments", { params: at(number) }),
      );
      return all.map(commentOf).sort((one, other) => one.id - other.id);
    },

    async comment(number, body) {
      const posting = api.POST("/repos/{owner}/{repo}/issues/{index}/comments", {
        params: at(number),
        body: { body },
      });
      return (await bodyOf(posting)).id;
    },

    async editComment(id, body) {
      await api.PATCH("/repos/{owner}/{repo}/issues/comments/{id}", {
        params: atComment(id),
        body: { body },
      });
    },

    async deleteComment(id) {
      await unlessRefused(
        api.DELETE("/repos/{owner}/{repo}/issues/comments/{id}", { params: atComment(id) }),
        404,
      );
    },
  };
}

function issueOf({ number, title, body, user, state, labels, ...times }: Gitea["Issue"]): Issue {
  return {
    number,
    title,
    text: body,
    author: accountOf(user),
    isOpen: state === "open",
    labels,
    createdAt: times.created_at,
    updatedAt: times.updated_at,
  };
}

function commentOf({ id, user, body, created_at, updated_at, html_url }: Gitea["Comment"]): IssueComment {
  return { id, author: user, text: body, changedLater: updated_at !== created_at, link: html_url };
}

function webhookOf({ id, active, config, events }: Gitea["Hook"]): Webhook {
  return {
    id,
    url: config.url ?? "",
    isActive: active,
    sendsJson: config.content_type === "json",
    missingEvents: EVENTS.filter((event) => !events.includes(event)),
    lastAnswer: undefined,
  };
}
