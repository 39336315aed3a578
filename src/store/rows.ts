import { sha256 } from "../core/sha256.ts";
import { type Item, taskOf } from "../pipeline/item.ts";
import { statusOf } from "../pipeline/views/status.ts";
import { type Sql, select } from "./database.ts";
import { searchable } from "./lists.ts";
import type { BrowsedLog, LogLine, Recorded } from "./store.ts";

/** All that is needed to bring an item back, its queued task included. */
export interface Snapshot {
  readonly item: Item;
  /** Like the serial, but a new mark or priority counts too. */
  readonly revision: number;
  readonly history: readonly Recorded[];
  readonly marks: Readonly<Record<string, string>>;
}

async function documents<T>(sql: Sql, text: string, ...values: unknown[]): Promise<T[]> {
  return (await select<{ document: string }>(sql, text, ...values)).map(({ document }) =>
    JSON.parse(document),
  );
}

const ITEM = "SELECT document FROM items WHERE lower(id) = lower($1)";

export async function loadItem(sql: Sql, id: string): Promise<Item | undefined> {
  return (await documents<Item>(sql, ITEM, id))[0];
}

/** Nobody else changes the item or its job until the transaction ends. Its log can still grow. */
export async function lockItem(sql: Sql, id: string): Promise<Item | undefined> {
  return (await documents<Item>(sql, `${ITEM} FOR NO KEY UPDATE`, id))[0];
}

export function loadItems(sql: Sql): Promise<Item[]> {
  return documents(sql, "SELECT document FROM items ORDER BY position");
}

export async function loadUnfinished(sql: Sql): Promise<string[]> {
  const rows = await select<{ id: string }>(sql, "SELECT id FROM items WHERE NOT closed ORDER BY position");
  return rows.map(({ id }) => id);
}

/** The item's place in the order of arrival. */
export async function positionOf(sql: Sql, id: string): Promise<number> {
  return (
    (await select<{ position: number }>(sql, "SELECT position FROM items WHERE id = $1", id))[0]?.position ??
    0
  );
}

export async function loadRevisions(sql: Sql): Promise<Map<string, number>> {
  const rows = await select<{ id: string; revision: number }>(
    sql,
    "SELECT id, revision FROM items ORDER BY position",
  );
  return new Map(rows.map(({ id, revision }) => [id, revision]));
}

export async function setRevision(sql: Sql, id: string, revision: number): Promise<void> {
  await sql.executeSql("UPDATE items SET revision = $2 WHERE id = $1", [id, revision]);
}

export async function loadSnapshot(sql: Sql, item: Item): Promise<Snapshot> {
  const [row] = await select<{ revision: number }>(sql, "SELECT revision FROM items WHERE id = $1", item.id);
  return {
    item,
    revision: row?.revision ?? 0,
    history: await loadHistory(sql, item.id),
    marks: await loadMarks(sql, item.id),
  };
}

const COLUMNS = "task, closed, document, status, stage, route, priority, words";
const VALUES = "$2, $3, $4, $5, $6, $7, $8, $9";

/** Answers with the item's place in the order of arrival, or undefined when its id is taken. */
export function insertItem(sql: Sql, item: Item): Promise<number | undefined> {
  const insert = `INSERT INTO items (id, revision, ${COLUMNS}) VALUES ($1, 0, ${VALUES})`;
  return write(sql, `${insert} ON CONFLICT DO NOTHING`, item);
}

/** Answers with the item's place in the order of arrival. */
export async function updateItem(sql: Sql, item: Item): Promise<number> {
  const update = `UPDATE items SET (revision, ${COLUMNS}) = (revision + 1, ${VALUES})`;
  return (await write(sql, `${update} WHERE id = $1`, item)) ?? 0;
}

async function write(sql: Sql, text: string, item: Item): Promise<number | undefined> {
  const values = [
    item.id,
    taskOf(item)?.kind ?? null,
    item.state.is === "closed",
    JSON.stringify(item),
    statusOf(item),
    item.stage,
    item.route.name,
    item.priority,
    searchable(`${item.id} ${item.text}`),
  ];
  return (await select<{ position: number }>(sql, `${text} RETURNING position`, ...values))[0]?.position;
}

export function loadHistory(sql: Sql, id: string): Promise<Recorded[]> {
  return documents(sql, "SELECT document FROM events WHERE item = $1 ORDER BY position", id);
}

export async function isRecorded(sql: Sql, id: string, key: string): Promise<boolean> {
  return (await select(sql, "SELECT 1 FROM events WHERE item = $1 AND key = $2", id, key)).length > 0;
}

