import { unlessRefused } from "../../forges/access.ts";
import { allPages, bodyOf, type GiteaClient } from "../../forges/gitea/client.ts";
import type { Account, Actor, LabelCalls } from "../issues/issues.ts";
import { colourOf, isNamed } from "../issues/labels.ts";

const ADDED = "1";
// The ids of Gitea's own accounts.
const [DELETED, ACTIONS] = [-1, -2];

export const accountOf = ({ id, login }: Account): Actor => ({ id, login, isApp: id === ACTIONS });

export function giteaLabels({ api, path, mayWrite }: GiteaClient): LabelCalls {
  const attach = (index: number, label: number | string) =>
    bodyOf(
      api.POST("/repos/{owner}/{repo}/issues/{index}/labels", {
        params: { path: { ...path, index } },
        body: { labels: [label] },
      }),
    );

  const listLabels = () =>
    allPages((query) => api.GET("/repos/{owner}/{repo}/labels", { params: { path, query } }));

  async function oldestNamed(name: string): Promise<number | undefined> {
    return (await listLabels()).filter(isNamed(name)).sort((one, other) => one.id - other.id)[0]?.id;
  }

  /** Gitea lets labels share a name. Of processes that make one at once, all but the first take theirs back. */
  async function create(name: string): Promise<number> {
    const body = { name, color: `#${colourOf(name)}` };
    const { id } = await bodyOf(api.POST("/repos/{owner}/{repo}/labels", { params: { path }, body }));
    const oldest = (await oldestNamed(name)) ?? id;
    if (oldest !== id)
      await api.DELETE("/repos/{owner}/{repo}/labels/{id}", { params: { path: { ...path, id } } });
    return oldest;
  }

  return {
    labels: listLabels,
    createLabel: async (name) => void (await create(name)),
    // A template labels in the author's name. Of anyone else, Gitea itself demanded the right.
    mayLabel: async ({ id, login }, { author }) => id > 0 && (id !== author?.id || mayWrite(login)),

    async labellerOf({ number }, { id }) {
      const timeline = await allPages((query) =>
        api.GET("/repos/{owner}/{repo}/issues/{index}/timeline", {
          params: { path: { ...path, index: number }, query },
        }),
      );
      const actor = timeline.findLast(
        ({ type, label, body }) => type === "label" && label?.id === id && body === ADDED,
      )?.user;
      return actor && actor.id !== DELETED ? accountOf(actor) : undefined;
    },

    async addLabel(number, name) {
      const known = await oldestNamed(name);
      if (known) return attach(number, known);
      // An organisation's labels cannot be listed with a repository's rights, but are found by name.
      const labels = await attach(number, name);
      return labels.some(isNamed(name)) ? labels : attach(number, await create(name));
    },

    async removeLabel(index, { id }) {
      const params = { path: { ...path, index, id } };
      await unlessRefused(api.DELETE("/repos/{owner}/{repo}/issues/{index}/labels/{id}", { params }), 422);
    },
  };
}
