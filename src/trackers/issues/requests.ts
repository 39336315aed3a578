import type { IssueSettings } from "../../config/services.ts";
import { sha256 } from "../../core/sha256.ts";
import type { Actor, Issue, Issues, Label, Labelling } from "./issues.ts";
import { isNamed } from "./labels.ts";

export interface Standing {
  readonly isRequest: boolean;
  /** Markdown for the issue, when it has the label and we know why that does not count. */
  readonly complaint?: string;
}

const bare = (login: string) => login.toLowerCase().replace(/\[bot\]$/, "");

/** An organisation's label can be seen only on the issues that have it. */
export async function hasLabel(issues: Issues, name: string): Promise<boolean> {
  if ((await issues.labels()).some(isNamed(name))) return true;
  return (await issues.openWith(name)).some(({ labels }) => labels.some(isNamed(name)));
}

/** Tells whether an issue's label starts work. Templates, apps and workflows put labels on for anyone. */
export function requestJudge(issues: Issues, { label: name, apps }: IssueSettings) {
  const isTrusted = async (actor: Actor | undefined) =>
    actor?.isApp ? apps.map(bare).includes(bare(actor.login)) : !!actor && issues.mayLabel(actor);

  async function faultOf(
    { actor, isAuthorised, isEditedSince }: Labelling,
    { author }: Issue,
  ): Promise<string | undefined> {
    const who = `\`${actor.login}\``;
    if (actor.isApp && !(await isTrusted(actor)))
      return `came from ${who}, an app or a workflow that is not among \`pipeline.tracker.apps\``;
    if (!actor.isApp && !isAuthorised && !(await isTrusted(actor)))
      return `was put on in the name of ${who}, who may not label issues here as far as Routelock can see`;
    if (actor.id === author?.id || (await isTrusted(author))) return undefined;
    // The author could not have started the work, so a person must have read this very text.
    if (actor.isApp)
      return `came from ${who}, whose label does not count on an issue by someone who may not label`;
    return (await isEditedSince())
      ? "is older than a change to the issue, whose author may not label"
      : undefined;
  }

  async function standingOf(issue: Issue, label: Label): Promise<Standing> {
    const labelling = await issues.labellingOf(issue, label);
    if (!labelling) return { isRequest: false };
    const fault = await faultOf(labelling, issue);
    if (!fault) return { isRequest: true };
    const complaint = `**Routelock:** this has not begun. The label \`${name}\` ${fault}.\n\nTo start the work, someone who may label reads the issue, takes the label off and puts it on again.`;
    return { isRequest: false, complaint };
  }

  // Whoever could start the work has asked for these words, so they need no more looks.
  const passed = new Map<number, string>();
  return async (issue: Issue): Promise<Standing> => {
    let standing: Standing = { isRequest: false };
    for (const label of issue.labels.filter(isNamed(name))) {
      const words = sha256(`${issue.title}\n${issue.text}`);
      standing = passed.get(issue.number) === words ? { isRequest: true } : await standingOf(issue, label);
      if (standing.isRequest) passed.set(issue.number, words);
    }
    return standing;
  };
}
