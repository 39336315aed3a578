// Copies of the built package, in places and states that a checkout is never in.
import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLI } from "../support/cli.ts";
import { newFolder, repository } from "../support/repository.ts";

const PARTS = ["package.json", "assets", "dist", "node_modules/@electric-sql/pglite"];

function installedIn(folder) {
  // Other tests are writing caches there.
  const filter = (path) => !/\.cache(\.\d+)?$/.test(path);
  for (const part of PARTS) cpSync(join(CLI, "../..", part), join(folder, part), { recursive: true, filter });
  return join(folder, "dist");
}

/** What a command that has to make and open a store says. */
function openStoreWith(dist) {
  const args = [join(dist, "cli.js"), "item", "show", "RL-1", "--json"];
  return JSON.parse(spawnSync(process.execPath, args, { cwd: repository() }).stdout).findings;
}

test("the store opens although the installation's path would mean something else in a URL", () => {
  const dist = installedIn(newFolder("C# at 100%25?"));
  expect(openStoreWith(dist)).toMatchObject([{ says: "There is no work item RL-1." }]);
});

test("a torn archive of the empty store is blamed on the installation", () => {
  const dist = installedIn(newFolder());
  truncateSync(
    join(
      dist,
      readdirSync(dist).find((name) => name.startsWith("empty-store")),
    ),
    1000,
  );
  expect(openStoreWith(dist)).toMatchObject([{ fix: "Install Routelock again." }]);
});
