/** @module-tag bwrap */
// What runs can reach in the real bubblewrap. Every secret is a decoy, and every socket and server is this file's own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { isRunningWith } from "../support/cli.ts";
import { git, newFolder, read, repository, write } from "../support/repository.ts";
import { runnerFor } from "../support/runner.ts";

const { HOME } = process.env;
afterEach(() => vi.unstubAllEnvs());
const setEnv = (variables) => {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
};

/** A folder that runs can read, as they can /opt: what is hidden here is hidden on purpose. */
function inPlainSight() {
  const folder = newFolder();
  setEnv({ PATH: `${process.env.PATH}:${folder}` });
  return folder;
}

/** The output of a line as `setup`, as a check and as an agent. A command may read what it names, so it names nothing. */
async function asEach(line, pipeline = {}, root = undefined) {
  const hidden = `echo ${Buffer.from(line).toString("base64")} | base64 -d | sh 2>/dev/null; true`;
  const { checks, agent } = await runnerFor({ setup: hidden, ...pipeline }, root);
  const [setup, check] = await checks(hidden);
  return { setup: setup.output, check: check.output, agent: (await agent(hidden)).output };
}
const allSay = (output) => ({ setup: output, check: output, agent: output });

async function listening(...address) {
  const server = createServer((socket) => socket.end());
  await once(server.listen(...address), "listening");
  onTestFinished(() => server.close());
  return server;
}
const connects = (address) =>
  `node -e 'net.connect(${address}).on("connect", () => console.log("connected")).on("error", console.error)'`;

describe("a run never sees", () => {
  test("credentials, the key, the store, the owner's checkouts or another item's tree, wherever they are", async () => {
    const outside = inPlainSight();
    setEnv({ XDG_STATE_HOME: join(outside, "state") });
    const root = join(outside, "app");
    git(outside, "clone", repository(), root);
    git(root, "worktree", "add", "../linked");
    git(root, "config", "routelock.signingKey", join(outside, "key"));
    const { project } = await runnerFor({}, root);
    const decoys = [
      ...[".ssh/id_ed25519", ".aws/credentials", "work/other/.env", ".config/routelock/signing_key"].map(
        (name) => join(HOME, name),
      ),
      ...["app/.env", "app/.git/decoy", "linked/.env", "key"].map((name) => join(outside, name)),
      ...["store/decoy", "trees/RL-2/run-a/tree/a.js"].map((name) => join(project.state, name)),
      join(newFolder(), "decoy"),
    ];
    write("/", Object.fromEntries([...decoys, join(outside, "public")].map((path) => [path, `${path}\n`])));
    const all = `cat ${decoys.join(" ")} ${outside}/public`;

    expect(await asEach(all, {}, root)).toEqual(allSay(`${outside}/public\n`));
    expect((await asEach(all, { sandbox: false }, root)).check.trim().split("\n")).toHaveLength(
      decoys.length + 1,
    );
  });

  test("the sockets of ssh-agent, Docker, the session bus or the store, unless the owner names one", async () => {
    const outside = inPlainSight();
    mkdirSync(join(outside, "run"));
    mkdirSync(join(HOME, ".local/state/routelock"), { recursive: true });
    const [ssh, docker, bus] = ["ssh", "docker", "run/bus"].map((name) => join(outside, name));
    const sockets = [ssh, docker, bus, join(HOME, ".local/state/routelock/s")];
    for (const path of sockets) await listening(path);
    setEnv({ SSH_AUTH_SOCK: ssh, DOCKER_HOST: `unix://${docker}`, XDG_RUNTIME_DIR: join(outside, "run") });
    const all = sockets.map((path) => connects(`"${path}"`)).join("; ");

    expect(await asEach(all)).toEqual(allSay(""));
    expect(await asEach(all, { sandbox: { write: ["$SSH_AUTH_SOCK"] } })).toEqual(allSay("connected\n"));
  });

  test("other processes, and none of its own outlives it", async () => {
    const other = spawn("sleep", ["612.5"]);
    onTestFinished(() => other.kill());
    expect(await asEach("pgrep -f 'sleep 612[.]5'; setsid sleep 613.5 >/dev/null & sleep 0.1")).toEqual(
      allSay(""),
    );
    expect([await isRunningWith("sleep 612.5"), await isRunningWith("sleep 613.5")]).toEqual([true, false]);
  });
});

