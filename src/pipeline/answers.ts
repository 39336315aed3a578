import type { Paragraph } from "mdast";
import { known, present } from "../core/fact.ts";
import { withPlainLines } from "../core/text.ts";
import type { Comment } from "../core/tracker.ts";
import { readMarkdown } from "../markdown/document.ts";
import type { Item } from "./item.ts";
import { canReject, canTell } from "./machine/owner.ts";

export type Word =
  | { readonly is: "approved" | "retry" }
  | { readonly is: "rejected"; readonly reason: string }
  | { readonly is: "tell"; readonly text: string };

export interface Answers {
  readonly answer?: { readonly word: Word; readonly comment: Comment; readonly by: string };
  /** Why each earlier comment that holds such a word, or tries to, does not count. */
  readonly ignored: readonly { readonly comment: Comment; readonly why: string }[];
}

/** Our question about the item as it is now. `id` is its comment's; without one it has yet to be asked, under `mark`. */
export interface Asking {
  readonly mark: string;
  readonly id: string | undefined;
}

// Whoever goes on deleting the question gets no endless stream of them.
const MOST_ASKINGS = 5;

/**
 * Each state of an item has its own question, so an answer to an earlier one can never count. One that was deleted
 * or edited is asked again.
 */
export function askingOf(
  { serial }: Item,
  marks: Readonly<Record<string, string>>,
  comments: readonly Comment[],
): Asking | undefined {
  const stands = (id: string | undefined) =>
    comments.some((comment) => comment.id === id && !comment.isEdited);
  return Array.from({ length: MOST_ASKINGS }, (_, index) => `asked-${serial}-${index + 1}`)
    .map((mark) => ({ mark, id: marks[mark] }))
    .find(({ id }) => id === undefined || stands(id));
}

/**
 * The first comment that counts, and has not been acted on. `:tell:` counts at any time, and the other words only after
 * our question, of which `asked` is the comment's id.
 */
export function readAnswers(
  item: Item,
  comments: readonly Comment[],
  asked: string | undefined,
  owners: readonly string[],
): Answers {
  const question = comments.findIndex(({ id }) => id === asked);
  const names = new Set(owners.map((owner) => owner.replace(/^@/, "").toLowerCase()));
  const ignored: Answers["ignored"][number][] = [];
  const inTurn = comments.filter(({ id, text }, index) =>
    wordIn(text)?.is === "tell"
      ? !item.told.some((words) => words.id === id)
      : question >= 0 && index > question,
  );
  for (const comment of inTurn) {
    const word = wordIn(comment.text);
    const isOwner = comment.actor.some((name) => names.has(name.toLowerCase()));
    if (word) {
      const why = isOwner ? faultOf(item, word, comment) : "its author is not among pipeline.owners";
      if (!why) return { answer: { word, comment, by: comment.actor[0] ?? "" }, ignored };
      ignored.push({ comment, why });
    } else if (isOwner && ATTEMPT.test(comment.text)) ignored.push({ comment, why: slipIn(comment.text) });
  }
  return { ignored };
}

/** Above GitHub's own limit for a comment. Every poll reads the comments again. */
const MAX_COMMENT_LENGTH = 100_000;

/** What is probably meant as an answer: one of the words or its verb, outside a quote. */
const ATTEMPT = /^(?! *>).*:(?:approved?|reject(?:ed)?|retry|tell):|^[ \t]*[:/]?approved?[.!:]?[ \t]*$/im;

function slipIn(text: string): string {
  return text.length > MAX_COMMENT_LENGTH
    ? `it is longer than the limit of ${MAX_COMMENT_LENGTH} characters`
    : "the word must stand on a line of its own, spelt as in the question and with no formatting; write a new one";
}

/** An answer that the item would not take must be faulted here, or it would hide every later one. */
function faultOf(item: Item, word: Word, { isEdited }: Comment): string | undefined {
  // On Gitea anyone who may write can edit an owner's comment, and it stays the owner's.
  if (isEdited) return "it was edited; write a new one";
  const unless = (holds: boolean, why: string) => (holds ? undefined : why);
  switch (word.is) {
    case "tell":
      return (
        unless(canTell(item), "the work is landing or has landed") ??
        unless(word.text !== "", "it says nothing")
      );
    case "rejected":
      return (
        unless(canReject(item), "there is nothing to reject") ??
        unless(word.reason !== "", "a rejection needs a reason")
      );
    case "approved":
      return unless(item.state.is === "waiting", "there is nothing to approve");
    case "retry":
      return unless(item.state.is === "escalated", "there is nothing to retry");
  }
}

const COMMAND = /^[ \t\u00a0]*:(?:(approved|retry):[ \t\u00a0]*$|rejected:|tell:)/gim;

/** On a line of its own, and not in a quote, a list, code or HTML. One with a text outweighs the rest. */
export function wordIn(comment: string): Word | undefined {
  if (comment.length > MAX_COMMENT_LENGTH) return undefined;
  const text = withPlainLines(comment);
  const candidates = [...text.matchAll(COMMAND)];
  const blocks = (candidates.length > 0 && known(readMarkdown(present(text)))?.tree.children) || [];
  // HTML can hold paragraphs of its own, as a mail's quote does.
  const html = blocks.findIndex(({ type }) => type === "html");
  const paragraphs = blocks
    .slice(0, html < 0 ? undefined : html)
    .filter((block) => block.type === "paragraph");
  const said = candidates.filter(({ 0: line, index }) =>
    paragraphs.some((each) => isPlainText(each, index + line.indexOf(":"))),
  );

  const opening = said.find(([, other]) => !other);
  if (opening) {
    const rest = text.slice(opening.index + opening[0].length).trim();
    return /tell/i.test(opening[0]) ? { is: "tell", text: rest } : { is: "rejected", reason: rest };
  }
  const word = said[0]?.[1]?.toLowerCase();
  return word === "approved" || word === "retry" ? { is: word } : undefined;
}

function isPlainText({ children }: Paragraph, offset: number): boolean {
  const reached = children.filter(({ position }) => (position?.start.offset ?? 0) <= offset);
  const last = reached.at(-1);
  return (
    last?.type === "text" &&
    offset < (last.position?.end.offset ?? 0) &&
    !reached.some(({ type }) => type === "html")
  );
}
