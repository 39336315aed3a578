import { existsSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { createAgent, runAgent } from "../../src/agents/run.ts";
import { supervise } from "../../src/system/process.ts";
import { isRunning, until } from "../support/cli.ts";
import { newFolder, read } from "../support/repository.ts";

/** A shell script stands in for the CLI, so that it can ignore the limits that it is given. */
async function run(
  kind,
  script,
  limits = {},
  { prompt = "Go.", stop = undefined, wrap = [], confinement = undefined } = {},
) {
  const [cwd, events] = [newFolder(), []];
  const assignment = {
    instructions: "Be good.",
    prompt,
    confinement,
    limits: { minutes: 1, silentMinutes: 1, turns: 50, costUsd: 5, tokens: 1000, ...limits },
  };
  const agent = createAgent({ kind, command: ["sh", "-c", script] });
  const around = {
    supervise: (argv, options) => supervise([...wrap, ...argv], { ...options, cwd }),
    signal: (stop ?? new AbortController()).signal,
    onEvent(event) {
      events.push(event);
      stop?.abort();
    },
  };
  return { ...(await runAgent(agent, assignment, around)), events, cwd };
}

const failed = (why) => ({ is: "failed", why: expect.stringMatching(why) });
const capture = (name) => `cat '${join(import.meta.dirname, "../fixtures/claude", name)}.jsonl'`;

describe.concurrent("limits are enforced from outside", () => {
  test("wall time ends the whole group, even one that ignores SIGTERM", { tags: ["ps"] }, async () => {
    const { ending, cwd } = await run(
      "command",
      "trap '' TERM; sleep 600 & echo $! > child; while :; do echo busy; sleep 0.1; done",
      { minutes: 0.02 },
    );
    expect(ending).toEqual(failed(/time limit/));
    await until(async () => !(await isRunning(read(cwd, "child").trim())));
  });

  test("silence", async () => {
    expect((await run("command", "sleep 600", { silentMinutes: 0.005 })).ending).toEqual(failed(/silent/));
  });

  test("turns", async () => {
    const turn = `echo '{"type":"assistant","message":{"id":"'$n'","content":[]}}'`;
    expect(
      (await run("claude", `for n in 1 1 2 3; do ${turn}; done; sleep 600`, { turns: 2 })).ending,
    ).toEqual(failed(/2 turns/));
  });

  test("cost, although the CLI reports success", async () => {
    expect((await run("claude", capture("background-tasks"), { costUsd: 0.001 })).ending).toEqual(
      failed(/past its budget/),
    );
  });

  test("what an agent leaves running ends with it", { tags: ["ps"] }, async () => {
    const { ending, cwd } = await run("command", "sleep 600 & echo $! > child");
    expect(ending).toEqual({ is: "finished" });
    await until(async () => !(await isRunning(read(cwd, "child").trim())));
  });
});

describe("Claude Code's stream, as captured", () => {
  test("several results are one run, whose cost is not summed", async () => {
    const { ending, costUsd, denied, events } = await run("claude", capture("background-tasks"));
    expect([ending, denied]).toEqual([{ is: "finished" }, ["Write"]]);
    expect(costUsd).toBeCloseTo(0.0088, 6);
    expect(events).toContainEqual({ type: "tool", tool: "Monitor", target: "touch viamonitor.txt" });
    expect(events.filter(({ type }) => type === "denied")).toHaveLength(1);
  });

  test("a hook's denial is seen", async () => {
    expect((await run("claude", capture("hook-deny"))).denied).toEqual(["Write"]);
  });

  test("a limit that is only the result's text is a limit", async () => {
    const result = '{"type":"result","is_error":false,"result":"Usage limit reached."}';
    expect((await run("claude", `echo '${result}'`)).ending).toMatchObject({ is: "rate-limited" });
  });

  test("`subtype: success` and exit 0 prove nothing", async () => {
    expect((await run("claude", capture("no-credit"))).ending).toEqual(failed(/Credit balance is too low/));
    expect((await run("claude", "echo 'All done'; echo null")).ending).toEqual(failed(/without a result/));
  });
});

describe("the relay", () => {
  test("passes on a prompt of any size, and ends a command that left the CLI's process group", {
    tags: ["ps"],
  }, async () => {
    const detach = `require("child_process").spawn("sh", ["-c", "echo $$ > child; echo out; exec sleep 600"], { detached: true, stdio: "inherit" })`;
    const script = `wc -c > size; '${process.execPath}' -e '${detach}'`;
    const stop = new AbortController();
    const { cwd } = await run("codex", script, {}, { prompt: "é\u2028\r\n".repeat(500_000), stop });
    expect(Number(read(cwd, "size"))).toBeGreaterThan(3_000_000);
    await until(async () => !(await isRunning(read(cwd, "child").trim())));
  });

  test.each([
    ["the CLI exits", "true"],
    ["the relay is killed", "kill -KILL $PPID"],
  ])("leaves no copy of the user's settings when %s", async (_, last) => {
    const { cwd } = await run("gemini", `ls -d "$GEMINI_CLI_HOME" > home; ${last}`);
    const home = read(cwd, "home").trim();
    expect(home).toMatch(/rl-\w+\/home$/);
    expect(existsSync(dirname(home))).toBe(false);
  });

  test("denies a call when the guard crashes", async () => {
    const crash = join(newFolder(), "crash.cjs");
    writeFileSync(crash, 'if (process.argv.includes("--confine")) process.exit(3);');
    const hook = join(import.meta.dirname, "../../assets/hosts/relay-hook.mjs");
    const script = `echo {} | '${process.execPath}' '${hook}' "$GEMINI_CLI_HOME/../socket" wait; echo $? > code`;
    const wrap = ["env", `NODE_OPTIONS=--require "${crash}"`];
    const { cwd, events } = await run("gemini", script, {}, { wrap, confinement: {} });
    expect(read(cwd, "code")).toBe("2\n");
    expect(events).toContainEqual({
      type: "denied",
      tool: "a tool",
      why: "Routelock could not judge this call.",
    });
  });

  test("ends a CLI whose transcript passes the limit of tokens, though it fires no hook", async () => {
    const script = `cd "$GEMINI_CLI_HOME/.gemini"; mkdir tmp; echo '{"id":"a","tokens":{"input":1001}}' > tmp/a.jsonl; sleep 600`;
    expect(await run("gemini", script)).toMatchObject({
      ending: failed(/limit of 1,000 tokens/),
      tokens: 1001,
    });
  });

  test("says so when a CLI recorded no usage", async () => {
    expect((await run("codex", "true")).events).toEqual([
      { type: "notice", text: "codex recorded no usage, so the limit of tokens did not hold." },
    ]);
  });

  test("names a wrap that drops stdin", async () => {
    const wrap = ["sh", "-c", 'exec "$@" </dev/null', "wrap"];
    expect((await run("codex", "true", {}, { wrap })).ending).toEqual(failed(/wrap must pass stdin on/));
  });

  test("names the CLI that failed", async () => {
    expect((await run("gemini", "no-such-agent")).ending).toEqual(
      failed(/^gemini exited 127.*no-such-agent/s),
    );
  });
});

test("a program that is not installed is named", async () => {
  expect((await run("command", "no-such-agent")).ending).toEqual(
    failed(/installed and on PATH\?.*no-such-agent/s),
  );
});

test("settings that cannot work are refused before any run", () => {
  expect(() => createAgent({ kind: "claude", tools: ["Read", "bash(npm *)"] })).toThrow(
    /"bash" .* grants nothing/,
  );
  expect(() => createAgent({ kind: "command" })).toThrow(/pipeline\.agent\.command/);
});
