import { ANALYSIS_FILES } from "../../artifacts/analysis.ts";
import { FILES } from "../../artifacts/artifact.ts";
import { dollars, renderFindings } from "../../core/render.ts";
import { abridged } from "../../core/text.ts";
import { fenced } from "../../markdown/quote.ts";
import type { Answers } from "../answers.ts";
import type { ApprovalStage } from "../approval-stages.ts";
import type { Escalation, Item } from "../item.ts";
import { canReject } from "../machine/owner.ts";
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

export function statusText(item: Item, links: TicketLinks, ignored: Answers["ignored"]): string {
  return paragraphs(
    `**Routelock:** ${headline(item)}`,
    ...ignored.slice(-5).map(({ comment, why }) => `[This answer](${comment.link}) does not count: ${why}.`),
    linksTo(links),
    item.costUsd > 0 && `Cost so far: ${dollars(item.costUsd)}`,
  );
}

function headline({ state, merged, followUp }: Item): string {
  switch (state.is) {
    case "working":
      return `at work (${describeTask(state.task)}).`;
    case "waiting":
      return `waiting for an owner to approve the ${state.stage}.`;
    case "escalated": {
      const { until, cause } = state.escalation;
      return until ? `paused by a usage limit until ${until}.` : `stopped, and needs a person (${cause}).`;
    }
    case "closed":
      if (state.outcome === "cancelled") return `cancelled.${merged ? ` Its merge, ${merged}, stays.` : ""}`;
      return `merged as ${merged}${followUp ? `, and followed up by ${followUp}` : " and delivered"}.`;
  }
}

const ASKS: Record<ApprovalStage, { readonly says: string; readonly reads: readonly string[] }> = {
  analysis: {
    says: "The analysis is ready. No code is written before you approve it.",
    reads: ANALYSIS_FILES,
  },
  merge: {
    says: "The work passed its gates, but it changes sensitive paths. Read its diff.",
    reads: [FILES.review, FILES.report],
  },
  delivery: { says: "The work is merged. Is it what you asked for?", reads: [FILES.review, FILES.report] },
};

/** For an item that needs a person. */
export function questionText(item: Item, links: TicketLinks, owners: readonly string[]): string {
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
  if (state.is !== "waiting") return "";
  const { says, reads } = ASKS[state.stage];
  return paragraphs(
    `${to} **${says}**`.trim(),
    linksTo(links, reads) || `To read it: \`routelock approve ${id} ${state.stage}\``,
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

/** A forge closes the issue that follows "fixes" in a title, and QG-7 has yet to come. */
export function withoutClosingWords(text: string): string {
  return text.replace(/#(?=\d)|!(?=\d)|GH-(?=\d)|\/(?=(issues|pulls?)\/\d)/gi, "$&\u2060");
}
