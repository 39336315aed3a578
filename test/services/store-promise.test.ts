// The PostgreSQL stores of every release so far. test/journeys/store-promise.test.ts has the embedded ones.
import { afterAll, expect, test } from "vitest";
import {
  checkOut,
  expectItemsToGoOn,
  expectRefusalsAsNewer,
  expectWhole,
  frozenFolder,
  RELEASES,
} from "../promises/store/frozen.ts";
import { dump, query, startPostgres } from "../support/postgres.mjs";
import { read } from "../support/repository.ts";

const postgres = await startPostgres();
afterAll(() => postgres.stop());

async function thaw(release) {
  const frozen = frozenFolder(release, "postgres");
  const url = await postgres.newDatabase();
  await query(url, read(frozen, "database.sql"));
  return { frozen, url, root: checkOut(frozen), env: { ROUTELOCK_DATABASE_URL: url } };
}

test.each(RELEASES)(
  "the database of %s opens whole, and its items go on from a new machine",
  async (release) => {
    const { frozen, root, env } = await thaw(release);
    await expectWhole(root, frozen, env);
    await expectItemsToGoOn(root, frozen, env);
  },
);

const FILE_DIGESTS = `
  SELECT pg_class.oid::regclass::text AS name, md5(pg_read_binary_file(pg_relation_filepath(pg_class.oid))) AS digest
  FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
  WHERE nspname IN ('public', 'pgboss') AND pg_relation_filepath(pg_class.oid) IS NOT NULL ORDER BY 1`;

test("a database from a newer release is refused by every command, and no byte of its tables changes", async () => {
  const { root, url, env } = await thaw(RELEASES[0]);
  await query(url, "INSERT INTO migrations VALUES (999)");
  // Or PostgreSQL itself would mark rows as it first reads them.
  await query(url, "VACUUM FREEZE");
  async function contents() {
    await query(url, "CHECKPOINT");
    return { files: await query(url, FILE_DIGESTS), sql: dump(url) };
  }
  const before = await contents();
  expect(before.files).toContainEqual({ name: "items", digest: expect.any(String) });

  await expectRefusalsAsNewer(root, env);
  expect(await contents()).toEqual(before);
});