export async function record(sql: Sql, id: string, recorded: Recorded): Promise<void> {
  const insert = "INSERT INTO events (item, key, document) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
  await sql.executeSql(insert, [id, recorded.key, JSON.stringify(recorded)]);
}

export async function correctRecord(sql: Sql, id: string, recorded: Recorded): Promise<void> {
  const update = "UPDATE events SET document = $3 WHERE item = $1 AND key = $2";
  await sql.executeSql(update, [id, recorded.key, JSON.stringify(recorded)]);
}

export async function loadLogs(sql: Sql, id: string, last?: number): Promise<LogLine[]> {
  const newest = "SELECT document FROM logs WHERE item = $1 ORDER BY position DESC LIMIT $2";
  return (await documents<LogLine>(sql, newest, id, last ?? null)).reverse();
}

export async function browseLog(sql: Sql, id: string, skip: number, take: number): Promise<BrowsedLog> {
  const count = "SELECT count(*)::integer AS total FROM logs WHERE item = $1";
  const page = "SELECT document FROM logs WHERE item = $1 ORDER BY position OFFSET $2 LIMIT $3";
  const [counted] = await select<{ total: number }>(sql, count, id);
  return { total: counted?.total ?? 0, lines: await documents(sql, page, id, skip, take) };
}

/** The same lines, sent again because the answer was lost, are kept once. */
export async function appendLogs(sql: Sql, id: string, lines: readonly LogLine[]): Promise<void> {
  if (lines.length === 0) return;
  const texts = lines.map((line) => JSON.stringify(line));
  await sql.executeSql(
    `INSERT INTO logs (item, key, document)
     SELECT $1, $2 || ' ' || number, line FROM unnest($3::text[]) WITH ORDINALITY AS batch (line, number)
     ON CONFLICT DO NOTHING`,
    [id, sha256(texts.join()).slice(0, 16), texts],
  );
}

/** Adds the events, marks and lines of log that another copy of the item has and ours lacks. */
export async function mergeRecords(
  sql: Sql,
  { item: { id }, history, marks }: Snapshot,
  logs: readonly LogLine[],
): Promise<void> {
  for (const recorded of history) await record(sql, id, recorded);
  for (const [key, value] of Object.entries(marks)) await addMark(sql, id, key, value);
  const ours = new Set((await loadLogs(sql, id)).map((line) => JSON.stringify(line)));
  await appendLogs(
    sql,
    id,
    logs.filter((line) => !ours.has(JSON.stringify(line))),
  );
}

export async function loadMarks(sql: Sql, id: string): Promise<Record<string, string>> {
  return Object.fromEntries(
    await documents<[string, string]>(sql, "SELECT document FROM marks WHERE item = $1", id),
  );
}

/** A mark that is there already stays as it is. */
export async function addMark(sql: Sql, id: string, key: string, value: string): Promise<void> {
  await sql.executeSql(
    `WITH added AS (INSERT INTO marks VALUES ($1, $2, $3) ON CONFLICT DO NOTHING RETURNING item)
     UPDATE items SET revision = revision + 1 WHERE id IN (SELECT item FROM added)`,
    [id, sha256(key), JSON.stringify([key, value])],
  );
}

export async function loadBundle(sql: Sql, id: string): Promise<string | undefined> {
  return (await select<{ base64: string }>(sql, "SELECT base64 FROM bundles WHERE item = $1", id))[0]?.base64;
}

/** Without a new bundle, an open item keeps the one that it has. */
export async function saveBundle(sql: Sql, { id, state }: Item, bundle: string | undefined): Promise<void> {
  const upsert =
    "INSERT INTO bundles VALUES ($1, $2) ON CONFLICT (item) DO UPDATE SET base64 = excluded.base64";
  if (state.is === "closed") await sql.executeSql("DELETE FROM bundles WHERE item = $1", [id]);
  else if (bundle) await sql.executeSql(upsert, [id, bundle]);
}

export async function savePicture(sql: Sql, id: string, digest: string, base64: string): Promise<void> {
  await sql.executeSql("INSERT INTO pictures VALUES ($1, $2, $3) ON CONFLICT DO NOTHING", [
    id,
    digest,
    base64,
  ]);
}

export async function loadPicture(sql: Sql, id: string, digest: string): Promise<string | undefined> {
  const text = "SELECT base64 FROM pictures WHERE item = $1 AND sha256 = $2";
  return (await select<{ base64: string }>(sql, text, id, digest))[0]?.base64;
}

export async function listPictures(sql: Sql, id: string): Promise<string[]> {
  const found = await select<{ sha256: string }>(sql, "SELECT sha256 FROM pictures WHERE item = $1", id);
  return found.map((row) => row.sha256);
}
