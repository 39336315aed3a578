import type { IssueSettings } from "../../config/services.ts";
import { Problem } from "../../core/problem.ts";
import { sha256 } from "../../core/sha256.ts";
import { firstCharacters } from "../../core/text.ts";
import type { Comment, Display, Draft, StageMark, Tracker } from "../../core/tracker.ts";
import { examine } from "./examine.ts";
import { type Issue, type IssueComment, type Issues, idOf, numberOf } from "./issues.ts";
import { priorityOf, relabel } from "./labels.ts";
import { isMarked, marked } from "./marker.ts";
import { hasLabel, requestJudge } from "./requests.ts";

const LONGEST_TITLE = 250;

/** A repository's issues as a tracker, the same on Gitea and on GitHub. */
export function issueTracker(settings: IssueSettings, issues: Issues): Tracker {
  const judge = requestJudge(issues, settings);
  const isEdited = editTest();

  const commentOf = (comment: IssueComment): Comment => ({
    id: `${comment.id}`,
    // Not the address: Gitea can let people set theirs without proof.
    actor: comment.author ? [comment.author.login] : [],
    text: comment.text,
    isEdited: isEdited(comment),
    link: comment.link,
  });

  async function say(id: string, key: string, text: string): Promise<string> {
    const [number, name] = [ownNumber(id), `comment-${key}`];
    const ours = (await issues.comments(number)).filter(isMarked(await issues.me(), name));
    return `${ours.find((each) => !isEdited(each))?.id ?? (await issues.comment(number, marked(name, text)))}`;
  }

  const explained = new Set<number>();
  /** A failure must not hold up the other issues. The next poll tries again. */
  async function explain({ number }: Issue, complaint: string): Promise<void> {
    if (explained.has(number)) return;
    try {
      const hasBegun = (await issues.comments(number)).some(isMarked(await issues.me(), "status"));
      if (!hasBegun) await say(idOf(number), "label", complaint);
      explained.add(number);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
    }
  }

  return {
    owns: (id) => numberOf(id) !== undefined,
    link: (id) => `${settings.url}/${settings.owner}/${settings.repo}/issues/${ownNumber(id)}`,
    resolve: async (reference) => (numberOf(`issue-${reference}`) ? `issue-${reference}` : undefined),
    examine: () => examine(settings, issues),

    async prepare() {
      if (!(await hasLabel(issues, settings.label))) await issues.createLabel(settings.label);
    },

    async requests() {
      const ids = [];
      for (const issue of await issues.openWith(settings.label)) {
        const { isRequest, complaint } = await judge(issue);
        if (isRequest) ids.push(idOf(issue.number));
        if (complaint) await explain(issue, complaint);
      }
      return ids;
    },

    async read(id) {
      const issue = await issues.get(ownNumber(id));
      if (!issue) return undefined;
      const { number, title, text, isOpen, labels } = issue;
      const comments = (await issues.comments(number)).map(commentOf);
      return {
        id,
        title,
        text,
        priority: priorityOf(labels),
        labels: labels.map(({ name }) => name),
        isOpen,
        isRequest: (await judge(issue)).isRequest,
        comments,
      };
    },

    async show(id, display) {
      const issue = await issues.get(ownNumber(id));
      if (!issue) return;
      await showStatus(issues, issue, display);
      await relabel(issues, issue, display.labels, display.isOurs);
    },

    say,

    async file(draft) {
      const issue = await findOrOpen(issues, draft);
      const labels = [
        draft.kind === "bug" && "bug",
        draft.priority !== "medium" && `priority:${draft.priority}`,
      ]
        .filter((name) => name !== false)
        // Where every bug is a request, ours would start work, whose failure would file the next.
        .filter((name) => name !== settings.label.toLowerCase());
      await relabel(issues, issue, labels, () => false);
      return idOf(issue.number);
    },

    async close(id, as) {
      const issue = await issues.get(ownNumber(id));
      if (issue?.isOpen) await issues.close(issue.number, as);
    },
  };
}

function ownNumber(id: string): number {
  const number = numberOf(id);
  if (number === undefined) throw new RangeError(`${JSON.stringify(id)} is not an issue's id.`);
  return number;
}

/** An edit in the second of posting leaves no trace, unless this process saw the text before it. */
function editTest() {
  const firstSeen = new Map<number, string>();
  return ({ id, text, changedLater }: IssueComment): boolean => {
    if (changedLater) return true;
    const digest = sha256(text);
    if (!firstSeen.has(id)) firstSeen.set(id, digest);
    return firstSeen.get(id) !== digest;
  };
}

function checklistLine({ name, state }: StageMark): string {
  return { done: `- [x] ${name}`, active: `- [ ] **${name}** (now)`, waiting: `- [ ] ${name}` }[state];
}

async function showStatus(issues: Issues, { number }: Issue, { status, stages }: Display): Promise<void> {
  const text = marked("status", `${status}\n\n**Stages**\n\n${stages.map(checklistLine).join("\n")}`);
  const [shown, ...twins] = (await issues.comments(number)).filter(isMarked(await issues.me(), "status"));
  if (!shown) await issues.comment(number, text);
  else if (shown.text !== text) await issues.editComment(shown.id, text);
  for (const { id } of twins) await issues.deleteComment(id);
}

/** From the list of our own issues, since a search index lags behind. */
async function findOrOpen(issues: Issues, { key, title, text, about = "" }: Draft): Promise<Issue> {
  const [me, name, related] = [await issues.me(), `issue-${key}`, numberOf(about)];
  const filed = (await issues.openedBy(me.login)).findLast(isMarked(me, name));
  const body = marked(name, related ? `Related to #${related}.\n\n${text}` : text);
  return filed ?? issues.create(firstCharacters(title, LONGEST_TITLE), body);
}
