import { Outage, Problem } from "../../core/problem.ts";
import { isRefusal, unlessRefused } from "../../forges/access.ts";
import type { GithubClient } from "../../forges/github/client.ts";
import type { Actor, Issue, Label, LabelCalls } from "../issues/issues.ts";
import { colourOf, isNamed } from "../issues/labels.ts";

export function labelOf(label: string | { id?: number; name?: string }): Label {
  return typeof label === "string" ? { id: 0, name: label } : { id: label.id ?? 0, name: label.name ?? "" };
}

export function accountOf({ id, login, type }: { id: number; login: string; type: string }): Actor {
  return { id, login, isApp: type === "Bot" };
}

interface LastEdit {
  readonly lastEditedAt: string | null;
  readonly editor: { readonly login: string } | null;
}

const LAST_EDIT = `query ($owner: String!, $repo: String!, $number: Int!) {
  repository(owner: $owner, name: $repo) { issue(number: $number) { lastEditedAt editor { login } } }
}`;

export function githubLabels({ api, path, list }: GithubClient): LabelCalls {
  const { issues, repos } = api.rest;

  const listLabels = () => api.paginate(issues.listLabelsForRepo, list);

  // The role that may label and no more, triage, has the permission "read".
  async function mayLabel(username: string): Promise<boolean> {
    const answer = await unlessRefused(repos.getCollaboratorPermissionLevel({ ...path, username }), 404);
    if (!answer) return false;
    const { permission, role_name, user } = answer.data;
    return (
      ["admin", "write"].includes(permission) || role_name === "triage" || user?.permissions?.triage === true
    );
  }

  // The REST API does not tell of an edit to the text, and GraphQL has no conditional requests.
  const edits = new Map<number, { readonly of: string; readonly edit: LastEdit }>();
  async function lastEditOf({ number, updatedAt, text }: Issue): Promise<LastEdit> {
    const [of, kept] = [`${updatedAt} ${text}`, edits.get(number)];
    if (kept?.of === of) return kept.edit;
    const { repository } = await api
      .graphql<{ repository: { issue: LastEdit } }>(LAST_EDIT, { ...path, number })
      .catch((error: Error) => {
        throw error instanceof Problem
          ? error
          : new Outage(`GitHub did not say when issue ${number} was edited: ${error.message}`);
      });
    edits.set(number, { of, edit: repository.issue });
    return repository.issue;
  }

  async function createLabel(name: string): Promise<void> {
    try {
      await issues.createLabel({ ...path, name, color: colourOf(name) });
    } catch (error) {
      // Another process may have just made it.
      if (!isRefusal(error, 422) || !(await listLabels()).some(isNamed(name))) throw error;
    }
  }

  return {
    labels: listLabels,
    createLabel,
    mayLabel: ({ login }) => mayLabel(login),

    async labellingOf(issue, { name }) {
      const events = await api.paginate(issues.listEvents, { ...list, issue_number: issue.number });
      const at = events.findLastIndex(
        (each) => each.event === "labeled" && "label" in each && isNamed(name)(labelOf(each.label)),
      );
      const [labelled, ...later] = at < 0 ? [] : events.slice(at);
      if (!labelled?.actor) return undefined;
      const { actor, created_at } = labelled;
      return {
        actor: accountOf(actor),
        isAuthorised: false,
        async isEditedSince() {
          if (later.some((each) => each.event === "renamed" && each.actor?.id !== actor.id)) return true;
          const { lastEditedAt, editor } = await lastEditOf(issue);
          return Date.parse(lastEditedAt ?? "") >= Date.parse(created_at) && editor?.login !== actor.login;
        },
      };
    },

    async addLabel(issue_number, name) {
      if (!(await listLabels()).some(isNamed(name))) await createLabel(name);
      return (await issues.addLabels({ ...path, issue_number, labels: [name] })).data;
    },

    async removeLabel(issue_number, { name }) {
      await unlessRefused(issues.removeLabel({ ...path, issue_number, name }), 404);
    },
  };
}
