// A real, throwaway Gitea on loopback, with SQLite. The program comes from GITEA_BIN or PATH.
import { execFile, execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { chownSync, mkdtempSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { createServer } from "node:net";
import { userInfo } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

const WRITERS = ["bot", "reviewer", "collaborator"];
const SERVICE_SCOPES = ["write:repository", "write:issue", "read:user"];

/** What a careful team asks of its base branch. */
export const PROTECTION = {
  enable_push: false,
  required_approvals: 1,
  dismiss_stale_approvals: true,
  ignore_stale_approvals: true,
};

const settings = (folder, port, user) => `RUN_USER = ${user}
RUN_MODE = prod
WORK_PATH = ${folder}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
PATH = ${folder}/gitea.db
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 10000
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2$1$32
SECRET_KEY = ${randomUUID()}
[webhook]
ALLOWED_HOST_LIST = loopback
[cron.update_checker]
ENABLED = false
[actions]
ENABLED = false
[log]
LEVEL = Warn
`;

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

// Gitea refuses to run as root.
function runner() {
  if (process.getuid() !== 0) return { user: userInfo().username };
  const [uid, gid] = ["-u", "-g"].map((flag) => Number(execFileSync("id", [flag, "nobody"])));
  return { user: "nobody", uid, gid };
}

async function launch(password) {
  const { user, uid, gid } = runner();
  // Not under the tests' own TMPDIR, which another user cannot enter.
  const folder = mkdtempSync("/tmp/rl-gitea-");
  const port = await freePort();
  const config = join(folder, "app.ini");
  writeFileSync(config, settings(folder, port, user));
  if (uid) for (const path of [folder, config]) chownSync(path, uid, gid);

  const program = process.env.GITEA_BIN ?? "gitea";
  const place = ["--work-path", folder, "--config", config];
  // Git's hooks start Gitea again at each push, and those runs are too short to need their garbage collected.
  const env = { PATH: process.env.PATH, HOME: folder, USER: user, GOGC: "off", GOMEMLIMIT: "500MiB" };
  const options = { cwd: folder, uid, gid, env };
  const run = (...args) => promisify(execFile)(program, [...place, ...args], options);
  const remove = () => rm(folder, { recursive: true, force: true, maxRetries: 10 });
  try {
    await run("migrate");
    const admin = ["--username", "operator", "--email", "operator@example.test", "--password", password];
    await run("admin", "user", "create", ...admin, "--admin", "--must-change-password=false");
  } catch (cause) {
    await remove();
    throw new Error("Gitea does not run. Put it on PATH, or name it in GITEA_BIN.", { cause });
  }

  const server = spawn(program, [...place, "web"], options);
  let log = "";
  for (const stream of [server.stdout, server.stderr]) stream.on("data", (chunk) => (log += chunk));
  const exited = once(server, "exit");
  const kill = () => server.kill("SIGKILL");
  process.once("exit", kill);
  const stop = async () => {
    process.off("exit", kill);
    kill();
    await exited;
    await remove();
  };

  const url = `http://127.0.0.1:${port}`;
  while (!(await fetch(`${url}/api/healthz`).catch(() => undefined))?.ok) {
    if (server.exitCode !== null) throw new Error(`Gitea ended:\n${log}`, { cause: await stop() });
    await sleep(100);
  }
  return { url, folder, stop };
}

/** `owner` owns every repository, and is no site admin. `outsider` can read only the public ones. */
export async function startGitea() {
  const password = randomUUID();
  const { url, folder, stop } = await launch(password);
  const tokens = {};
  let made = 0;

  async function send(authorization, method, route, body) {
    const headers = { authorization, "content-type": "application/json" };
    const reply = await fetch(`${url}/api/v1${route}`, { method, headers, body: JSON.stringify(body) });
    const text = await reply.text();
    if (!reply.ok) throw new Error(`${method} ${route}: ${reply.status} ${text}`);
    return text ? JSON.parse(text) : undefined;
  }
  const asUser = (name, ...call) => send(`Basic ${btoa(`${name}:${password}`)}`, ...call);
  /** Throws unless the call succeeds. */
  const api = (method, route, body, as = "owner") => send(`token ${tokens[as]}`, method, route, body);

  for (const username of ["owner", ...WRITERS, "outsider"]) {
    const account = { username, password, email: `${username}@example.test`, must_change_password: false };
    await asUser("operator", "POST", "/admin/users", account);
    const scopes = username === "owner" ? ["all"] : SERVICE_SCOPES;
    tokens[username] = (
      await asUser(username, "POST", `/users/${username}/tokens`, { name: "test", scopes })
    ).sha1;
  }

  /** `from` is a local repository whose `main` is pushed. Without it, `main` gets a first commit from Gitea. */
  async function newRepository({ from, protection, isPrivate = false, writers = WRITERS } = {}) {
    made += 1;
    const repo = `app-${made}`;
    const route = `/repos/owner/${repo}`;
    const gitUrl = (as = "owner") => `${url.replace("//", `//${as}:${tokens[as]}@`)}/owner/${repo}.git`;
    await api("POST", "/user/repos", {
      name: repo,
      default_branch: "main",
      private: isPrivate,
      auto_init: !from,
    });
    // Of a push's three hooks this one only guards refs/pull, and each is a start of Gitea.
    await rm(join(folder, `data/gitea-repositories/owner/${repo}.git/hooks/update`));
    if (from) await promisify(execFile)("git", ["push", gitUrl(), "main"], { cwd: from });
    // Gitea notes the first push in the background, and until then refuses pull requests.
    while ((await api("GET", route)).empty) await sleep(50);
    for (const name of writers) await api("PUT", `${route}/collaborators/${name}`, { permission: "write" });
    if (protection) await api("POST", `${route}/branch_protections`, { rule_name: "main", ...protection });
    return {
      hosted: { kind: "gitea", url, owner: "owner", repo },
      /** With that user's token in it, for a person's own git. */
      gitUrl,
      /** As `api`, for routes below the repository's. */
      api: (method, below, body, as) => api(method, `${route}${below}`, body, as),
    };
  }

  return { url, tokens, api, newRepository, stop };
}