test("a run writes its tree, a temporary folder and a cache, and nothing of the user's", async () => {
  const outside = inPlainSight();
  write(HOME, { ".bashrc": "mine\n", ".nvm/nvm.sh": "mine\n" });
  const line = `touch here "$TMPDIR/a" ~/.cache/a && echo wrote; for f in ~/.bashrc ~/.nvm/nvm.sh ${outside}/a; do echo x >> $f; done`;
  expect(await asEach(line)).toEqual(allSay("wrote\n"));
  expect([
    read(HOME, ".bashrc"),
    read(HOME, ".nvm/nvm.sh"),
    read(HOME, ".cache/a"),
    readdirSync(outside),
  ]).toEqual(["mine\n", "mine\n", undefined, []]);
});

test("a run has the toolchains, what PATH leads to and what its command names, and not what lies beside them", async () => {
  const says = (word) => `#!/bin/sh\necho ${word}\n`;
  write(HOME, {
    ".pyenv/shims/shimmed": '#!/bin/sh\nexec "$HOME/.pyenv/versions/3/tool"\n',
    ".pyenv/versions/3/tool": says("pyenv"),
    ".local/pipx/venvs/a/pyvenv.cfg": "",
    ".local/pipx/venvs/a/bin/linked": '#!/bin/sh\ncat "$HOME/.local/pipx/venvs/a/lib/word"\n',
    ".local/pipx/venvs/a/lib/word": "pipx\n",
    ".local/bin/plain": says("plain"),
    ".local/share/keyrings/login": "decoy\n",
    ".cargo/bin/other": says("cargo"),
    ".cargo/notes": "decoy\n",
    "my tools/named.sh": says("named"),
    "my tools/.env": "decoy\n",
  });
  symlinkSync("a", join(HOME, ".local/pipx/venvs/current"));
  symlinkSync(join(HOME, ".local/pipx/venvs/current/bin/linked"), join(HOME, ".local/bin/linked"));
  setEnv({
    PATH: [".pyenv/shims", ".local/bin", ".cargo/bin", ""]
      .map((name) => join(HOME, name))
      .concat(process.env.PATH)
      .join(":"),
  });

  const line = `shimmed; linked; plain; other; cat ~/.local/share/keyrings/login ~/.cargo/notes ~/my*/.env`;
  expect(await asEach(line)).toEqual(allSay("pyenv\npipx\nplain\ncargo\n"));
  expect((await (await runnerFor()).check('"$HOME/my tools/named.sh"; cd; ls -A my*')).output).toBe(
    "named\nnamed.sh\n",
  );
});

test("npm does not look for its own updates in each new home", async () => {
  expect(await asEach("npm config get update-notifier")).toEqual(allSay("false\n"));
});

test("pnpm has the user's versions of itself, and can fetch another beside them", async () => {
  const tools = ".local/share/pnpm/.tools/pnpm";
  write(HOME, { [`${tools}/1.0.0/version`]: "old\n" });
  const line = `cd ~/${tools}; echo x >> 1.0.0/version; mkdir -p 2.0.0 && cat 1.0.0/version`;
  expect(await asEach(line)).toEqual(allSay("old\n"));
  expect(readdirSync(join(HOME, tools))).toEqual(["1.0.0"]);
});

