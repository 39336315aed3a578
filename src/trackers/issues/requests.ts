import type { IssueSettings } from "../../config/services.ts";
import type { Actor, Issue, Issues, Label } from "./issues.ts";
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
  const isTrusted = async (actor: Actor | undefined, issue: Issue) =>
    actor?.isApp ? apps.map(bare).includes(bare(actor.login)) : !!actor && issues.mayLabel(actor, issue);

  async function faultOf(labeller: Actor, issue: Issue): Promise<string | undefined> {
    const who = `\`${labeller.login}\``;
    if (!(await isTrusted(labeller, issue)))
      return labeller.isApp
        ? `came from ${who}, an app or a workflow that is not among \`pipeline.tracker.apps\``
        : `was put on in the name of ${who}, who may not label issues here`;
    // No person has read this text, so its author has to be one who could have started the work.
    return labeller.isApp && !(await isTrusted(issue.author, issue))
      ? `came from ${who}, whose label does not count on an issue by someone who may not label`
      : undefined;
  }

  async function standingOf(issue: Issue, label: Label): Promise<Standing> {
    const labeller = await issues.labellerOf(issue, label);
    if (!labeller) return { isRequest: false };
    const fault = await faultOf(labeller, issue);
    if (!fault) return { isRequest: true };
    const complaint = `**Routelock:** this has not begun. The label \`${name}\` ${fault}.\n\nTo start the work, someone who may label reads the issue, takes the label off and puts it on again.`;
    return { isRequest: false, complaint };
  }

  // Whoever could start the work has asked for it, so an issue that passed once needs no more looks.
  const passed = new Set<number>();
  return async (issue: Issue): Promise<Standing> => {
    let standing: Standing = { isRequest: false };
    for (const label of issue.labels.filter(isNamed(name))) {
      standing = passed.has(issue.number) ? { isRequest: true } : await standingOf(issue, label);
      if (standing.isRequest) passed.add(issue.number);
    }
    return standing;
  };
}
