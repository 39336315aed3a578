// The lists that people look through. They read the columns beside an item's document, and never parse one to find it.
import { PRIORITIES } from "../core/priority.ts";
import { folded } from "../core/text.ts";
import type { Item } from "../pipeline/item.ts";
import type { Stage } from "../pipeline/stages/stages.ts";
import type { OpenTask } from "../pipeline/views/queue.ts";
import { type Sql, select } from "./database.ts";
import type { Browsed, ItemFilter, ItemList, Recorded } from "./store.ts";

/** PostgreSQL's text cannot hold a NUL. */
const storable = (text: string) => text.replaceAll("\0", " ");

/** Folded here, since what the database takes for a capital letter depends on its locale. */
export const searchable = (text: string): string => storable(folded(text));

const lastEvent = (column: string) =>
  `(SELECT ${column} FROM events WHERE item = items.id ORDER BY position DESC LIMIT 1)`;

const AS_QUEUED = `array_position('{${PRIORITIES.join()}}', priority), position`;

const LISTS: Record<ItemList, { readonly where: string; readonly order: string }> = {
  waiting: { where: "NOT closed AND task IS NULL", order: lastEvent("position") },
  open: { where: "NOT closed", order: AS_QUEUED },
  closed: { where: "closed", order: "position DESC" },
};

const EXACT = ["status", "stage", "route", "priority"] as const;

/** What people typed is only ever a value, and `strpos` knows no wildcards. */
function conditionsOf(filter: ItemFilter): { conditions: string[]; values: string[] } {
  const columns = EXACT.filter((column) => filter[column]);
  const words = searchable(filter.search ?? "").match(/\S+/g) ?? [];
  return {
    conditions: [
      ...columns.map((column, index) => `${column} = $${index + 1}`),
      ...words.map((_, index) => `strpos(words, $${columns.length + index + 1}) > 0`),
    ],
    values: [...columns.map((column) => storable(filter[column] ?? "")), ...words],
  };
}

export async function browse(
  sql: Sql,
  list: ItemList,
  skip: number,
  take: number,
  filter: ItemFilter = {},
): Promise<Browsed> {
  const { conditions, values } = conditionsOf(filter);
  const { order } = LISTS[list];
  const listed = `FROM items WHERE ${[LISTS[list].where, ...conditions].join(" AND ")}`;
  const counts = await select<{ stage: Stage; count: number }>(
    sql,
    `SELECT stage, count(*)::integer AS count ${listed} GROUP BY stage`,
    ...values,
  );
  const found = await select<{ document: string; event: string | null }>(
    sql,
    `SELECT document, ${lastEvent("document")} AS event
     FROM (SELECT * ${listed} ORDER BY ${order} OFFSET $${values.length + 1} LIMIT $${values.length + 2}) AS items
     ORDER BY ${order}`,
    ...values,
    skip,
    take,
  );
  return {
    total: counts.reduce((total, { count }) => total + count, 0),
    stages: Object.fromEntries(counts.map(({ stage, count }) => [stage, count])),
    rows: found.map(({ document, event }) => {
      const item: Item = JSON.parse(document);
      return { item, changedAt: event ? (JSON.parse(event) as Recorded).at : item.createdAt };
    }),
  };
}

export function loadTasks(sql: Sql): Promise<OpenTask[]> {
  return select(
    sql,
    `SELECT id AS item, task AS kind, id IN (SELECT item FROM workers WHERE claim IS NOT NULL) AS "isRunning"
     FROM items WHERE NOT closed AND task IS NOT NULL ORDER BY ${AS_QUEUED}`,
  );
}
