import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { build } from "esbuild";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { Outage } from "../../src/core/problem.ts";
import { connectPostgres } from "../../src/store/postgres/database.ts";
import { openPostgresStore } from "../../src/store/postgres/open.ts";
import {
  admitted,
  drain,
  hasValidSignature,
  line,
  request,
  storeBehaviour,
  subject,
  worker,
} from "../store/behaviour.ts";
import { until } from "../support/cli.ts";
import { query, startPostgres } from "../support/postgres.mjs";
import { newFolder } from "../support/repository.ts";

const postgres = await startPostgres();
afterAll(() => postgres.stop());

storeBehaviour(async () => {
  const url = await postgres.newDatabase();
  return () => openPostgresStore(url, hasValidSignature);
});

function open(url) {
  const store = openPostgresStore(url, hasValidSignature);
  onTestFinished(store.close);
  return store;
}

const ids = (count) => Array.from({ length: count }, (_, index) => `A-${index}`);

const program = join(newFolder(), "worker.mjs");
await build({
  entryPoints: [join(import.meta.dirname, "store-worker.ts")],
  outfile: program,
  bundle: true,
  format: "esm",
  platform: "node",
  banner: { js: 'const require = (await import("node:module")).createRequire(import.meta.url);' },
});

function startWorker(...args) {
  const child = spawn(process.execPath, [program, ...args], { stdio: ["ignore", "pipe", "inherit"] });
  onTestFinished(() => child.kill("SIGKILL"));
  const printed = [];
  createInterface(child.stdout).on("line", (text) => printed.push(text));
  return { child, printed };
}

test("many that open an empty database at once all get in", async () => {
  const url = await postgres.newDatabase();
  await Promise.all(ids(8).map((id) => open(url).create(request(id))));
  expect((await open(url).unfinished()).sort()).toEqual(ids(8));
});

test("several processes do each task once and share one limit on agents", async () => {
  const url = await postgres.newDatabase();
  const store = open(url);
  for (const id of ids(30)) await store.create(request(id));
  const workers = [1, 2, 3].map(() => startWorker(url));
  await until(() => workers.every(({ printed }) => printed.includes("idle")));

  const claims = workers.flatMap(({ printed }) => printed.slice(0, -1)).map((text) => JSON.parse(text));
  const doing = (kind) => claims.filter(({ task }) => task.kind === kind).map(({ item }) => item);
  expect(doing("intake").sort()).toEqual(ids(30).sort());
  expect(doing("agent")).toHaveLength(2);
  expect(await query(url, "SELECT FROM workers")).toHaveLength(2);
});

test("a killed process's task is free at once, unless its process id is of another container", async () => {
  const url = await postgres.newDatabase();
  const store = open(url);
  for (const id of ids(2)) {
    await store.create(request(id));
  }
  const children = [];
  for (const _ of ids(2)) {
    const { child, printed } = startWorker(url, "hold");
    await until(() => printed.length > 0);
    children.push(child);
  }
  expect(await store.claimNext(worker(), 1)).toBeUndefined();

  await query(url, "UPDATE workers SET host = split_part(host, ' ', 1) || ' other' WHERE item = 'A-0'");
  await Promise.all(children.map((child) => child.kill("SIGKILL") && once(child, "exit")));
  expect((await store.claimNext(worker(), 1)).claim).toMatchObject({ item: "A-1", attempt: 1 });
  expect(await store.claimNext(worker(), 1)).toBeUndefined();
});

test("sync requests, cancellations, claims and sync jobs that race never deadlock, and leave nothing behind", async () => {
  const url = await postgres.newDatabase();
  const stores = [open(url), open(url), open(url)];
  const all = ids(20);
  for (const id of all) await stores[0].create(request(id));

  async function workOff(store) {
    while ((await store.unfinished()).length > 0) {
      const { claim } = (await store.claimNext(worker(), 2)) ?? {};
      if (claim?.task.kind === "agent") await store.release(claim);
      else if (claim)
        await store.finish(claim, claim.task.kind === "close" ? { type: "item.closed" } : admitted);
    }
  }
  async function meddle(store, order) {
    for (const id of order) {
      await store.requestSync(order.map(subject), id);
      await store.requestSync(order.map(subject));
      await store.prioritise(id, "high");
      await store.tell(id, "cancel", { type: "owner.cancelled" });
      await drain(store);
    }
  }
  await Promise.all([...stores.map(workOff), meddle(stores[0], all), meddle(stores[1], all.toReversed())]);
  await drain(stores[0]);
  // A connection reports its statistics when it ends.
  await Promise.all(stores.map((store) => store.close()));

  const count = (table) => `(SELECT count(*)::integer FROM ${table})`;
  const left = `SELECT ${count("pgboss.job")} AS jobs, ${count("workers")} AS workers, ${count("sync_workers")} AS sync_workers`;
  expect(
    await query(url, `${left}, deadlocks::integer FROM pg_stat_database WHERE datname = current_database()`),
  ).toEqual([{ jobs: 0, workers: 0, sync_workers: 0, deadlocks: 0 }]);
});

