// What the drivers of Codex, Gemini CLI and opencode make of captured streams.
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { createAgent } from "../../src/agents/run.ts";
import { endingForError, limitAnnouncedIn } from "../../src/agents/usage-limit.ts";
import { newFolder, read } from "../support/repository.ts";

const KINDS = ["codex", "gemini", "opencode"];
const interactive = { isolated: { folder: newFolder(), as: "interactive" } };

const capture = (name) =>
  read(join(import.meta.dirname, "../fixtures"), `${name}.jsonl`)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const exit = (code) => ({ type: "routelock.exit", code });
const hook = (event) => ({ type: "routelock.hook", event });
const call = (event, caller = 0) => ({ type: "routelock.call", event, caller, guardSaid: "" });

function launched(kind, more = {}) {
  const launch = createAgent({ kind })({ instructions: "", prompt: "", ...more });
  const [events, orders] = [[], []];
  const stdin = { write: (line) => orders.push(JSON.parse(line)), end: () => orders.push("end") };
  const reply = launch.connect(stdin, (event) => events.push(event));
  const feed = (...lines) => {
    for (const line of lines)
      events.push(...launch.read(typeof line === "string" ? line : JSON.stringify(line)));
  };
  const all = (type) => events.filter((event) => event.type === type);
  return { feed, reply, orders, all, ending: (stderr = "") => launch.ending({ code: 0, stderr }) };
}

function replay(kind, lines, code = 0) {
  const run = launched(kind);
  run.feed(...lines, exit(code));
  return run;
}

const failed = (why) => ({ is: "failed", why: expect.stringMatching(why) });

