// How a later release would change the store, tried with migrations of this file's own.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openEmbeddedStore } from "../../src/store/embedded/open.ts";
import { openPglite } from "../../src/store/embedded/pglite.ts";
import { MIGRATIONS, STORE_VERSION } from "../../src/store/migrations.ts";
import { loadHistory, loadItems } from "../../src/store/rows.ts";
import { upgradeDatabase, upgradeSnapshot } from "../../src/store/upgrade.ts";
import { newFolder, read } from "../support/repository.ts";
import { admitted, hasValidSignature, request, worker } from "./behaviour.ts";

const later = [
  ...MIGRATIONS,
  { sql: "ALTER TABLE items ADD note text", item: ({ text, ...item }) => ({ ...item, request: text }) },
  { event: (event) => ({ ...event, type: `v3.${event.type}` }) },
];

test("a migration changes tables, items and events once, in the database and in snapshots alike", async () => {
  const folder = newFolder();
  const store = openEmbeddedStore(folder, hasValidSignature);
  await store.create(request("RL-1"));
  const finished = await store.finish((await store.claim(worker(), "RL-1", 1)).claim, admitted);
  const [recorded] = await store.history("RL-1");
  await store.close();
  const database = await openPglite(join(folder, "database"));
  onTestFinished(database.close);
  const contents = async () => [await loadItems(database), await loadHistory(database, "RL-1")];

  await expect(upgradeDatabase(database, [...later, { sql: "NOT SQL" }])).rejects.toThrow(/syntax/);
  expect(await contents()).toEqual([[finished.item], [recorded]]);

  await upgradeDatabase(database, later);
  await upgradeDatabase(database, later);
  const { text, ...rest } = finished.item;
  const item = { ...rest, request: text };
  const history = [{ ...recorded, event: { ...recorded.event, type: "v3.intake.judged" } }];
  expect(await contents()).toEqual([[item], history]);
  expect((await database.executeSql("SELECT note FROM items")).rows).toEqual([{ note: null }]);

  const [name] = readdirSync(join(folder, "snapshots"));
  const upgraded = upgradeSnapshot(JSON.parse(read(folder, "snapshots", name)), later);
  expect(upgraded).toEqual({ version: STORE_VERSION + 2, revision: 1, item, history, marks: {} });
  expect(upgradeSnapshot(upgraded, later)).toEqual(upgraded);

  await expect(upgradeDatabase(database)).rejects.toThrow(/newer Routelock/);
});
