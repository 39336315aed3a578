// How fast the built `serve` takes webhooks and acts on an approval, on real PostgreSQL and the tests' fake GitHub.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, statSync } from "node:fs";
import { loadavg } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { Worker } from "node:worker_threads";
import { build } from "esbuild";
import { query, startPostgres } from "../test/support/postgres.mjs";
import { env, HOME, here, median, times, write } from "./measure.mjs";

const STORED = [0, 1000, 10_000];
const OPEN_ITEMS = 11;
const BURSTS = 7;
const WEBHOOKS = 1000;
const CONNECTIONS = 32;

const CLI = here("../dist/cli.js");
const run = promisify(execFile);

async function bundled(...names) {
  const outfile = join(HOME, "support.mjs");
  const contents = names.map((name) => `export * from "./${name}";`).join("");
  await build({
    stdin: { contents, resolveDir: here("../test/support") },
    outfile,
    bundle: true,
    format: "esm",
    platform: "node",
  });
  return import(outfile);
}

async function until(holds) {
  const deadline = Date.now() + 120_000;
  while (!(await holds())) {
    assert(Date.now() < deadline, `Waited in vain for ${holds}`);
    await sleep(200);
  }
}

/** A repository with the fake as its forge and tracker. Each agent first makes a file, whose time is its start. */
async function checkoutFor(github, starts) {
  const pipeline = {
    checks: [`echo '<testcase name="works"/>' > "$ROUTELOCK_EVIDENCE_DIR/results.xml"`],
    owners: ["owner"],
    forge: { kind: "github", url: github.url, repo: "owner/app" },
    tracker: { kind: "github" },
    pollSeconds: 3600,
    agent: shellAgent(`: > "${starts}/$ROUTELOCK_ITEM $ROUTELOCK_ROLE"`),
    sandbox: { write: [starts] },
  };
  const cwd = write(newFolder("app"), [["routelock.json", JSON.stringify({ pipeline })]]);
  for (const [program, ...args] of [
    ["git", "init", "--initial-branch=main"],
    [process.execPath, CLI, "init", "--yes"],
    ["git", "add", "--all"],
    ["git", "commit", "--message=Start"],
    ["git", "push", github.gitUrl(), "main"],
  ])
    await run(program, args, { cwd, env });
  return cwd;
}

async function serve(cwd, github, database) {
  const secrets = {
    ROUTELOCK_DATABASE_URL: database,
    ROUTELOCK_FORGE_TOKEN: github.users["claude-bot"].token,
    ROUTELOCK_REVIEWER_TOKEN: github.users.reviewer.token,
    ROUTELOCK_WEBHOOK_SECRET: github.secret,
  };
  const child = spawn(process.execPath, [CLI, "serve", "--port", "0"], {
    cwd,
    env: { ...env, ...secrets },
    stdio: ["ignore", "inherit", "pipe"],
  });
  process.on("exit", () => child.kill("SIGKILL"));
  const log = createInterface(child.stderr).on(
    "line",
    (line) => line.includes('"level":"info"') || console.error(line),
  );
  const [listening] = await once(log, "line");
  return { child, hook: `http://127.0.0.1:${JSON.parse(listening).port}/webhooks/github` };
}

/** Copies of the store's only item, each with its events, marks and log. */
async function multiply(database, count) {
  const copies = (table, columns, id) => `
    INSERT INTO ${table} (${id}, document, ${columns})
    SELECT copy, replace(document, ${id}, copy), ${columns} FROM ${table}, copies;`;
  await query(
    database,
    `CREATE TEMPORARY TABLE copies AS SELECT 'issue-' || 1000000 + n AS copy FROM generate_series(1, ${count}) AS n;
     ${copies("items", "task, closed, revision", "id")}
     ${["events", "marks", "logs"].map((table) => copies(table, "key", "item")).join("")}
     INSERT INTO deliveries (key) SELECT md5(copy || n) FROM copies, generate_series(1, 10) AS n;
     ANALYZE; CHECKPOINT`,
  );
}