describe.each([
  ["codex", 5, ["/repo/ok.txt", "/repo/denied.txt", "/bin/bash -lc 'touch exit2.txt'"]],
  ["gemini", 6, ["ok.txt", "ok.txt", "denied.txt"]],
  ["opencode", 5, ["/repo/ok.txt", "/repo/ok.txt", "/repo/denied.txt"]],
])("%s", (kind, turns, targets) => {
  const lines = capture(`${kind}/tools`);

  test("a whole run gives its turns, calls, outputs and last words", () => {
    const { all, ending } = replay(kind, lines);
    expect(ending()).toEqual({ is: "finished" });
    expect(all("turn")).toHaveLength(turns);
    expect(
      all("tool")
        .slice(0, 3)
        .map(({ target }) => target),
    ).toEqual(targets);
    expect(all("output").at(-1).text).toContain("not a tty");
    expect(all("text")).toEqual([{ type: "text", text: "fin" }]);
  });

  test("neither the exit code nor the stream alone finishes a run", () => {
    expect(replay(kind, lines.slice(0, -1)).ending()).toEqual(failed(/without a result/));
    expect(replay(kind, lines, 3).ending("Out of memory")).toEqual(failed(/exited 3.*Out of memory/s));
  });

  test("a limit that is only text, with exit code 0, is a limit", () => {
    const notice = "You've hit your usage limit. Try again in 2 hours.";
    const said = lines.map((line) => JSON.stringify(line).replace('"fin"', JSON.stringify(notice)));
    const limited = { is: "rate-limited", why: notice, resetsAt: expect.any(String) };
    expect(replay(kind, said).ending()).toEqual(limited);
    expect(replay(kind, [notice]).ending()).toEqual(limited);
    expect(replay(kind, []).ending(notice)).toEqual(limited);
  });

  test("words about a limit, after which it went on working, are none", () => {
    const silent = lines.filter((line) => !JSON.stringify(line).includes('"fin"'));
    expect(replay(kind, ["Rate limit exceeded.", ...silent]).ending()).toEqual({ is: "finished" });
  });

  test("a run that went on after its end, and then broke off, has not finished", () => {
    const again = lines.slice(0, -1).map((line) => JSON.stringify(line).replaceAll('"id":"', '"id":"2'));
    expect(replay(kind, [...lines, ...again]).ending()).toEqual(failed(/without a result/));
  });

  test("without our hook, a role goes on with a notice and an Executor fails", () => {
    const role = launched(kind, { confinement: {} });
    const executor = launched(kind, interactive);
    for (const run of [role, executor]) run.feed(...lines, exit(0));
    expect(role.all("notice")).toEqual([
      { type: "notice", text: expect.stringMatching(/only after the run/) },
    ]);
    expect([role.ending(), executor.ending()]).toEqual([
      { is: "finished" },
      failed(/did not load Routelock's hook/),
    ]);
  });

  test("no line throws", () => {
    const events = capture(`hosts/${kind}`);
    const known = [...lines, ...events.map(hook), ...events.map(call), exit(0)];
    const spoiled = fc
      .tuple(fc.constantFrom(...known), fc.nat(40), fc.jsonValue())
      .map(([line, place, value]) => {
        let count = 0;
        return JSON.stringify(line, (_, own) => (count++ === place ? value : own));
      });
    const anyLines = fc.array(fc.oneof(fc.string(), fc.json(), spoiled, spoiled), { size: "medium" });
    fc.assert(
      fc.property(anyLines, fc.constantFrom({}, interactive), (given, more) => {
        const run = launched(kind, more);
        run.feed(...given);
        const ending = run.ending();
        return ending.is === "finished" || ending.why.trim() !== "";
      }),
    );
  });
});

test("an error names its cause, whatever the exit code", () => {
  expect(replay("gemini", capture("gemini/error")).ending()).toEqual(failed(/API Error: bad/));
  expect(replay("opencode", capture("opencode/error")).ending()).toEqual(failed(/^bad$/));
  const { is, resetsAt } = replay("codex", capture("codex/usage-limit")).ending();
  expect([is, new Date(resetsAt).toTimeString().slice(0, 5)]).toEqual(["rate-limited", "12:00"]);
});

test("opencode's cost is the sum of its steps", () => {
  const priced = capture("opencode/tools").map((line) =>
    JSON.stringify(line).replace('"cost":0', '"cost":0.25'),
  );
  expect(replay("opencode", priced).all("cost").at(-1)).toEqual({ type: "cost", usd: 1.25 });
});

test("opencode keeps the settings in its variable, comments or not", () => {
  vi.stubEnv("OPENCODE_CONFIG_CONTENT", '{ /* never */ "permission": { "webfetch": "deny", } }');
  const { stdin } = createAgent({ kind: "opencode" })({ instructions: "", prompt: "" });
  vi.unstubAllEnvs();
  const { env } = JSON.parse(stdin.split("\n")[0]);
  expect(JSON.parse(env.OPENCODE_CONFIG_CONTENT).permission).toEqual({ webfetch: "deny" });
});

test("a temporary folder too deep for a socket is refused", () => {
  const creating = (bytes) => () => {
    vi.stubEnv("TMPDIR", "/".padEnd(bytes, "t"));
    try {
      createAgent({ kind: "codex" });
    } finally {
      vi.unstubAllEnvs();
    }
  };
  expect(creating(80)).not.toThrow();
  expect(creating(81)).toThrow(/too long for the socket/);
});

describe("a pending call", () => {
  const asking = (hook_event_name, tool_name, command, more = {}) => ({
    hook_event_name,
    cwd: "/repo",
    tool_name,
    tool_input: { command },
    ...more,
  });
  const settled = ({ orders }) => orders.map(({ caller, refusal }) => [caller, refusal]);

  test("whose end Codex never reports does not keep the next one waiting", () => {
    vi.useFakeTimers();
    const run = launched("codex", interactive);
    const patch = "*** Begin Patch\n*** Add File: a\n+a\n*** Add File: ../b\n+b\n*** End Patch\n";
    run.feed(
      hook({ hook_event_name: "SessionStart", model: "m" }),
      call(asking("PreToolUse", "apply_patch", patch, { tool_use_id: "one" })),
    );
    expect(run.all("pending")).toMatchObject([{ call: { does: "edit", target: "/repo/a", others: ["/b"] } }]);
    run.reply({ is: "release", id: "one" });
    run.feed(call(asking("PreToolUse", "Bash", "ls", { tool_use_id: "two" }), 1));
    vi.runAllTimers();
    vi.useRealTimers();
    expect(run.all("done")).toMatchObject([{ id: "one", exit: undefined }]);
    expect(settled(run)).toEqual([[0, undefined]]);
  });

  test("of Gemini CLI is the model's first, whichever hook comes first", () => {
    const run = launched("gemini", interactive);
    const tool_name = "run_shell_command";
    run.feed(
      hook({ hook_event_name: "SessionStart" }),
      ...["ls", "pwd"].map((command) => ({
        type: "tool_use",
        tool_name,
        tool_id: command,
        parameters: { command },
      })),
      ...["pwd", "ls"].map((command, caller) => call(asking("BeforeTool", tool_name, command), caller)),
    );
    expect(run.all("pending")).toMatchObject([{ call: { id: "ls" } }]);
    expect(settled(run)).toEqual([[0, expect.stringMatching(/Call it again/)]]);
  });
});

describe("a usage limit in words", () => {
  const now = new Date(2026, 11, 25, 10, 0);

  test.each([
    ["Usage limit reached. Try again at 3:05 PM.", new Date(2026, 11, 25, 15, 6)],
    ["Usage limit reached. Try again at Jan 2nd, 2027 12:30 AM.", new Date(2027, 0, 2, 0, 31)],
    [
      "You have exhausted your capacity on this model. Your quota will reset after 1h2m3s.",
      new Date(2026, 11, 25, 11, 2, 3),
    ],
    ["Usage limit reached. It will reset in 2 days 3 hours.", new Date(2026, 11, 27, 13, 0)],
    ["Rate limit reached for tokens. Please try again in 250ms.", new Date(2026, 11, 25, 10, 0, 0, 250)],
    ["exceeded retry limit, last status: 429 Too Many Requests", undefined],
    ["Quota exceeded. Retry in 1.2.3s.", undefined],
  ])("%s", (why, resets) => {
    expect(endingForError(why, now)).toEqual({ is: "rate-limited", why, resetsAt: resets?.toISOString() });
  });

  test.each([
    "Rate limit exceeded responses now carry Retry-After.",
    'The API now answers "You have hit your usage limit".',
    "Rate limit reached: done.\nI added the tests too.",
  ])("an agent's report is none: %j", (words) => {
    expect(limitAnnouncedIn(words)).toBeUndefined();
  });
});

test.each(KINDS)("%s refuses tools that it would ignore", (kind) => {
  expect(() => createAgent({ kind, tools: ["Read"] })).toThrow(/Claude Code's rules/);
});
