import type { FileGroup } from "../../app/dashboard/patch.ts";
import { countOf } from "../../core/file-diffs.ts";
import { counted } from "../../core/render.ts";
import { File, Size } from "./diff.tsx";

interface Props {
  readonly groups: readonly FileGroup[];
  readonly takesComments?: boolean;
}

/** In changed lines. */
const LARGE = 1000;

/** An item's code: the list of its files, and then each of them. */
export function Patch({ groups, takesComments }: Props) {
  const all = groups.flatMap(({ files }) => files);
  const ids = new Map(all.map((file, index) => [file, `file-${index + 1}`]));
  const [added = 0, removed = 0] = (["added", "removed"] as const).map((kind) =>
    all.reduce((sum, file) => sum + countOf(file, kind), 0),
  );
  return (
    <section class={added + removed > LARGE ? "panel patch large" : "panel patch"} id="code">
      <h2>
        The code{" "}
        <span class="size">
          <span class="quiet">{counted(all.length, "file")}</span> <span class="more">+{added}</span>{" "}
          <span class="less">−{removed}</span>
        </span>
      </h2>
      <div class="files">
        {groups.map(({ title, files }) => (
          <div>
            <p class="quiet">{title}</p>
            <ul class="plain">
              {files.map((file) => (
                <li>
                  <a href={`#${ids.get(file)}`}>{file.path}</a> <Size file={file} />
                </li>
              ))}
            </ul>
          </div>
        ))}
      </div>
      <p class="quiet">
        <button type="button" data-fold="all">
          Fold all
        </button>{" "}
        <button type="button" data-fold="none">
          Unfold all
        </button>{" "}
        {takesComments && "Press a line's number to comment on it."}
      </p>
      {groups.map(({ title, files, isFolded }) => (
        <>
          <h3>{title}</h3>
          {files.map((file) => (
            <File file={file} id={ids.get(file)} isFolded={isFolded} takesComments={takesComments} />
          ))}
        </>
      ))}
    </section>
  );
}
