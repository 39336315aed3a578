// What the board shows is all in its address, so it survives paging, a reload and live updates.
import type { Context } from "hono";
import { firstCharacters } from "../core/text.ts";
import type { ItemFilter } from "../store/store.ts";

export const SEARCH_LENGTH = 200;

export interface BoardQuery extends ItemFilter {
  readonly list: "open" | "closed";
  readonly page: number;
}

/** Undefined unless the address names a page. */
export function pageIn(c: Context): number | undefined {
  const page = c.req.query("page") ?? "";
  return /^[1-9]\d{0,6}$/.test(page) ? Number(page) : undefined;
}

export function boardQueryIn(c: Context): BoardQuery {
  const given = (name: keyof ItemFilter) =>
    firstCharacters(c.req.query(name)?.trim() ?? "", SEARCH_LENGTH) || undefined;
  return {
    list: c.req.query("list") === "closed" ? "closed" : "open",
    search: given("search"),
    status: given("status"),
    stage: given("stage"),
    route: given("route"),
    priority: given("priority"),
    page: pageIn(c) ?? 1,
  };
}

/** The parameters that differ from those of the plain board. */
export function parametersOf({ list, page, ...filter }: BoardQuery): [string, string][] {
  const all = { list: list === "closed" && list, ...filter, page: page > 1 && String(page) };
  return Object.entries(all).flatMap(([name, value]) => (value ? [[name, value]] : []));
}

/** The board with that change, on its first page unless the change names another. */
export function boardPath(query: BoardQuery, change: Partial<BoardQuery>): string {
  const parameters = String(new URLSearchParams(parametersOf({ ...query, page: 1, ...change })));
  return parameters ? `/board?${parameters}` : "/board";
}

/** No status or stage is on both lists. */
export function onList(list: BoardQuery["list"]): Partial<BoardQuery> {
  return { list, status: undefined, stage: undefined };
}

export function isFiltered({ list: _list, page: _page, ...filter }: BoardQuery): boolean {
  return Object.values(filter).some(Boolean);
}
