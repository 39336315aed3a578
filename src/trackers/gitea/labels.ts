import { unlessRefused } from "../../forges/access.ts";
import { allPages, bodyOf, type Gitea, type GiteaClient } from "../../forges/gitea/client.ts";
import type { Account, Actor, Issue, LabelCalls } from "../issues/issues.ts";
import { colourOf, isNamed } from "../issues/labels.ts";

const ADDED = "1";
// The ids of Gitea's own accounts.
const [DELETED, ACTIONS] = [-1, -2];

export const accountOf = ({ id, login }: Account): Actor => ({ id, login, isApp: id === ACTIONS });

const SITTING_SECONDS = 60;

type Event = Gitea["TimelineComment"];

const secondsBetween = (from: string, to: string) => (Date.parse(to) - Date.parse(from)) / 1000;

/** The API does not tell of an edit to the text. So any change counts, but what the labeller went on to do at once. */
function isChangedSince(labelled: Event, timeline: readonly Event[], { updatedAt }: Issue): boolean {
  let last = labelled;
  for (const event of timeline.slice(timeline.indexOf(labelled) + 1)) {
    if (event.user?.id !== labelled.user.id) return true;
    if (secondsBetween(labelled.created_at, event.created_at) <= SITTING_SECONDS) last = event;
  }
  // An event and its issue are stamped one after the other, in whole seconds.
  return secondsBetween(last.created_at, updatedAt) > 1;
}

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
    mayLabel: async ({ id, login }) => id > 0 && mayWrite(login),

    async labellingOf(issue, { id }) {
      const timeline = await allPages((query) =>
        api.GET("/repos/{owner}/{repo}/issues/{index}/timeline", {
          params: { path: { ...path, index: issue.number }, query },
        }),
      );
      const [first, ...again] = timeline.filter(
        ({ type, label, body }) => type === "label" && label?.id === id && body === ADDED,
      );
      const labelled = again.at(-1) ?? first;
      if (!labelled?.user || labelled.user.id === DELETED) return undefined;
      // A template labels in the author's name, as the issue is made.
      const mayBeTemplate =
        labelled === first &&
        labelled.user.id === issue.author?.id &&
        secondsBetween(issue.createdAt, labelled.created_at) <= SITTING_SECONDS;
      return {
        actor: accountOf(labelled.user),
        isAuthorised: !mayBeTemplate,
        isEditedSince: async () => isChangedSince(labelled, timeline, issue),
      };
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
