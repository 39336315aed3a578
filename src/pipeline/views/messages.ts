import { titleOf } from "../../artifacts/request.ts";
import { type Exhibit, renderExhibits } from "../../core/approval-view.ts";
import { branchOf } from "../../core/branches.ts";
import { counted, dollars, renderFindings } from "../../core/render.ts";
import { abridged, firstLine, folded, shortened } from "../../core/text.ts";
import { fenced } from "../../markdown/quote.ts";
import type { Answers } from "../answers.ts";
import type { Escalation, Item } from "../item.ts";
import { canReject } from "../machine/owner.ts";
import { routesIn } from "../routes.ts";
import { documentsToRead } from "../stages/scope.ts";
import type { ApprovalStage } from "../stages/stages.ts";
import { isWorkStage, STAGES } from "../stages/stages.ts";
import { describeTask } from "./status.ts";

/** Where people can read the work. Without a forge there is nowhere. */
export interface TicketLinks {
  readonly pull: string | undefined;
  /** By their names in the item's folder, at the item's present commit. */
  readonly documents: ReadonlyMap<string, string>;
}

const QUOTED = 20_000;

/** What agents and commands wrote goes in a code block, where it can mention nobody and close no issue. */
export const quoted = (text: string): string => fenced(abridged(text, QUOTED));

const paragraphs = (...all: (string | false | undefined)[]) => all.filter(Boolean).join("\n\n");

function linksTo({ pull, documents }: TicketLinks, names: readonly string[] = [...documents.keys()]): string {
  const files = names.flatMap((name) =>
    documents.has(name) ? `[\`${name.replace(/[`\n]/g, "")}\`](${documents.get(name)})` : [],
  );
  return [...(pull ? [`[Pull request](${pull})`] : []), ...files].map((link) => `- ${link}`).join("\n");
}

export function statusText(
  item: Item,
  links: TicketLinks,
  ignored: Answers["ignored"],
  labels: readonly string[],
): string {
  const isRelabelled =
    item.state.is !== "closed" && routesIn(labels).some((name) => folded(name) !== folded(item.route.name));
  return paragraphs(
    `**Routelock:** ${headline(item)}`,
    ...ignored.slice(-5).map(({ comment, why }) => `[This answer](${comment.link}) does not count: ${why}.`),
    `Its route is \`${item.route.name}\`.${isRelabelled ? " The label for another came after the work began, and changes nothing." : ""}`,
    linksTo(links),
    item.costUsd > 0 && `Cost so far: ${dollars(item.costUsd)}`,
  );
}

function headline({ id, state, merged, followUp }: Item): string {
  switch (state.is) {
    case "working":
      return `at work (${describeTask(state.task)}).`;
    case "waiting":
      return `waiting for an owner to approve the ${state.stage}.`;
    case "asking":
      return `waiting for an owner to answer the ${STAGES[state.stage].role}.`;
    case "offered":
      return "waiting for an owner to merge the pull request.";
    case "escalated": {
      const { until, cause } = state.escalation;
      return until ? `paused by a usage limit until ${until}.` : `stopped, and needs a person (${cause}).`;
    }
    case "closed":
      if (state.outcome === "cancelled") return `cancelled.${merged ? ` Its merge, ${merged}, stays.` : ""}`;
      if (!merged) return `left on the branch ${branchOf(id)}.`;
      return `merged as ${merged}${followUp ? `, and followed up by ${followUp}` : " and delivered"}.`;
  }
}

/** What the owner is told is at stake, in the terminal, on a page or on a ticket. */
export function stakesOf({ merged, branch, doubts, rules }: Item, stage: ApprovalStage): string {
  if (isWorkStage(stage)) return `The ${stage} is ready. ${STAGES[stage].approval?.means}`;
  const undecided =
    doubts.length > 0 &&
    `Not all of it is proved: ${counted(doubts.length, "point is", "points are")} for you to decide.`;
  if (stage === "merge")
    return undecided || "The work passed its gates, but it changes sensitive paths. Read its diff.";
  if (merged) return "The work is merged. Is it what you asked for? Rejecting it opens a follow-up.";
  const then =
    rules.land === "branch"
      ? "Once you approve it, it is left on a branch for you to merge."
      : `Nothing lands on ${branch} or is deployed before you approve it.`;
  return `${undecided || "The work passed its gates."} ${then}`;
}

/** For an item that needs a person. Of the `exhibits`, it quotes those that no link leads to. */
export function questionText(
  item: Item,
  links: TicketLinks,
  owners: readonly string[],
  exhibits: readonly Exhibit[],
): string {
  const { id, state } = item;
  const to = owners
    .filter((owner) => /^@?[\w.-]+$/.test(owner))
    .map((owner) => owner.replace(/^@?/, "@"))
    .join(" ");
  if (state.is === "escalated")
    return paragraphs(
      `${to} **This needs a person.**`.trim(),
      escalationText(state.escalation),
      linksTo(links, []),
      `Comment \`:retry:\` on a line of its own to try again${otherWay(item)}. Close this to cancel. The logs: \`routelock item show ${id} --logs\``,
    );
  if (state.is === "asking")
    return paragraphs(
      `${to} **The ${STAGES[state.stage].role} has stopped to ask you.**`.trim(),
      quoted(state.question),
      "Comment `:tell: your answer`, or close this to cancel.",
    );
  if (state.is === "offered")
    return paragraphs(
      `${to} **The work has passed its gates, and is yours to merge.**`.trim(),
      linksTo(links, []),
    );
  if (state.is !== "waiting") return "";
  const reads = documentsToRead(item, state.stage, [...links.documents.keys()]);
  const unlinked = exhibits.filter(({ title, kind }) =>
    kind === "diff" ? !links.pull : !links.documents.has(title),
  );
  return paragraphs(
    `${to} **${stakesOf(item, state.stage)}**`.trim(),
    linksTo(links, reads) || `To read it: \`routelock approve ${id} ${state.stage}\``,
    unlinked.length > 0 && quoted(renderExhibits(unlinked)),
    `Comment \`:approved:\` on a line of its own, or \`:rejected: your reason\`. Content: \`${state.sha256.slice(0, 12)}\``,
  );
}

function otherWay(item: Item): string {
  if (!canReject(item)) return "";
  return item.merged ? ", or `:rejected: your reason` to open a follow-up" : ", or `:rejected: your advice`";
}

function escalationText({ says, findings }: Escalation): string {
  return quoted([says, renderFindings(findings)].filter(Boolean).join("\n\n"));
}

export const ITEM_TRAILER = "Routelock-Item";
const SUBJECT_LENGTH = 72;

/** Of the one commit that a route without documents lands. It says what was asked, as nothing else there does. */
export function landingMessage({ id, text }: Item): { readonly title: string; readonly text: string } {
  const request = text.trim();
  const title = shortened(titleOf(request), SUBJECT_LENGTH);
  const rest = firstLine(request) === title ? request.slice(title.length).trim() : request;
  return { title, text: paragraphs(abridged(rest, QUOTED), `${ITEM_TRAILER}: ${id}`) };
}

/** A forge closes the issue that follows "fixes" in a title, and the item is not done yet. */
export function withoutClosingWords(text: string): string {
  return text.replace(/#(?=\d)|!(?=\d)|GH-(?=\d)|\/(?=(issues|pulls?)\/\d)/gi, "$&\u2060");
}