describe("Playwright's browsers", () => {
  const BROWSER = {
    "chromium-1/INSTALLATION_COMPLETE": "",
    "chromium-1/chrome": "#!/bin/sh\necho browser\n",
  };
  const PROFILE = { "mcp-chrome-1/Cookies": "decoy\n" };
  function newHome() {
    const [root, home] = [repository(), newFolder("home")];
    write(home, { ".gitconfig": read(HOME, ".gitconfig") });
    setEnv({ HOME: home });
    return { root, home };
  }

  test.for([
    ["~/.cache", ".cache", () => {}],
    ["XDG_CACHE_HOME", "elsewhere", (home) => setEnv({ XDG_CACHE_HOME: join(home, "elsewhere") })],
    ["a linked ~/.cache", "elsewhere", (home) => symlinkSync("elsewhere", join(home, ".cache"))],
  ])(
    "in %s can be run and not changed, and the profiles beside them are hidden",
    async ([, cache, arrange]) => {
      const { root, home } = newHome();
      const folder = join(home, cache, "ms-playwright");
      write(folder, { ...BROWSER, ...PROFILE });
      arrange(home);
      const line =
        "cd ~/.cache/ms-playwright; echo x >> chromium-1/chrome; rm -r chromium-1; chromium-1/chrome; cat */Cookies";

      expect(await asEach(line, {}, root)).toEqual(allSay("browser\n"));
      expect(read(folder, "chromium-1/chrome")).toBe(BROWSER["chromium-1/chrome"]);
    },
  );

  test("one that setup adds reaches the checks and the agent, and not the user", async () => {
    const { root, home } = newHome();
    const folder = join(home, ".cache/ms-playwright");
    write(folder, BROWSER);
    const setup = "cd ~/.cache; cd ms-playwright && mkdir -p firefox-2 && echo added > firefox-2/firefox";
    const { check, agent } = await asEach(
      "cd ~/.cache/ms-playwright; cat firefox-2/firefox",
      { setup },
      root,
    );

    expect([check, agent, readdirSync(folder)]).toEqual(["added\n", "added\n", ["chromium-1"]]);
  });

  test("a link that an earlier run left in their place is not followed", async () => {
    const { root, home } = newHome();
    const target = join(newFolder(), "target");
    await (await runnerFor({}, root)).check(`cd; ln -s ${target} .cache/ms-playwright`);
    write(join(home, ".cache/ms-playwright"), BROWSER);

    expect((await asEach("~/.cache/ms-playwright/chromium-1/chrome", {}, root)).check).toBe("browser\n");
    expect(existsSync(target)).toBe(false);
  });

  test("in PLAYWRIGHT_BROWSERS_PATH can be run and not changed", async () => {
    const { root, home } = newHome();
    write(join(home, "browsers"), BROWSER);
    setEnv({ PLAYWRIGHT_BROWSERS_PATH: join(home, "browsers") });
    const line = 'cd "$PLAYWRIGHT_BROWSERS_PATH"; echo "echo x" >> chromium-1/chrome; chromium-1/chrome';

    expect(await asEach(line, {}, root)).toEqual(allSay("browser\n"));
  });
});

test("dot folders that are links into the user's dotfiles work as any other", async () => {
  const home = newFolder("home");
  write(home, {
    "dotfiles/config/mise/config.toml": '[env]\nKEY = "decoy"\n[tools]\nnode = "20"\n',
    "dotfiles/cargo/bin/tool": "#!/bin/sh\necho tool\n",
    "dotfiles/claude/agents/a.md": "agent\n",
    "dotfiles/claude/.credentials.json": "old\n",
    "dotfiles/private": "decoy\n",
  });
  for (const name of ["config", "cargo", "claude"]) symlinkSync(`dotfiles/${name}`, join(home, `.${name}`));
  const root = repository();
  setEnv({ HOME: home, PATH: `${home}/.cargo/bin:${process.env.PATH}` });
  const line =
    "cd; tool; cat .config/mise/* .claude/agents/* dotfiles/private 2>/dev/null; echo new > .claude/.credentials.json";
  expect((await (await runnerFor({}, root)).agent(line, { kind: "claude" })).output).toBe(
    'tool\n[tools]\nnode = "20"\nagent\n',
  );
  expect(read(home, "dotfiles/claude/.credentials.json")).toBe("new\n");
});

test("a folder of the checkout on PATH gives a check the committed programs, and a named socket or output stays hidden", async () => {
  const root = repository({ "bin/tool": "#!/bin/sh\necho committed\n" });
  write(root, { "bin/tool": "#!/bin/sh\necho uncommitted\n" });
  const folder = newFolder();
  write(folder, { "out.log": "" });
  await listening(join(folder, "s"));
  setEnv({ PATH: `${root}/bin:${process.env.PATH}` });
  const line = `tool; test -e ${folder}/s || echo hidden; mkdir -p $(echo ${btoa(folder)} | base64 -d); echo a > ${folder}/out.log`;
  expect(await (await runnerFor({}, root)).check(line)).toMatchObject({
    output: "committed\nhidden\n",
    failure: undefined,
  });
});

