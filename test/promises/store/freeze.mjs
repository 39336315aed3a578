// Freezes a store of each kind, as the built command makes it, in a new folder named after the package's version.
// Run it for a release that adds a migration: npm run build && node test/promises/store/freeze.mjs
// It needs PostgreSQL. A folder that has been released never changes.
import { execFileSync, spawnSync } from "node:child_process";
import {
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { brotliCompressSync, constants } from "node:zlib";
import { dump, startPostgres } from "../../support/postgres.mjs";

const PACKAGE = join(import.meta.dirname, "../../..");
const { version } = JSON.parse(readFileSync(join(PACKAGE, "package.json"), "utf8"));
const CONFIG = {
  pipeline: {
    checks: ["! cat red"],
    maxAttempts: 2,
    agent: { kind: "command", command: ["node", "agent.mjs"] },
  },
};

function play(routelock) {
  const goOn = (id) => routelock("run", "--item", id);
  function approve(id, stage) {
    routelock("approve", id, stage, "--confirm", routelock("approve", id, stage).code);
    goOn(id);
  }

  routelock("run", "Change the instructions\n\nПожалуйста, коротко.", "--route", "staged");
  routelock("item", "reject", "RL-1", "Say who needs it");
  goOn("RL-1");
  for (const stage of ["analysis", "merge", "delivery"]) approve("RL-1", stage);

  routelock("run", "Wait for the delivery approval", "--route", "quick");

  routelock("run", "Break the checks", "--priority", "high");
  approve("RL-3", "analysis");

  routelock("run", "Wait for the analysis approval");

  routelock("run", "Stand in the queue");
  routelock("item", "reject", "RL-5", "Say who needs it");
  routelock("item", "tell", "RL-5", "Keep it short");

  routelock("run", "Be cancelled");
  routelock("item", "cancel", "RL-6");
}

/** `keepStore` gets the folder to write to and the project's state folder. */
function freeze(kind, settings, keepStore) {
  const HOME = mkdtempSync(join(tmpdir(), "routelock-"));
  const [cwd, frozen] = [join(HOME, "app"), join(import.meta.dirname, version, kind)];
  const options = { cwd, encoding: "utf8", env: { PATH: process.env.PATH, HOME, ...settings } };
  const git = (...args) => execFileSync("git", args, { ...options, stdio: "pipe" });
  function routelock(...args) {
    const argv = [join(PACKAGE, "dist/cli.js"), ...args, "--json"];
    const { status, stdout, stderr } = spawnSync(process.execPath, argv, options);
    if (status === 2 || !stdout) throw new Error(`routelock ${args.join(" ")}:\n${stdout}${stderr}`);
    return JSON.parse(stdout).data;
  }

  for (const folder of [cwd, frozen]) mkdirSync(folder);
  writeFileSync(join(HOME, ".gitconfig"), "[user]\nname = Owner\nemail = owner@example.test\n");
  writeFileSync(join(cwd, "routelock.json"), `${JSON.stringify(CONFIG, null, 2)}\n`);
  copyFileSync(join(import.meta.dirname, "agent.mjs"), join(cwd, "agent.mjs"));
  git("init", "--initial-branch=main");
  routelock("init", "--yes");
  git("add", "agent.mjs", "routelock.json", ".routelock/allowed_signers");
  git("commit", "--message=Start");
  git("clean", "-d", "--force");
  play(routelock);

  const shown = routelock("item", "list").items.map(({ id }) => routelock("item", "show", id));
  writeFileSync(join(frozen, "shown.json"), `${JSON.stringify(shown, null, 2)}\n`);
  git("bundle", "create", join(frozen, "repository.bundle"), "HEAD", "main");
  const projects = join(HOME, ".local/state/routelock/projects");
  keepStore(frozen, join(projects, readdirSync(projects)[0]));
  rmSync(HOME, { recursive: true });
}

mkdirSync(join(import.meta.dirname, version));

freeze("embedded", {}, (frozen, state) => {
  const archive = execFileSync("tar", ["-cf", "-", "-C", state, "."], { maxBuffer: 2 ** 30 });
  // A window this large finds the catalogues that PostgreSQL keeps once for each template.
  const params = { [constants.BROTLI_PARAM_LGWIN]: 24, [constants.BROTLI_PARAM_QUALITY]: 9 };
  writeFileSync(join(frozen, "state.tar.br"), brotliCompressSync(archive, { params }));
});

const postgres = await startPostgres();
try {
  const url = await postgres.newDatabase();
  freeze("postgres", { ROUTELOCK_DATABASE_URL: url }, (frozen) =>
    writeFileSync(join(frozen, "database.sql"), dump(url)),
  );
} finally {
  await postgres.stop();
}
