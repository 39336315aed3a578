import type { Comment } from "../core/tracker.ts";
import { slipIn, type Word, wordIn } from "./answer-word.ts";
import type { Item } from "./item.ts";
import { canReject, canTell } from "./machine/owner.ts";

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
    } else if (isOwner) {
      const why = slipIn(comment.text);
      if (why) ignored.push({ comment, why });
    }
  }
  return { ignored };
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
