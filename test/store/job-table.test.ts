// If the first test fails after an upgrade of pg-boss, check the query in src/store/job-table.ts against the new table.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { select } from "../../src/store/database.ts";
import { openEmbeddedStore } from "../../src/store/embedded/open.ts";
import { openPglite } from "../../src/store/embedded/pglite.ts";
import { newFolder, read } from "../support/repository.ts";
import { hasValidSignature } from "./behaviour.ts";

test("pg-boss's tables are the ones that our query was written for", async () => {
  const folder = newFolder();
  const store = openEmbeddedStore(folder, hasValidSignature);
  await store.list().finally(store.close);
  const database = await openPglite(join(folder, "database"));
  onTestFinished(database.close);

  const columns = await select(
    database,
    "SELECT column_name, udt_name FROM information_schema.columns WHERE table_schema = 'pgboss' AND table_name = 'job_common'",
  );
  expect(Object.fromEntries(columns.map((each) => [each.column_name, each.udt_name]))).toMatchObject({
    name: "text",
    state: "job_state",
    priority: "int4",
    group_id: "text",
    blocked: "bool",
    start_after: "timestamptz",
  });
  // pg-boss raises its version with any change to its tables.
  expect(
    await select(
      database,
      "SELECT version, enum_range(NULL::pgboss.job_state)::text AS states FROM pgboss.version",
    ),
  ).toEqual([{ version: 48, states: "{created,retry,active,completed,cancelled,failed}" }]);
});

test("no other file names a table of pg-boss", () => {
  const source = join(import.meta.dirname, "../../src");
  const files = readdirSync(source, { recursive: true }).filter((name) => /\.tsx?$/.test(name));
  expect(files.filter((name) => read(source, name).includes("pgboss."))).toEqual(["store/job-table.ts"]);
});