/** A server with that many delivered items in its store, and some whose analysis waits for approval. */
async function teamWith(stored) {
  const [github, database, starts] = [
    await fakeGithub(pullRoutes),
    await postgres.newDatabase(),
    newFolder("starts"),
  ];
  const { child, hook } = await serve(await checkoutFor(github, starts), github, database);
  github.addHook(hook);

  const file = async () =>
    (await github.as("owner", "POST", "/issues", { title: "Add a file", labels: ["routelock"] })).number;
  const say = (number, body) => github.as("owner", "POST", `/issues/${number}/comments`, { body });
  const isBusy = async () => (await query(database, "SELECT FROM pgboss.job LIMIT 1")).length > 0;
  const asked = (number, words) =>
    until(() => github.issues.get(number).thread.some(({ body }) => body.includes(words)));
  const settled = () => until(async () => !(await isBusy()));

  const first = await file();
  for (const question of ["The analysis is ready", "The work is merged"]) {
    await asked(first, question);
    await say(first, ":approved:");
  }
  await until(() => github.issues.get(first).state === "closed");
  await settled();
  await multiply(database, stored);

  const open = await Promise.all(times(OPEN_ITEMS, file));
  for (const number of open) await asked(number, "The analysis is ready");
  for (const number of open) await say(number, "I will read it today.");
  const comments = github.deliveries.filter(({ body }) => body.includes("I will read it today."));
  await settled();

  return {
    child,
    async burst() {
      const workerData = { hook, deliveries: comments, count: WEBHOOKS, connections: CONNECTIONS };
      const [took] = await once(new Worker(here("burst.mjs"), { workerData }), "message");
      await settled();
      return took;
    },
    async approval() {
      const number = open.pop();
      const approvedAt = Date.now();
      await say(number, ":approved:");
      const start = join(starts, `issue-${number} architect`);
      await until(() => existsSync(start));
      await asked(number, "The work is merged");
      await settled();
      return statSync(start).mtimeMs - approvedAt;
    },
  };
}

/** The teams take turns, so that a slow minute costs them all alike. Gives each team's samples. */
async function inTurns(rounds, measure) {
  const samples = teams.map(() => []);
  for (let round = 0; round < rounds; round += 1)
    for (const [index, team] of teams.entries()) samples[index].push(await measure(team));
  return samples;
}

function row(samples) {
  const [, fewer, more] = samples;
  const summary = (all) => `${Math.round(median(all))} ms, at worst ${Math.round(Math.max(...all))}`;
  return {
    ...Object.fromEntries(STORED.map((stored, index) => [`${stored} stored`, summary(samples[index])])),
    "10000 to 1000": Number(median(more.map((ms, round) => ms / fewer[round])).toFixed(2)),
  };
}

// The fake keeps its repository in a temporary folder, and runs git.
Object.assign(process.env, { HOME, TMPDIR: HOME });
write(HOME, [[".gitconfig", "[user]\nname = Bench\nemail = bench@example.test\n"]]);
const { fakeGithub, pullRoutes, shellAgent, newFolder } = await bundled(
  "github.ts",
  "github-pulls.ts",
  "shell-agent.ts",
  "repository.ts",
);

const load = loadavg()[0];
const postgres = await startPostgres({ fsync: true });
const teams = [];
try {
  for (const stored of STORED) teams.push(await teamWith(stored));
  const bursts = await inTurns(BURSTS, (team) => team.burst());
  const approvals = await inTurns(OPEN_ITEMS, (team) => team.approval());
  const percentile = (rank) => bursts.map((own) => own.map((took) => took[(WEBHOOKS * rank) / 100 - 1]));

  console.log(
    `Bursts of ${WEBHOOKS} on ${CONNECTIONS} connections, all stored. The load before the run was ${load}.`,
  );
  console.table({
    [`webhook p50, median of ${BURSTS} bursts`]: row(percentile(50)),
    [`webhook p99, median of ${BURSTS} bursts`]: row(percentile(99)),
    [`approval to agent, median of ${OPEN_ITEMS}`]: row(approvals),
  });
} finally {
  for (const { child } of teams) child.kill("SIGKILL");
  await postgres.stop();
}
