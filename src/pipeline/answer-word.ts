// How an owner's comment spells an answer.
import type { Paragraph } from "mdast";
import { known, present } from "../core/fact.ts";
import { withPlainLines } from "../core/text.ts";
import { readMarkdown } from "../markdown/document.ts";

export type Word =
  | { readonly is: "approved" | "retry" }
  | { readonly is: "rejected"; readonly reason: string }
  | { readonly is: "tell"; readonly text: string };

/** Above GitHub's own limit for a comment. Every poll reads the comments again. */
const MAX_COMMENT_LENGTH = 100_000;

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

/** What is probably meant as an answer: one of the words or its verb, outside a quote. */
const ATTEMPT = /^(?! *>).*:(?:approved?|reject(?:ed)?|retry|tell):|^[ \t]*[:/]?approved?[.!:]?[ \t]*$/im;

/** For a comment that holds no word: why not, if it seems meant to. */
export function slipIn(text: string): string | undefined {
  if (!ATTEMPT.test(text)) return undefined;
  return text.length > MAX_COMMENT_LENGTH
    ? `it is longer than the limit of ${MAX_COMMENT_LENGTH} characters`
    : "the word must stand on a line of its own, spelt as in the question and with no formatting; write a new one";
}
