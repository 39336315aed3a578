import { execFileSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { findProject } from "../../src/app/project.ts";
import { stateOf } from "../../src/app/prove/last-proof.ts";
import { userFolders } from "../../src/system/user-folders.ts";
import { barePath } from "../agents/gated.ts";
import { CLAUDE, claudeUser, run } from "../hosts/clis.ts";
import { writes } from "../support/claude-run.ts";
import { CLI, json, routelock } from "../support/cli.ts";
import { scriptedModel } from "../support/model.ts";
import { nodeTests, sample } from "../support/proof.ts";
import { commit, git, newFolder, read, repository, write } from "../support/repository.ts";
import { projectWithStopHook, stubbornModel, untested, wasTold } from "../support/stopping.ts";

const SETTINGS = ".claude/settings.json";
const hooksOf = (root) => JSON.parse(read(root, SETTINGS)).hooks;

/** `start` and `stop` run the registered lines as Claude Code would. */
async function conversation() {
  const root = await projectWithStopHook("claude");
  const hooks = hooksOf(root);
  const fire =
    (event) =>
    (fields = {}, env = {}) => {
      const out = execFileSync("sh", ["-c", hooks[event][0].hooks[0].command], {
        input: JSON.stringify({ cwd: root, session_id: "one", hook_event_name: event, ...fields }),
        encoding: "utf8",
        env: { ...process.env, CLAUDE_PROJECT_DIR: root, ...env },
      }).trim();
      return out && JSON.parse(out);
    };
  return { root, start: fire("UserPromptSubmit"), stop: fire("Stop") };
}

const SENT_BACK = {
  decision: "block",
  reason: expect.stringMatching(/^NOT PROVED.*\n✗ lib\.js:1: No test fails/),
};
const noticed = (text) => ({ systemMessage: expect.stringMatching(text) });
const GAVE_UP = noticed(/has stopped, but its work is not proved.*✗ lib\.js:1/s);

describe("set-up", () => {
  const init = (root, ...flags) => json(root, ["init", "--yes", "--agent", "claude", ...flags]);

  test("it is off until asked for, and then stays until it is taken out", async () => {
    const root = repository();
    expect((await init(root)).data.stopHooks).toEqual([]);
    const without = read(root, SETTINGS);
    expect(without).not.toContain("--prove");

    expect((await init(root, "--stop-hook")).data.stopHooks).toEqual(["claude"]);
    await init(root);
    await routelock(root, ["clear", "install", "--guard", "status-line"]);
    expect(Object.keys(hooksOf(root))).toEqual(expect.arrayContaining(["Stop", "UserPromptSubmit"]));

    await init(root, "--no-stop-hook");
    expect(hooksOf(root)).toEqual(JSON.parse(without).hooks);
    await init(root, "--stop-hook");
    await routelock(root, ["uninstall"]);
    expect(read(root, SETTINGS)).toBeUndefined();
  });

  test("doctor knows it, and misses a lost entry, which init brings back", async () => {
    const root = await projectWithStopHook("gemini");
    const path = ".gemini/settings.json";
    const about = async (check) =>
      (await json(root, ["doctor"])).findings.filter((each) => each.check === check);
    expect(await about("gemini-stop-hook")).toMatchObject([{ status: "pass" }]);

    const { hooks } = JSON.parse(read(root, path));
    write(root, { [path]: JSON.stringify({ hooks: { ...hooks, AfterAgent: undefined } }) });
    expect(await about("gemini-settings")).toMatchObject([{ status: "block" }]);
    await routelock(root, ["init", "--yes"]);
    expect(JSON.parse(read(root, path)).hooks).toEqual(hooks);
  });

  test("asking for it where no host can have it writes nothing", async () => {
    const root = repository();
    expect(await json(root, ["init", "--yes", "--agent", "opencode", "--stop-hook"])).toMatchObject({
      exit: 2,
    });
    expect(git(root, "status", "--porcelain")).toBe("");
  });
});

test("the digest of a checkout follows its files, and neither its commits nor its litter", async () => {
  const root = repository(sample.base);
  const project = await findProject(root);
  const digest = async () => (await stateOf(project)).files;
  const first = await digest();
  write(root, { "new\n é.js": "1" });
  const second = await digest();
  rmSync(join(root, "lib.js"));
  write(root, { "lib.js/index.js": "1" });
  const objects = git(root, "count-objects");
  const third = await digest();
  expect(new Set([first, second, third]).size).toBe(3);
  expect(git(root, "count-objects")).toBe(objects);

  commit(root);
  write(root, { "node_modules/a/index.js": "" });
  expect(await digest()).toBe(third);
});

test("a turn that changed nothing is not held for the user's own work", async () => {
  const { root, start, stop } = await conversation();
  for (const top of [7, 8]) {
    write(root, untested(top));
    expect([start(), stop()]).toEqual(["", ""]);
  }
  start();
  commit(root);
  expect(stop()).toBe("");
  expect(existsSync(join((await findProject(root)).state, "proofs"))).toBe(false);
});

test("an agent that was told and changes nothing may stop, and the user is told", async () => {
  const { root, start, stop } = await conversation();
  start();
  write(root, untested());
  // A prompt in mid-turn does not make the work so far the user's.
  start();
  expect([stop({ cwd: newFolder() }), stop()]).toEqual([SENT_BACK, GAVE_UP]);
  expect([start(), stop()]).toEqual(["", ""]);
  expect(git(root, "status", "--porcelain").trim()).toBe("M lib.js");
});

test("a commit on the main branch is proved too, and one that was pulled is not", async () => {
  const { root, start, stop } = await conversation();
  start();
  commit(root, untested(7));
  git(root, "update-ref", "refs/remotes/origin/main", "HEAD");
  expect(stop()).toBe("");

  start();
  commit(root, untested(8));
  expect((await routelock(root, ["prove"])).out).toMatch(/Nothing differs/);
  expect(stop()).toEqual(SENT_BACK);
});

test("what is for the owner holds nobody, and what needs no test says nothing", async () => {
  const { root, start, stop } = await conversation();
  start();
  write(root, { "NOTES.md": "Words.\n" });
  expect(stop()).toBe("");
  start();
  write(root, { "test/old.test.js": nodeTests(sample.CLAMP) });
  expect(stop()).toEqual(noticed(/for you to decide.*\? test\/old\.test\.js:\d+: .*signs.* no longer runs/s));
});

test("files that were just proved are not run again", { tags: ["atime"] }, async () => {
  const { root, start, stop } = await conversation();
  start();
  write(root, sample.fix);
  expect((await routelock(root, ["prove"])).exit).toBe(0);
  const { state } = await findProject(root);
  rmSync(join(state, "results"), { recursive: true });
  commit(root);
  expect(stop()).toEqual(noticed(/^Routelock proved this work/));
  expect(existsSync(join(state, "results"))).toBe(false);
});

test("a declaration counts for its very files, and a verdict on another base does not count", async () => {
  const { root, start, stop } = await conversation();
  start();
  write(root, untested());
  await routelock(root, ["prove", "--untestable=--json needs a printer", "--check", "true"]);
  expect(stop()).toEqual(noticed(/for you to decide.*2 tests pass.*--json needs a printer/s));

  start();
  git(root, "switch", "--quiet", "--create", "work");
  commit(root, untested(8));
  expect((await routelock(root, ["prove", "--base", "HEAD"])).exit).toBe(0);
  expect(stop()).toEqual(SENT_BACK);
  git(root, "commit", "--quiet", "--amend", "--message", "Tidy\n\nProof: refactor");
  expect(stop()).toEqual(noticed(/proved this work.*declared a refactor/s));
});

test("when it fails itself, the agent may stop", async () => {
  const { root, start, stop } = await conversation();
  commit(root, { "routelock.json": "{" });
  start();
  write(root, untested());
  expect(stop()).toEqual(noticed(/could not run.*routelock\.json.*→/s));
  expect([start(), stop()]).toEqual(["", ""]);

  const noState = { XDG_STATE_HOME: join(root, "lib.js") };
  expect([start({}, noState), stop({}, noState)]).toEqual(["", noticed(/could not run.*ENOTDIR/s)]);
  write(root, { "routelock.json": '{ "gates": { "onUnknown": "deny" } }' });
  expect(stop({ cwd: 1 })).toBe("");

  rmSync(join(root, "node_modules"), { recursive: true });
  const bare = { PATH: barePath() };
  expect([start({}, bare), stop({}, bare)]).toEqual(["", noticed(/not installed here/)]);
});

test("in a pipeline's work tree it stands aside", async () => {
  const { root, stop } = await conversation();
  const cwd = join(userFolders().state, "tree");
  git(root, "worktree", "add", "--detach", cwd);
  write(cwd, untested());
  expect([stop({ cwd }, { ROUTELOCK_ROLE: "developer" }), stop({ cwd })]).toEqual(["", SENT_BACK]);
});

describe("in the real Claude Code", () => {
  const DONE = { text: "Done." };
  const bash = (command) => ({ tools: [{ name: "Bash", input: { command } }] });
  const change = bash(`echo '${untested()["lib.js"]}' > lib.js`);
  const talk = (root, model) =>
    run(root, [...CLAUDE, "--verbose", "--output-format", "stream-json"], claudeUser(model));

  async function play(...turns) {
    const root = await projectWithStopHook("claude");
    const model = await scriptedModel(({ tools }) => (tools?.length && turns.shift()) || DONE);
    return { said: await talk(root, model), told: wasTold(model) };
  }

  test("the agent gets the findings, adds the test, and may stop", async () => {
    const { said, told } = await play(
      change,
      DONE,
      writes({ "test/new.test.js": sample.fix["test/new.test.js"] }),
    );
    expect(told).toEqual([false, false, true, true]);
    expect(said).toMatch(/Routelock proved this work/);
  });

  test("the agent declares a refactor, and may stop", async () => {
    const { said, told } = await play(change, DONE, bash(`node ${CLI} prove --refactor >/dev/null`));
    expect(told).toEqual([false, false, true, true]);
    expect(said).toMatch(/declared a refactor/);
  });

  test("an agent that never mends it is sent back three times", async () => {
    const root = await projectWithStopHook("claude");
    const model = await stubbornModel(() => root);
    expect(await talk(root, model)).toMatch(/has stopped, but its work is not proved/);
    expect(wasTold(model)).toEqual([false, true, true, true]);
  });

  test("an answer to a question is not held", async () => {
    const root = await projectWithStopHook("claude");
    write(root, untested());
    const model = await scriptedModel(() => DONE);
    expect(await talk(root, model)).not.toMatch(/not proved/i);
    expect(wasTold(model)).toEqual([false]);
  });
});
