// How fast the dashboard answers with many items in the embedded store, beside the same with few.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { PGlite } from "@electric-sql/pglite";
import { env, HOME, here, median, times } from "./measure.mjs";

const CLI = here("../dist/cli.js");
const REQUESTS = 21;
const PAGES = [
  "/board",
  "/board?list=closed",
  "/board?list=closed&page=100",
  "/board?list=closed&search=csv+export",
  "/",
];

const demo = spawnSync(process.execPath, [CLI, "demo", "--yes", "--json"], { env: { ...env, TMPDIR: HOME } });
const cwd = JSON.parse(demo.stdout).data.project;
const XDG_STATE_HOME = join(dirname(cwd), "state");
const own = { ...env, XDG_STATE_HOME, ROUTELOCK_DASHBOARD_TOKEN: "bench" };
spawnSync(process.execPath, [CLI, "run", "One that waits"], { cwd, env: own });
const projects = join(XDG_STATE_HOME, "routelock/projects");
const store = join(projects, readdirSync(projects)[0], "store");

/** Copies of the delivered item with its events, and of the waiting one for every hundredth. */
async function fill(from, to) {
  const database = await PGlite.create(join(store, "database"));
  await database.exec(`
    CREATE TEMPORARY TABLE copies AS
      SELECT 'RL-' || n AS copy, CASE n % 100 WHEN 0 THEN 'RL-2' ELSE 'RL-1' END AS original FROM generate_series(${from}, ${to}) AS n;
    INSERT INTO items (id, document, task, closed, revision, status, stage, route, priority, words)
      SELECT copy, replace(document, id, copy), task, closed, revision, status, stage, route, priority,
        replace(words, lower(id), lower(copy)) FROM items JOIN copies ON id = original;
    INSERT INTO events (item, key, document)
      SELECT copy, key, document FROM events JOIN copies ON item = original ORDER BY copy, position`);
  // A store that grew by use has its snapshots. Without them, the server would first write them all.
  const { rows } = await database.query("SELECT id, revision FROM items JOIN copies ON id = copy");
  for (const { id, revision } of rows) writeFileSync(join(store, "snapshots", `${id}.${revision}.json`), "");
  await database.close();
}

async function measure(stored) {
  const server = spawn(process.execPath, [CLI, "serve", "--port", "0"], {
    cwd,
    env: own,
    stdio: ["ignore", "pipe", "ignore"],
  });
  try {
    const { origin } = new URL((await once(createInterface(server.stdout), "line"))[0].split(" ")[1]);
    async function timed(path) {
      const began = performance.now();
      const page = await (await fetch(origin + path, { headers: { authorization: "Bearer bench" } })).text();
      return { page, ms: performance.now() - began };
    }
    assert.match((await timed(PAGES[1])).page, new RegExp(`Closed \\(${stored - stored / 100 - 1}\\)`));
    const medians = {};
    for (const path of PAGES) {
      const all = [];
      for (const _ of times(REQUESTS, String)) all.push((await timed(path)).ms);
      medians[path] = median(all);
    }
    return medians;
  } finally {
    server.kill();
    await once(server, "exit");
  }
}

await fill(3, 100);
const few = await measure(100);
await fill(101, 10_000);
const many = await measure(10_000);
const round = (number) => Number(number.toFixed(1));
console.table(
  Object.fromEntries(
    PAGES.map((path) => [
      path,
      {
        "ms, 100 items": round(few[path]),
        "ms, 10,000 items": round(many[path]),
        ratio: round(many[path] / few[path]),
      },
    ]),
  ),
);
