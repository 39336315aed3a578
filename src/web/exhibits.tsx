import type { Exhibit } from "../core/approval-view.ts";
import { printable } from "../core/render.ts";
import { Diff } from "./diff/diff.tsx";
import { EvidenceView } from "./evidence.tsx";
import { Markdown } from "./markdown.tsx";
import { Code, itemPath } from "./parts.tsx";

export function Exhibits({ exhibits }: { readonly exhibits: readonly Exhibit[] }) {
  return (
    <>
      {exhibits.map((exhibit) => (
        <section class="panel">
          <h2>{printable(exhibit.title)}</h2>
          {bodyOf(exhibit)}
        </section>
      ))}
    </>
  );
}

function bodyOf({ title, kind, text, shows }: Exhibit) {
  if (shows)
    return (
      <EvidenceView
        evidence={shows.evidence}
        sourceOf={({ sha256 }) => `${itemPath(shows.item)}/pictures/${sha256}`}
      />
    );
  if (kind === "diff") return <Diff text={text} />;
  const isOtherFile = /\.(?!md$)\w+$/i.test(title);
  return kind === "text" || isOtherFile ? <Code text={text} /> : <Markdown text={text} />;
}