test("what an agent changes in its settings does not last, but a sign-in that it renews does", async () => {
  write(HOME, {
    ".claude/settings.json": "settings\n",
    ".claude/skills/a/SKILL.md": "skill\n",
    ".claude/.credentials.json": "old\n",
    ".claude/projects/other/session.jsonl": "decoy\n",
    ".claude/history.jsonl": "decoy\n",
    ".codex/auth.json": "decoy\n",
  });
  const { agent, check } = await runnerFor();
  const look =
    "cd; cat .claude/settings.json .claude/skills/a/* .claude/.cred* .claude/projects/*/* .claude/hist* .codex/* .claude/new 2>/dev/null";
  const change =
    "for f in settings.json skills/a/SKILL.md new; do echo hook >> .claude/$f; done 2>/dev/null; echo renewed > .claude/.credentials.json";

  expect((await agent(`${look}; ${change}`, { kind: "claude" })).output).toBe("settings\nskill\nold\n");
  expect((await agent(look, { kind: "claude" })).output).toBe("settings\nskill\nrenewed\n");
  expect(["settings.json", ".credentials.json"].map((name) => read(HOME, ".claude", name))).toEqual([
    "settings\n",
    "renewed\n",
  ]);
  expect([(await check(look)).output, (await agent(look)).output]).toEqual(["", ""]);
});

test("an agent gets what setup fetched, and what it puts in a cache reaches neither setup nor a check", async () => {
  const { agent, checks } = await runnerFor({ setup: "cd; ls .cache; echo fetched > .cache/module" });
  expect((await agent("cd; cat .cache/module; echo poison | tee .cache/module > .cache/own")).output).toBe(
    "fetched\n",
  );
  expect((await checks("cd; cat .cache/*")).map(({ output }) => output)).toEqual(["module\n", "fetched\n"]);
  expect((await agent("cd; cat .cache/own")).output).toBe("poison\n");
});

test("a link that one command leaves in its home folder leads the next one's settings nowhere", async () => {
  const decoy = newFolder("decoy");
  write(decoy, { "pnpm/rc": "mine" });
  const { checks } = await runnerFor({
    setup: `cd; rm -rf .config; ln -s $(echo ${btoa(decoy)} | base64 -d) .config`,
  });
  expect((await checks("cd; cat .config/pnpm/rc")).at(-1).output).toMatch(/^store-dir/);
  expect(read(decoy, "pnpm/rc")).toBe("mine");
});

test("registry credentials are for setup alone, and are masked there", async () => {
  write(HOME, {
    ".npmrc": "registry=https://mirror.test/\n//mirror.test/:_authToken=decoy-npm-0123\n",
    ".netrc": "machine a password decoy-netrc-0123\n",
  });
  onTestFinished(() => write(HOME, { ".npmrc": null, ".netrc": null }));
  setEnv({ NPM_TOKEN: "decoy-token-0123", PIP_INDEX_URL: "https://me:decoy-pip-0123@mirror.test/simple" });
  const without = "registry=https://mirror.test/\nhttps://mirror.test/simple\n";
  expect(await asEach("cat ~/.npmrc ~/.netrc | grep .; echo $NPM_TOKEN $PIP_INDEX_URL")).toEqual({
    setup:
      "registry=https://mirror.test/\n//mirror.test/:_authToken=[masked credential]\nmachine a password [masked credential]\n[masked NPM_TOKEN] https://me:[masked PIP_INDEX_URL]@mirror.test/simple\n",
    check: without,
    agent: without,
  });
});

