// Real projects under the default sandbox, as a user who is not root. Each has a dependency, from a registry of this
// file's own. Checks have no network, so they pass only on what `setup` left in the caches.
import { execFile, execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { chmodSync, cpSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { afterAll, expect, test } from "vitest";
import { git, newFolder, read, repository, write } from "../support/repository.ts";

const TOKEN = "decoy-registry-0123";
const NOBODY = 65534;
const isRoot = process.getuid() === 0;

const archive = (format, prefix, files) =>
  execFileSync("git", ["archive", `--format=${format}`, `--prefix=${prefix}`, "HEAD"], {
    cwd: repository(files),
  });
const tarball = archive("tgz", "package/", {
  "package.json": '{ "name": "twice", "version": "1.0.0" }',
  "index.js": "module.exports = (n) => n * 2;",
});
const info = "twice-1.0.dist-info";
const wheel = archive("zip", "", {
  "twice.py": "def twice(n): return n * 2\n",
  [`${info}/METADATA`]: "Metadata-Version: 2.1\nName: twice\nVersion: 1.0\n",
  [`${info}/WHEEL`]: "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
  [`${info}/RECORD`]: "",
});
const goMod = "module example.test/twice\n";
const goZip = archive("zip", "example.test/twice@v1.0.0/", {
  "go.mod": goMod,
  "twice.go": "package twice\nfunc Of(n int) int { return n * 2 }\n",
});

const server = createServer(({ url, headers }, response) => {
  const integrity = `sha512-${createHash("sha512").update(tarball).digest("base64")}`;
  const version = { name: "twice", version: "1.0.0", dist: { tarball: `${URL}/npm/twice.tgz`, integrity } };
  const body = {
    "/npm/twice": JSON.stringify({
      name: "twice",
      "dist-tags": { latest: "1.0.0" },
      versions: { "1.0.0": version },
    }),
    "/npm/twice.tgz": tarball,
    "/pypi/twice/": '<a href="/twice-1.0-py3-none-any.whl">twice</a>',
    "/twice-1.0-py3-none-any.whl": wheel,
    "/go/example.test/twice/@v/v1.0.0.info": '{ "Version": "v1.0.0" }',
    "/go/example.test/twice/@v/v1.0.0.mod": goMod,
    "/go/example.test/twice/@v/v1.0.0.zip": goZip,
  }[url];
  const isRefused = url.startsWith("/npm") && headers.authorization !== `Bearer ${TOKEN}`;
  response
    .writeHead(isRefused ? 401 : body ? 200 : 404, {
      "content-type": url.startsWith("/pypi") ? "text/html" : "application/json",
    })
    .end(body);
});
await once(server.listen(0, "127.0.0.1"), "listening");
const URL = `http://127.0.0.1:${server.address().port}`;
afterAll(() => server.close());

const javascript = (manager) => ({
  files: {
    ".gitignore": "node_modules\n*-lock.*\n",
    "package.json": JSON.stringify({ scripts: { test: "node --test" }, dependencies: { twice: "1.0.0" } }),
    "a.test.js": 'require("node:assert").equal(require("twice")(21), 42);',
  },
  setup: `${manager} install`,
  check: `${manager} test`,
});
const PROJECTS = {
  npm: javascript("npm"),
  pnpm: javascript("pnpm"),
  pytest: {
    files: {
      ".gitignore": ".venv\n",
      "test_a.py": "from twice import twice\ndef test_twice(): assert twice(21) == 42\n",
    },
    setup: "python3 -m venv --system-site-packages .venv && .venv/bin/pip install twice",
    check: ".venv/bin/python -m pytest",
  },
  go: {
    files: {
      ".gitignore": "go.sum\n",
      "go.mod": "module app\ngo 1.19\nrequire example.test/twice v1.0.0\n",
      "a_test.go":
        'package app\nimport ("testing"; "example.test/twice")\nfunc TestTwice(t *testing.T) { if twice.Of(21) != 42 { t.Fail() } }\n',
    },
    setup: "go mod download example.test/twice",
    check: "go test ./...",
  },
  cargo: {
    files: {
      ".gitignore": "target\nCargo.lock\n",
      "Cargo.toml":
        '[package]\nname = "app"\nversion = "0.1.0"\nedition = "2021"\n[dependencies]\ntwice = { git = "file://$HOME/twice" }\n',
      "src/lib.rs": "#[test] fn twice() { assert_eq!(twice::of(21), 42); }\n",
    },
    // Only this line names the dependency's repository, so nothing else can read it.
    setup: "ls ~/twice && cargo fetch",
    check: "cargo test --offline",
  },
};

/** A user with Routelock, Node and pnpm in their home folder, as a version manager puts them there. */
function newUser() {
  const HOME = newFolder("user");
  const prefix = join(HOME, ".nvm/versions/node/current");
  const ours = (name) => join(import.meta.dirname, "../..", name);
  const packages = join(prefix, "lib/node_modules");
  cpSync(process.execPath, join(prefix, "bin/node"));
  for (const name of ["dist", "assets", "package.json", "node_modules/@electric-sql/pglite"])
    cpSync(ours(name), join(packages, "routelock", name), { recursive: true });
  cpSync(ours("test/hosts/node_modules/pnpm"), join(packages, "pnpm"), { recursive: true });
  cpSync(join(dirname(process.execPath), "../lib/node_modules/npm"), join(packages, "npm"), {
    recursive: true,
    dereference: true,
  });
  const starts = (script) => `#!/bin/sh\nexec node "${packages}/${script}" "$@"\n`;
  write(prefix, {
    "bin/npm": starts("npm/bin/npm-cli.js"),
    "bin/pnpm": starts("pnpm/bin/pnpm.cjs"),
    "bin/routelock": starts("routelock/dist/cli.js"),
  });
  write(HOME, {
    ".gitconfig": read(process.env.HOME, ".gitconfig"),
    ".npmrc": `registry=${URL}/npm/\n${URL.slice("http:".length)}/npm/:_authToken=${TOKEN}\naudit=false\nupdate-notifier=false\n`,
    ".config/pip/pip.conf": `[global]\nindex-url = ${URL}/pypi\ndisable-pip-version-check = true\n`,
    ".config/go/env": `GOPROXY=${URL}/go\nGONOSUMDB=example.test\nGOFLAGS=-mod=mod -modcacherw\n`,
  });
  const crate = {
    "Cargo.toml": '[package]\nname = "twice"\nversion = "1.0.0"\n',
    "src/lib.rs": "pub fn of(n: i32) -> i32 { n * 2 }\n",
  };
  git(HOME, "clone", repository(crate), "twice");
  return { HOME, PATH: `${prefix}/bin:/usr/bin:/bin` };
}
const env = newUser();
for (const folder of [process.env.TMPDIR, dirname(process.env.TMPDIR)]) chmodSync(folder, 0o755);

test.for(Object.keys(PROJECTS))(
  "%s: setup, an agent that runs the tests, and the checks all work",
  async (name) => {
    const { files, setup, check } = PROJECTS[name];
    const agent = { kind: "command", command: ["sh", "-c", `${check} && echo "as $(id -u)" > done.txt`] };
    const pipeline = {
      setup,
      checks: [check],
      agent,
      route: "solo",
      routes: { solo: ["development"] },
      sandbox: { network: false },
    };
    const texts = Object.entries(files).map(([path, text]) => [path, text.replace("$HOME", env.HOME)]);
    const cwd = join(env.HOME, name);
    cpSync(
      repository({ ...Object.fromEntries(texts), "routelock.json": JSON.stringify({ pipeline }) }),
      cwd,
      { recursive: true },
    );
    if (isRoot) execFileSync("chown", ["-R", `${NOBODY}:${NOBODY}`, env.HOME]);
    const routelock = (...args) =>
      promisify(execFile)("routelock", [...args, "--json"], {
        cwd,
        env,
        ...(isRoot && { uid: NOBODY, gid: NOBODY }),
      })
        .catch((failed) => failed)
        .then(({ stdout }) => JSON.parse(stdout));

    const { findings, data } = await routelock("run", "Say who you are");
    expect(data.item?.waitingFor, JSON.stringify(findings, null, 2)).toBe("delivery");
    const { exhibits } = (await routelock("approve", "RL-1", "delivery")).data;
    expect(exhibits[0].text).toMatch(/^done.txt.*\n1 file changed/);
    expect(exhibits.at(-1).text).toMatch(/\+as [1-9]/);
  },
);
