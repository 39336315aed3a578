// How a release changes the store. A later one is tried with migrations of this file's own.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openEmbeddedStore } from "../../src/store/embedded/open.ts";
import { openPglite } from "../../src/store/embedded/pglite.ts";
import { MIGRATIONS, STORE_VERSION } from "../../src/store/migrations.ts";
import { loadHistory, loadItems } from "../../src/store/rows.ts";
import { upgradeDatabase, upgradeSnapshot } from "../../src/store/upgrade.ts";
import { manifest, packagePath } from "../../src/system/package.ts";
import { newFolder, read } from "../support/repository.ts";
import { admitted, drain, hasValidSignature, request, subject, worker } from "./behaviour.ts";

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

test("the sync jobs of version 1 go on in pg-boss, with their failures and their waits", async () => {
  const folder = newFolder();
  const data = join(folder, "database");
  const empty = packagePath("dist", `empty-store-${manifest().dependencies["@electric-sql/pglite"]}.tgz`);
  mkdirSync(data, { mode: 0o700 });
  execFileSync("tar", ["-xzf", empty, "-C", data]);
  const database = await openPglite(data);
  await database.executeSql("DROP SCHEMA public, pgboss CASCADE; CREATE SCHEMA public");
  await upgradeDatabase(database, MIGRATIONS.slice(0, 1));
  for (const [id, earliest, due] of [
    ["due", "-1h", "-1h"],
    ["mended", "-1h", "1h"],
    ["limited", "1h", "1h"],
  ]) {
    await database.executeSql(
      `INSERT INTO errands (key, subject, failures, earliest_at, due_at)
       VALUES ($1, $2, 3, now() + $3::text::interval, now() + $4::text::interval)`,
      [id, JSON.stringify(subject(id)), earliest, due],
    );
  }
  await database.close();

  const store = openEmbeddedStore(folder, hasValidSignature);
  onTestFinished(store.close);
  expect(await store.takeSyncJob(worker())).toMatchObject({ subject: subject("due"), failures: 3 });
  expect(await drain(store)).toEqual([]);
  await store.requestSync(["mended", "limited"].map(subject));
  expect(await drain(store)).toEqual([subject("mended")]);
});