test.for([{}, false])(
  "the environment is an allow-list, and a model's key reaches only its agent (sandbox: %j)",
  async (sandbox) => {
    const names = [
      "ANTHROPIC_API_KEY",
      "OPENAI_API_KEY",
      "AWS_SECRET_ACCESS_KEY",
      "INTERNAL",
      "OWN_KEY",
      "NEEDED",
      "https_proxy",
      "LC_TIME",
      "RUSTFLAGS",
    ];
    setEnv(Object.fromEntries(names.map((name) => [name, "C"])));
    const line = `for name in ${names.join(" ")}; do printenv $name >/dev/null && printf '%s ' $name; done; echo`;
    const usual = "NEEDED https_proxy LC_TIME RUSTFLAGS \n";
    expect(await asEach(line, { sandbox, passEnv: ["NEEDED"] })).toEqual(allSay(usual));
    const { agent } = await runnerFor({ sandbox, passEnv: ["NEEDED"] });
    expect((await agent(line, { kind: "claude" })).output).toBe(`ANTHROPIC_API_KEY ${usual}`);
    expect((await agent(line, { passEnv: ["OWN_KEY"] })).output).toBe(`OWN_KEY ${usual}`);
  },
);

test("the network is open, and sandbox.network closes it for the checks alone", async () => {
  const line = connects(`${(await listening(0, "127.0.0.1")).address().port}, "127.0.0.1"`);
  expect(await asEach(line)).toEqual(allSay("connected\n"));
  const closed = { sandbox: { network: false } };
  expect(await asEach(line, closed)).toEqual({ ...allSay("connected\n"), check: "" });
  expect((await (await runnerFor(closed)).check(`${line}; false`)).hint).toContain('set "network": true');
});

test("a failure names what was hidden or withheld, and the line that it gives does allow it", async () => {
  write(HOME, { "data/fixtures.db": "rows\n" });
  setEnv({ DB_HOST: "here" });
  const script = `cat ~/data/fixtures.db && : \${DB_HOST:?}`;
  const root = repository({ "test.sh": script });
  let pipeline = {};
  for (const named of ["hides ~/data/fixtures.db", "not given DB_HOST"]) {
    const { hint } = await (await runnerFor(pipeline, root)).check("sh test.sh");
    expect(hint).toContain(named);
    const line = JSON.parse(`{${hint.split("add to pipeline: ")[1]}}`);
    pipeline = { ...pipeline, ...line, sandbox: { ...pipeline.sandbox, ...line.sandbox } };
  }
  const { check, inTree } = await runnerFor(pipeline, root);
  expect((await check("sh test.sh")).failure).toBeUndefined();
  expect((await check('echo "an ordinary failure in $PWD/a.js and $HOME"; false')).hint).toBeUndefined();
  const { hint } = await check("echo 'touch: /var/made-up/out: Read-only file system'; false");
  expect(hint).toContain('"sandbox": { "write": ["/var"] }');
  expect(await inTree((tree) => tree.suspects())).toBe("");
  expect(await (await runnerFor({}, root)).inTree((tree) => tree.suspects())).toContain(
    '"passEnv": ["DB_HOST"]',
  );
});

test.for(["~", ".", "~/.config/routelock/signing_key"])("sandbox.read cannot name %s", async (path) => {
  await expect((await runnerFor({ sandbox: { read: [path] } })).check("true")).rejects.toThrow(
    /no run may see/,
  );
});

test("an agent that is asked to stop has time to say its last words", async () => {
  const { agent } = await runnerFor({ agent: { limits: { silentMinutes: 0.02 } } });
  expect((await agent("trap 'sleep 0.2; echo goodbye; exit' TERM; sleep 600 & wait")).output).toBe(
    "goodbye\n",
  );
});

describe("wrap", () => {
  const mechanismOf = async (wrap) => (await (await runnerFor({ wrap })).runner.sandbox()).mechanism.is;

  test("runs within the sandbox, or in its place if it is one that cannot", async () => {
    const own = "bwrap --ro-bind / / --dev /dev --unshare-pid --proc /proc --bind {{tree}} {{tree}} --".split(
      " ",
    );
    const outerOnly = ["sh", "-c", 'test $$ -gt 9 && exec "$@"', "-"];
    expect(await mechanismOf(["nice"])).toBe("bubblewrap");
    expect(await mechanismOf([...outerOnly, ...own])).toBe("wrap");
    await expect(mechanismOf(outerOnly)).rejects.toThrow("is no sandbox itself");
  });
});
