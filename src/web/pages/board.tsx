import { titleOf } from "../../artifacts/request.ts";
import { PRIORITIES, type Priority } from "../../core/priority.ts";
import { counted, dollars, printable } from "../../core/render.ts";
import type { Item } from "../../pipeline/item.ts";
import { describeRoute, type Route } from "../../pipeline/routes.ts";
import { RELEASE, WORK_STAGES } from "../../pipeline/stages/stages.ts";
import type { Browsed } from "../../store/store.ts";
import { Age, Empty, Form, itemPath, Standing } from "../parts.tsx";

export const PAGE_SIZE = 60;

interface BoardView extends Browsed {
  readonly list: "open" | "closed";
  readonly page: number;
}

export function BoardPage({ list, page, total, rows }: BoardView) {
  const items = rows.map(({ item }) => item);
  const stages = [
    ...WORK_STAGES.filter((stage) => items.some(({ route }) => route.stages.includes(stage))),
    RELEASE,
  ];
  const pages = Math.ceil(total / PAGE_SIZE);
  const path = (to: string, number = 1) => `/board?list=${to}&page=${number}`;
  return (
    <>
      <nav class="tabs" aria-label="Items">
        {["open", "closed"].map((each) => (
          <a href={path(each)} aria-current={each === list ? "page" : undefined}>
            {each === "open" ? "Open" : "Closed"}
            {each === list && ` (${total})`}
          </a>
        ))}
      </nav>
      {items.length === 0 && (
        <Empty says={`No ${list} work items${total > 0 ? " on this page" : ""}.`}>
          An item appears here as soon as it is requested.
        </Empty>
      )}
      {items.length > 0 && list === "closed" && <ul class="cards">{items.map(card)}</ul>}
      {items.length > 0 && list === "open" && (
        <div class="stages">
          {stages.map((stage) =>
            column(
              stage,
              items.filter((item) => item.stage === stage),
            ),
          )}
        </div>
      )}
      {pages > 1 && (
        <nav class="tabs" aria-label="More items">
          {page > 1 && <a href={path(list, page - 1)}>Previous</a>}
          <span>
            Page {page} of {pages}
          </span>
          {page < pages && <a href={path(list, page + 1)}>Next</a>}
        </nav>
      )}
    </>
  );
}

function column(stage: string, items: readonly Item[]) {
  const rank = ({ priority }: Item) => PRIORITIES.indexOf(priority);
  return (
    <section class={items.length === 0 ? "vacant" : undefined}>
      <h2>
        {stage} <span class="quiet">{items.length}</span>
      </h2>
      <ul class="cards">{items.toSorted((a, b) => rank(a) - rank(b)).map(card)}</ul>
    </section>
  );
}

function card(item: Item) {
  const { id, priority, createdAt, attempts, returns, costUsd } = item;
  const isClosed = item.state.is === "closed";
  return (
    <li>
      <a href={itemPath(id)}>{printable(titleOf(item.text)).slice(0, 200)}</a>
      <p>
        <Standing item={item} />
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

/** Without a `formKey`, this repository has no pipeline. */
export function NewRequest({
  formKey,
  text,
  priority = "medium",
  route,
  routes,
}: {
  readonly formKey: string | undefined;
  readonly text: string;
  readonly priority: Priority | undefined;
  readonly route: string;
  readonly routes: readonly Route[];
}) {
  return (
    <section class="panel narrow">
      <h2>New request</h2>
      {formKey ? (
        <Form action="/items" formKey={formKey}>
          <label for="text">What do you want? The first line is the title.</label>
          <textarea id="text" name="text" rows={3} required>
            {text}
          </textarea>
          <div class="row">
            <label for="route">Route</label>
            <select id="route" name="route">
              {routes.map((each) => (
                <option selected={each.name === route} title={describeRoute(each)}>
                  {each.name}
                </option>
              ))}
            </select>
            <label for="priority">Priority</label>
            <select id="priority" name="priority">
              {PRIORITIES.map((each) => (
                <option selected={each === priority}>{each}</option>
              ))}
            </select>
            <button type="submit" class="primary">
              Start
            </button>
          </div>
        </Form>
      ) : (
        <p>
          This repository uses only the approval gates. To run the pipeline too, set{" "}
          <code>pipeline.checks</code> in <code>routelock.json</code> and start the server again.
        </p>
      )}
    </section>
  );
}
