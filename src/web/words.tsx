import { sha256 } from "../core/sha256.ts";

/** Names a question, so that an answer that was typed for it is never taken for that of the next. */
export const markOfQuestion = (question: string | undefined): string =>
  question === undefined ? "none" : sha256(question).slice(0, 12);

interface Props {
  /** Unique on the page. */
  readonly id: string;
  readonly label: string;
  /** The one that the words answer, if any. */
  readonly question: string | undefined;
  readonly typed?: string;
}

/** The fields of a form in which the owner says something. */
export function Words({ id, label, question, typed }: Props) {
  const mark = markOfQuestion(question);
  return (
    <>
      <input type="hidden" name="answers" value={mark} />
      <label for={`${id}-${mark}`}>{label}</label>
      <textarea id={`${id}-${mark}`} name="words" rows={3} required>
        {typed}
      </textarea>
    </>
  );
}
