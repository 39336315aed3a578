import { PRIORITIES } from "../../core/priority.ts";
import { printable } from "../../core/render.ts";
import type { Route } from "../../pipeline/routes.ts";
import type { Status } from "../../pipeline/views/status.ts";
import { type BoardQuery, boardPath, isFiltered, parametersOf, SEARCH_LENGTH } from "../board-query.ts";

const STATUSES: Record<BoardQuery["list"], readonly Status[]> = {
  open: ["working", "waiting", "escalated"],
  closed: ["delivered", "rejected", "cancelled"],
};

/** They stand outside the live part, so that no update takes away what is being typed. */
export function BoardFilters({
  query,
  routes,
}: {
  readonly query: BoardQuery;
  readonly routes: readonly Route[];
}) {
  const { list, search } = query;
  return (
    <search class="filters">
      <form action="/board">
        {parametersOf({ ...query, search: undefined, page: 1 }).map(([name, value]) => (
          <input type="hidden" name={name} value={value} />
        ))}
        <input
          type="search"
          name="search"
          value={search}
          maxlength={SEARCH_LENGTH}
          aria-label="Search by id or text"
          placeholder="Id or text"
        />
        <button type="submit">Search</button>
        {isFiltered(query) && <a href={boardPath({ list, page: 1 }, {})}>Show all</a>}
        <a href="#new-request">New request</a>
      </form>
      <dl>
        <Choices query={query} name="status" values={STATUSES[list]} />
        <Choices query={query} name="priority" values={PRIORITIES} />
        <Choices query={query} name="route" values={routes.map(({ name }) => name)} />
        {/* A stage is chosen by the heading of its column. */}
        {query.stage && <Choices query={query} name="stage" values={[]} />}
      </dl>
    </search>
  );
}

interface ChoicesProps {
  readonly query: BoardQuery;
  readonly name: "status" | "priority" | "route" | "stage";
  readonly values: readonly string[];
}

/** The chosen value is always among them, and choosing it again takes the filter away. */
function Choices({ query, name, values }: ChoicesProps) {
  const chosen = query[name];
  return (
    <div>
      <dt>{name}</dt>
      {[...new Set([...values, ...(chosen ? [chosen] : [])])].map((value) => (
        <dd>
          {value === chosen ? (
            <a href={boardPath(query, { [name]: undefined })} aria-current="true">
              {printable(value)} <span aria-hidden="true">×</span>
            </a>
          ) : (
            <a href={boardPath(query, { [name]: value })}>{value}</a>
          )}
        </dd>
      ))}
    </div>
  );
}
