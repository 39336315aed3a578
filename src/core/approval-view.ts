import type { Question } from "./approval.ts";
import type { Evidence } from "./evidence.ts";
import { type Paint, printable, unpainted } from "./render.ts";

export interface Exhibit {
  readonly title: string;
  readonly kind: "document" | "diff" | "text";
  readonly text: string;
  /** What a page shows in place of the text. The pictures are kept with that item. */
  readonly shows?: { readonly item: string; readonly evidence: Evidence };
}

/** What the owner reads before answering a question. */
export interface ApprovalView {
  readonly question: Question;
  readonly code: string;
  readonly exhibits: readonly Exhibit[];
  /** What follows from the answer. */
  readonly stakes?: string;
  /** Where the documents are, for reading in an editor. */
  readonly link: string;
}

export function renderExhibits(exhibits: readonly Exhibit[], paint: Paint = unpainted): string {
  return exhibits.map((exhibit) => renderExhibit(exhibit, paint)).join("\n\n");
}

function renderExhibit({ title, kind, text }: Exhibit, paint: Paint): string {
  const coloured = (line: string) => {
    const colour = kind === "diff" && ({ "+": "green", "-": "red" } as const)[line[0] as "+" | "-"];
    return colour ? paint(colour, line) : line;
  };
  // The margin keeps a document from passing its own text off as ours.
  const lines = printable(text)
    .trimEnd()
    .split("\n")
    .map((line) => `${paint("dim", "│")} ${coloured(line)}`);
  return [`${paint("dim", "┌")} ${paint("bold", printable(title))}`, ...lines].join("\n");
}

export function isConfirmedBy({ code }: ApprovalView, typed: string): boolean {
  return typed.trim().toLowerCase() === code;
}
