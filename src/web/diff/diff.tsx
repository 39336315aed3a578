import {
  changesEndings,
  countOf,
  type DiffLine,
  type FileDiff,
  fileDiffsIn,
  type Hunk,
} from "../../core/file-diffs.ts";
import { printable } from "../../core/render.ts";
import { isMadeByTool } from "../../proof/kinds.ts";
import { Code } from "../parts.tsx";
import { type Piece, piecesOf } from "./colours.ts";

/** A longer file is shown without colours. */
const MOST_COLOURED_LINES = 5000;

/** For a short diff that nobody comments on. */
export function Diff({ text }: { readonly text: string }) {
  const files = fileDiffsIn(printable(text));
  if (files.length === 0) return <Code text={text} />;
  return (
    <>
      {files.map((file) => (
        <File file={file} isFolded={isMadeByTool(file.path)} />
      ))}
    </>
  );
}

interface FileProps {
  readonly file: FileDiff;
  readonly id?: string | undefined;
  readonly isFolded?: boolean;
  readonly takesComments?: boolean | undefined;
}

export function File({ file, id, isFolded = false, takesComments = false }: FileProps) {
  const { path, hunks } = file;
  const heading = (
    <>
      <strong>{path}</strong> <Size file={file} />
    </>
  );
  if (hunks.length === 0)
    return (
      <p class="file" id={id}>
        {heading}
      </p>
    );
  const isColoured = !isFolded && hunks.flatMap(({ lines }) => lines).length <= MOST_COLOURED_LINES;
  return (
    <details class="file" id={id} open={!isFolded} data-path={takesComments ? path : undefined}>
      <summary>{heading}</summary>
      {hunks.map((hunk, index) => (
        <Lines
          hunk={hunk}
          pieces={isColoured ? piecesOf(path, hunk.lines) : new Map()}
          takesComments={takesComments}
          isFirst={index === 0}
        />
      ))}
    </details>
  );
}

export function Size({ file }: { readonly file: FileDiff }) {
  const [added, removed] = [countOf(file, "added"), countOf(file, "removed")];
  const notes = [
    { added: "new", removed: "deleted", changed: "" }[file.is],
    file.isBinary && "binary",
    file.mode,
    changesEndings(file) && "line endings change",
    file.oldPath && `renamed from ${file.oldPath}`,
  ];
  return (
    <span class="size">
      <span class="quiet">{notes.filter(Boolean).join(", ")}</span>{" "}
      {added > 0 && <span class="more">+{added}</span>} {removed > 0 && <span class="less">−{removed}</span>}
    </span>
  );
}

interface LinesProps {
  readonly hunk: Hunk;
  readonly pieces: ReadonlyMap<DiffLine, readonly Piece[]>;
  readonly takesComments: boolean;
  readonly isFirst: boolean;
}

const SIGNS = { added: "+", removed: "-", kept: " " };

function Lines({ hunk, pieces, takesComments, isFirst }: LinesProps) {
  function row(line: DiffLine, index: number) {
    const { is, text, before, after } = line;
    // The tab key stops once in each file, and the arrow keys go on from there.
    const number = takesComments ? (
      <button
        type="button"
        tabindex={isFirst && index === 0 ? 0 : -1}
        aria-label={`Comment on ${is === "removed" ? "removed " : ""}line ${after ?? before}`}
      >
        {after ?? before}
      </button>
    ) : (
      <span>{after ?? before}</span>
    );
    return (
      <div class={`line ${is}`}>
        {number}
        <code>
          <i>{SIGNS[is]}</i>
          {pieces.get(line)?.map(piece) ?? text}
        </code>
      </div>
    );
  }
  return (
    <>
      <p class="hunk">{hunk.heading}</p>
      {hunk.lines.map(row)}
    </>
  );
}

function piece({ text, scope, isChanged }: Piece) {
  const coloured = scope ? <span class={`is-${scope}`}>{text}</span> : text;
  return isChanged ? <mark>{coloured}</mark> : coloured;
}
