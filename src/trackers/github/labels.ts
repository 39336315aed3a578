import { isRefusal, unlessRefused } from "../../forges/access.ts";
import type { GithubClient } from "../../forges/github/client.ts";
import type { Actor, Label, LabelCalls } from "../issues/issues.ts";
import { colourOf, isNamed } from "../issues/labels.ts";

export function labelOf(label: string | { id?: number; name?: string }): Label {
  return typeof label === "string" ? { id: 0, name: label } : { id: label.id ?? 0, name: label.name ?? "" };
}

export function accountOf({ id, login, type }: { id: number; login: string; type: string }): Actor {
  return { id, login, isApp: type === "Bot" };
}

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

    async labellerOf({ number }, { name }) {
      const events = await api.paginate(issues.listEvents, { ...list, issue_number: number });
      const actor = events.findLast(
        (each) => each.event === "labeled" && "label" in each && isNamed(name)(labelOf(each.label)),
      )?.actor;
      return actor ? accountOf(actor) : undefined;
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
