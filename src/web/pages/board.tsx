import { shortTitleOf } from "../../artifacts/request.ts";
import { counted, dollars, printable } from "../../core/render.ts";
import type { Item } from "../../pipeline/item.ts";
import { RELEASE, type Stage, WORK_STAGES } from "../../pipeline/stages/stages.ts";
import { type OpenTask, queuedBehind } from "../../pipeline/views/queue.ts";
import type { Browsed } from "../../store/store.ts";
import { type BoardQuery, boardPath, isFiltered, onList } from "../board-query.ts";
import { Age, Behind, Empty, itemPath, Pager, Standing } from "../parts.tsx";

export const PAGE_SIZE = 60;

const LISTS = [
  ["open", "Open"],
  ["closed", "Closed"],
] as const;

interface BoardView extends Browsed {
  readonly query: BoardQuery;
  readonly tasks: readonly OpenTask[];
  /** How many on the other list match a search. */
  readonly elsewhere: number | undefined;
}

export function BoardPage(view: BoardView) {
  const { query, total, rows, elsewhere } = view;
  const { list, page } = query;
  return (
    <>
      <nav class="tabs" aria-label="Items">
        {LISTS.map(([each, name]) =>
          each === list ? (
            <a href={boardPath(query, {})} aria-current="page">
              {name} ({total})
            </a>
          ) : (
            <a href={boardPath(query, onList(each))}>
              {name}
              {elsewhere !== undefined && ` (${elsewhere})`}
            </a>
          ),
        )}
      </nav>
      {rows.length === 0 && <Nothing {...view} />}
      {rows.length > 0 && list === "open" && <Stages {...view} />}
      {rows.length > 0 && list === "closed" && <Cards items={rows.map(({ item }) => item)} tasks={[]} />}
      <Pager
        label="More items"
        page={page}
        pages={Math.ceil(total / PAGE_SIZE)}
        pathOf={(number) => boardPath(query, { page: number })}
      />
    </>
  );
}

function Nothing({ query, total }: BoardView) {
  const none = `No ${query.list} work items`;
  if (total > 0)
    return (
      <Empty says={`${none} on this page.`}>
        Go to the <a href={boardPath(query, {})}>first page</a>.
      </Empty>
    );
  return isFiltered(query) ? (
    <Empty says={`${none} match.`}>Try fewer words, or take a filter away.</Empty>
  ) : (
    <Empty says={`${none}.`}>An item appears here as soon as it is requested.</Empty>
  );
}

function Stages({ query, rows, stages, tasks }: BoardView) {
  const items = rows.map(({ item }) => item);
  const isOnARoute = (stage: Stage) =>
    stage === RELEASE || items.some(({ route }) => route.stages.some((each) => each === stage));
  // The other stages of a filtered board are not empty, so they are not shown so.
  const shown = ([...WORK_STAGES, RELEASE] as const).filter(
    (stage) => stages[stage] || (!query.stage && isOnARoute(stage)),
  );
  return (
    <div class="stages">
      {shown.map((stage) => {
        const [count, here] = [stages[stage] ?? 0, items.filter((item) => item.stage === stage)];
        const path = boardPath(query, { stage });
        return (
          <section class={count === 0 ? "vacant" : undefined}>
            <h2>
              {count > 0 ? <a href={path}>{stage}</a> : stage} <span class="quiet">{count}</span>
            </h2>
            <Cards items={here} tasks={tasks} />
            {count > here.length && <p class="quiet">{count - here.length} on other pages</p>}
          </section>
        );
      })}
    </div>
  );
}

function Cards({ items, tasks }: { readonly items: readonly Item[]; readonly tasks: readonly OpenTask[] }) {
  return <ul class="cards">{items.map((item) => card(item, queuedBehind(item, tasks)))}</ul>;
}

function card(item: Item, behind: readonly string[] | undefined) {
  const { id, priority, createdAt, attempts, returns, costUsd } = item;
  const isClosed = item.state.is === "closed";
  return (
    <li>
      <a href={itemPath(id)}>{printable(shortTitleOf(item.text))}</a>
      <p>
        <Standing item={item} isQueued={behind !== undefined} />
        {behind && (
          <span class="quiet">
            <Behind ids={behind} />
          </span>
        )}
      </p>
      <p class="quiet">
        {id} · {item.route.name} · {priority} · <Age since={createdAt} />
      </p>
      <p class="quiet">
        {[
          !isClosed && `attempt ${Math.min(attempts + 1, item.rules.maxAttempts)}`,
          returns > 0 && counted(returns, "return"),
          dollars(costUsd),
        ]
          .filter(Boolean)
          .join(" · ")}
      </p>
    </li>
  );
}
