// A throwaway PostgreSQL server on loopback. Plain JavaScript, so that benchmarks can use it too.
import { execFileSync, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";

const DEBIAN = "/usr/lib/postgresql";

function binaries() {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => b - a) : [];
  const folders = [
    ...process.env.PATH.split(delimiter),
    ...versions.map((each) => join(DEBIAN, each, "bin")),
  ];
  const found = folders.find((folder) =>
    ["initdb", "postgres", "pg_dump"].every((name) => existsSync(join(folder, name))),
  );
  if (!found) throw new Error("These tests need PostgreSQL: install it, or put its programs on PATH.");
  return found;
}

/** PostgreSQL refuses to run as root. */
function unprivileged() {
  const id = (flag) => Number(execFileSync("id", [flag, "nobody"]));
  return process.getuid() === 0 ? { uid: id("-u"), gid: id("-g") } : undefined;
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** The rows of one statement, on a connection of its own. */
export async function query(url, text, values) {
  const client = new pg.Client(url).on("error", () => {});
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

/** The whole database as SQL that `query` can run, so without psql's own commands. */
export function dump(url) {
  const args = ["--inserts", "--no-owner", "--no-privileges", url];
  const sql = execFileSync(join(binaries(), "pg_dump"), args, { encoding: "utf8", maxBuffer: 2 ** 30 });
  return sql.replace(/^\\(un)?restrict .*\n/gm, "");
}

/** Without `fsync` it still loses nothing when it is killed, only when the machine is. */
export async function startPostgres({ fsync = false } = {}) {
  const [bin, user, port] = [binaries(), unprivileged(), await freePort()];
  // Not below TMPDIR, which another user may not be able to enter.
  const folder = mkdtempSync("/tmp/rl-postgres-");
  const password = randomBytes(12).toString("hex");
  const urlOf = (database) => `postgres://routelock:${password}@127.0.0.1:${port}/${database}`;
  const options = { cwd: folder, env: { PATH: process.env.PATH }, ...user };
  writeFileSync(join(folder, "password"), password);
  if (user) for (const path of [folder, join(folder, "password")]) chownSync(path, user.uid, user.gid);

  let server;
  const quit = () => server.kill("SIGQUIT");
  const isUp = () => server.exitCode === null && server.signalCode === null;

  async function start() {
    const args = ["-D", "data", "-h", "127.0.0.1", "-p", String(port), "-k", "", "-c", `fsync=${fsync}`];
    server = spawn(join(bin, "postgres"), args, { ...options, stdio: ["ignore", "ignore", "pipe"] });
    let log = "";
    server.stderr.on("data", (chunk) => {
      log = (log + chunk).slice(-4000);
    });
    while (!(await query(urlOf("postgres"), "SELECT").catch(() => false))) {
      if (!isUp()) throw new Error(`PostgreSQL did not start:\n${log}`);
      await sleep(50);
    }
  }

  /** An immediate shutdown, after which the server has to recover from its log. */
  async function crash() {
    if (!isUp()) return;
    quit();
    await once(server, "exit");
  }

  const initdb = "-D data -U routelock -A scram-sha-256 --pwfile password -E UTF8 --no-locale --no-sync";
  execFileSync(join(bin, "initdb"), initdb.split(" "), options);
  process.on("exit", quit);
  await start();

  let databases = 0;
  return {
    url: urlOf("postgres"),
    crash,
    start,
    /** Answers with the URL of an empty database. */
    async newDatabase() {
      databases += 1;
      const name = `routelock_${databases}`;
      await query(urlOf("postgres"), `CREATE DATABASE ${name}`);
      return urlOf(name);
    },
    async restart() {
      await crash();
      await start();
    },
    async stop() {
      await crash();
      process.off("exit", quit);
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
