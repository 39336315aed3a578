import type { LogEntry } from "../../app/guard/log.ts";
import { type LogFilter, matching } from "../../app/guard/log-search.ts";
import { counted, printable } from "../../core/render.ts";
import { Age, Badge, Code, Empty } from "../parts.tsx";

const PAGE_SIZE = 50;
const ANSWERS = new Map([
  ["deny", "denied"],
  ["ask", "asked"],
  ["allow", "let through"],
]);

interface LogView {
  /** The checkout that the server runs in. */
  readonly root: string;
  /** All of them, oldest first. */
  readonly entries: readonly LogEntry[];
  readonly filter: LogFilter;
  /** One past the end shows the last. */
  readonly page: number;
}

export function GuardLog({ root, entries, filter, page: wanted }: LogView) {
  if (entries.length === 0)
    return (
      <Empty says="Nothing has been denied.">
        The tool calls that the gates deny in this repository's worktrees, or cannot understand, appear here.
      </Empty>
    );
  const found = matching(entries, filter).reverse();
  const pages = Math.ceil(found.length / PAGE_SIZE);
  const page = Math.min(wanted, pages);
  const path = (number: number) => `/log?${new URLSearchParams({ ...filter, page: String(number) })}`;
  return (
    <>
      <Search filter={filter} agents={entries.map(({ host }) => host)} />
      {found.length === 0 ? (
        <Empty says="No call matches.">
          <a href="/log">Show all</a>
        </Empty>
      ) : (
        <>
          <p class="quiet">
            {found.length < entries.length && `${found.length} of `}
            {counted(entries.length, "call")}, newest first{page > 1 && `, page ${page}`}
          </p>
          <ol class="plain">
            {found.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).map((entry) => call(entry, root))}
          </ol>
        </>
      )}
      {pages > 1 && (
        <nav class="tabs" aria-label="More calls">
          {page > 1 && <a href={path(page - 1)}>Newer</a>}
          <span>
            Page {page} of {pages}
          </span>
          {page < pages && <a href={path(page + 1)}>Older</a>}
        </nav>
      )}
    </>
  );
}

function Search({ filter, agents }: { readonly filter: LogFilter; readonly agents: readonly string[] }) {
  const choice = (name: "answer" | "agent", label: string, options: readonly [string, string][]) => (
    <div>
      <label for={name}>{label}</label>
      <select id={name} name={name}>
        <option value="">any</option>
        {options.map(([value, text]) => (
          <option value={value} selected={value === filter[name]}>
            {printable(text)}
          </option>
        ))}
      </select>
    </div>
  );
  const names = [...new Set([...agents, filter.agent])].filter(Boolean).sort();
  return (
    <search>
      <form class="log-search" action="/log">
        <div class="words">
          <label for="words">Words</label>
          <input id="words" name="words" type="search" value={filter.words} />
        </div>
        {choice("answer", "Answer", [...ANSWERS])}
        {choice(
          "agent",
          "Agent",
          names.map((name) => [name, name]),
        )}
        <button type="submit">Search</button>
      </form>
    </search>
  );
}

function call({ at, root, host, tool, input, answer, why }: LogEntry, here: string) {
  const place = root.startsWith(`${here}/`) ? root.slice(here.length + 1) : root;
  return (
    <li class="panel">
      <p>
        <Badge tone={answer === "deny" ? "bad" : "waiting"}>{ANSWERS.get(answer) ?? printable(answer)}</Badge>{" "}
        {printable(`${host} ${tool}`)}{" "}
        <span class="quiet">
          {root !== here && `in ${printable(place)} · `}
          <Age since={at} />
        </span>
      </p>
      {input && <Code text={input} />}
      <p>{printable(why)}</p>
    </li>
  );
}
