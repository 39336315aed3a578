import { type Child, createContext, useContext } from "hono/jsx";
import type { Link } from "../app/dashboard/links.ts";
import { printable } from "../core/render.ts";
import type { Finding } from "../core/verdict.ts";
import type { Item } from "../pipeline/item.ts";

const TONES = { good: "✓", busy: "▸", waiting: "◆", bad: "✗", quiet: "–" } as const;
type Tone = keyof typeof TONES;

export const itemPath = (id: string) => `/items/${encodeURIComponent(id)}`;

/** A status is always a mark and a word, and never a colour alone. */
export function Badge({ tone, children }: { readonly tone: Tone; readonly children: Child }) {
  return (
    <span class={`badge ${tone}`}>
      <span aria-hidden="true">{TONES[tone]}</span> {children}
    </span>
  );
}

export function Standing({ item, isQueued }: { readonly item: Item; readonly isQueued: boolean }) {
  const { state, revertedBy, isCancelling } = item;
  if (state.is === "working" && isCancelling) return <Badge tone="quiet">cancelling</Badge>;
  if (isQueued) return <Badge tone="quiet">queued</Badge>;
  if (state.is === "working") return <Badge tone="busy">working</Badge>;
  if (state.is === "waiting") return <Badge tone="waiting">waits for approval</Badge>;
  if (state.is === "asking") return <Badge tone="waiting">waits for an answer</Badge>;
  if (state.is === "offered") return <Badge tone="waiting">yours to merge</Badge>;
  if (revertedBy) return <Badge tone="quiet">reverted</Badge>;
  if (state.is === "closed")
    return <Badge tone={state.outcome === "delivered" ? "good" : "quiet"}>{state.outcome}</Badge>;
  return state.escalation.until ? <Badge tone="quiet">paused</Badge> : <Badge tone="bad">escalated</Badge>;
}

const NAMED_AHEAD = 2;

/** For after the word "queued". */
export function Behind({ ids }: { readonly ids: readonly string[] }) {
  const more = ids.length - NAMED_AHEAD;
  return (
    <>
      {ids.slice(0, NAMED_AHEAD).map((id, index) => (
        <>
          {index === 0 ? " behind " : more > 0 ? ", " : " and "}
          <a href={itemPath(id)}>{id}</a>
        </>
      ))}
      {more > 0 && ` and ${more} more`}
    </>
  );
}

export function Age({ since }: { readonly since: string }) {
  const minutes = Math.floor((Date.now() - Date.parse(since)) / 60_000);
  const hours = Math.floor(minutes / 60);
  const age = hours >= 48 ? `${Math.floor(hours / 24)} days` : hours > 0 ? `${hours} h` : `${minutes} min`;
  return (
    <time datetime={since} title={since}>
      {minutes < 1 ? "just now" : `${age} ago`}
    </time>
  );
}

/** For the end of a line whose parts are set off by dots. */
export function Links({ links }: { readonly links: readonly Link[] }) {
  return (
    <>
      {links.map(({ name, url }) => (
        <>
          {" · "}
          <a href={url}>{name}</a>
        </>
      ))}
    </>
  );
}

export function Code({ text, label }: { readonly text: string; readonly label?: string }) {
  return (
    <pre>
      {label && <span class="label">{label}</span>}
      {printable(text).trimEnd()}
    </pre>
  );
}

const STATUS_TONES = {
  pass: "good",
  skip: "quiet",
  warn: "waiting",
  block: "bad",
  unknown: "waiting",
} as const;

export function Findings({ findings }: { readonly findings: readonly Finding[] }) {
  if (findings.length === 0) return null;
  return (
    <ul class="findings">
      {findings.map((finding) => (
        <li>
          <Badge tone={STATUS_TONES[finding.status]}>{finding.status}</Badge>
          <div>
            {finding.subject && (
              <>
                <code>{printable(finding.subject)}</code>{" "}
              </>
            )}
            {printable(finding.says)}
            {finding.detail && <Code text={finding.detail} />}
            {"fix" in finding && <p class="quiet">→ {printable(finding.fix)}</p>}
          </div>
        </li>
      ))}
    </ul>
  );
}

export function Empty({ says, children }: { readonly says: string; readonly children: Child }) {
  return (
    <div class="empty">
      <p>
        <strong>{says}</strong>
      </p>
      <p class="quiet">{children}</p>
    </div>
  );
}

export function Pager(props: {
  readonly label: string;
  readonly page: number;
  readonly pages: number;
  pathOf(page: number): string;
}) {
  const { label, page, pages, pathOf } = props;
  if (pages <= 1 || page > pages) return null;
  return (
    <nav class="tabs" aria-label={label}>
      {page > 2 && <a href={pathOf(1)}>First</a>}
      {page > 1 && <a href={pathOf(page - 1)}>Previous</a>}
      <span>
        Page {page} of {pages}
      </span>
      {page < pages && <a href={pathOf(page + 1)}>Next</a>}
    </nav>
  );
}

/** What every form on a page sends along. The stamp is new for each page, and is how `answerRepeats` knows a double click. */
export const Forms = createContext({ formKey: "", stamp: "" });

/** `formKey` proves that the post comes from one of our pages. By default it is the page's. The script fills in an empty one. */
export function Form(props: {
  readonly action: string;
  readonly formKey?: string;
  readonly class?: string;
  readonly children: Child;
}) {
  const { formKey, stamp } = useContext(Forms);
  return (
    <form method="post" action={props.action} class={props.class}>
      <input type="hidden" name="key" value={props.formKey ?? formKey} />
      <input type="hidden" name="stamp" value={stamp} />
      {props.children}
    </form>
  );
}