test("calls ride out a crash of the database, which loses no sync request, and waiting works again", async () => {
  const url = await postgres.newDatabase();
  const [store, other] = [open(url), open(url)];
  await other.create(request("A-0"));
  const { claim } = await store.claimNext(worker(), 1);
  await store.nextChange(-1, 0);
  await Promise.all(ids(200).map((id) => store.requestSync([subject(id)], id)));

  await postgres.crash();
  const calls = Promise.all([store.finish(claim, admitted), store.requestSync([subject("A-200")])]);
  await postgres.start();
  expect(await calls).toMatchObject([{ applied: true }, true]);
  expect(await drain(other)).toHaveLength(201);

  const listeners = "SELECT FROM pg_stat_activity WHERE query LIKE 'LISTEN%' AND state = 'idle'";
  await until(async () => (await query(url, listeners)).length === 1);
  const seen = await store.nextChange(await store.nextChange(-1, 0), 0.2);
  const [count] = await Promise.all([store.nextChange(seen, 30), other.requestSync([subject("A-0")])]);
  expect(count).toBeGreaterThan(seen);
});

/** A way to the database that can break just when the server confirms a commit. */
async function lossyRoute(url) {
  const route = { url: new URL(url), toLose: 0 };
  const port = Number(route.url.port);
  const server = createServer((client) => {
    const upstream = connect(port, "127.0.0.1").on("error", () => {});
    client.on("error", () => {}).pipe(upstream);
    upstream.on("end", () => client.end());
    upstream.on("data", (chunk) => {
      if (route.toLose === 0 || !chunk.includes("COMMIT\0")) return void client.write(chunk);
      route.toLose -= 1;
      for (const socket of [client, upstream]) socket.destroy();
    });
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  route.url.port = String(server.address().port);
  return route;
}

test("a commit whose answer is lost takes effect once", async () => {
  const route = await lossyRoute(await postgres.newDatabase());
  const store = open(route.url.href);
  await store.list();
  async function lossy(call) {
    route.toLose = 1;
    const answer = await call();
    expect(route.toLose).toBe(0);
    return answer;
  }

  for (const id of ids(2)) await lossy(() => store.create(request(id)));
  const { claim } = await lossy(() => store.claimNext(worker(), 1));
  expect(claim).toMatchObject({ item: "A-0", attempt: 0 });
  expect(await lossy(() => store.heartbeat(claim, [line("once")]))).toBe(true);
  expect(await lossy(() => store.finish(claim, admitted))).toMatchObject({
    applied: true,
    item: { serial: 1 },
  });
  expect(await store.logs("A-0")).toEqual([line("once")]);
  await lossy(() => store.requestSync([subject("A-2")], "key"));
  const job = await lossy(() => store.takeSyncJob(worker()));
  await lossy(() => store.endSyncJob(job));
  expect([job.subject, ...(await drain(store))]).toEqual(ids(3).map(subject));
});

test("a database that stays away is an outage", async () => {
  const database = await connectPostgres(postgres.url, 1000);
  onTestFinished(database.close);
  await postgres.crash();
  await expect(database.executeSql("SELECT").finally(postgres.start)).rejects.toBeInstanceOf(Outage);
  expect((await database.executeSql("SELECT 1 AS one")).rows).toEqual([{ one: 1 }]);
});

test("a delivery's key is forgotten after a week", async () => {
  const url = await postgres.newDatabase();
  const store = open(url);
  const deliver = (key) => store.requestSync([subject("A-0")], key);
  for (const key of ["eight days", "four days"]) {
    await deliver(key);
    await query(url, "UPDATE deliveries SET at = at - interval '4 days'");
  }
  expect([await deliver("four days"), await deliver("eight days")]).toEqual([false, true]);
});

test("another program's database is refused untouched", async () => {
  const tables = "SELECT tablename FROM pg_tables WHERE schemaname IN ('public', 'pgboss')";
  const url = await postgres.newDatabase();
  await query(url, "CREATE TABLE events (name text)");
  await expect(open(url).list()).rejects.toMatchObject({
    name: "Problem",
    message: expect.stringMatching(/"events" already exists/),
  });
  expect(await query(url, tables)).toHaveLength(1);
});

test("a wrong URL is a problem that names the cause and never the password", async () => {
  const { password, host } = new URL(postgres.url);
  const refused = async (url, says) => {
    const error = await open(url)
      .list()
      .catch((thrown) => thrown);
    expect(error).toMatchObject({ name: "Problem", message: expect.stringMatching(says) });
    expect(error).not.toBeInstanceOf(Outage);
    expect(JSON.stringify(error.findings)).not.toMatch(new RegExp(`${password}|s3cret`));
  };
  await refused(`postgres://routelock:s3cret@${host}/postgres`, /password authentication failed/);
  await refused(`${postgres.url}_absent`, /"postgres_absent" does not exist/);
  await refused(`${postgres.url}?sslmode=verify-full`, /does not support SSL/);
  await refused(`${postgres.url}?sslrootcert=${newFolder()}/absent.pem`, /absent\.pem/);
  for (const url of [
    `routelock:s3cret@${host}/postgres`,
    `mysql://routelock:s3cret@${host}/postgres`,
    `"postgres://routelock:s3cret@${host}/postgres"`,
    ...[..."/?#"].map((mark) => `postgres://${host}${mark}s3cret=@${host}/postgres`),
  ])
    await refused(url, /not a PostgreSQL URL/);
  await postgres.crash();
  await refused(postgres.url, /ECONNREFUSED/).finally(postgres.start);
});
