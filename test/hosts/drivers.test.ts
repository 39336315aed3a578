// Routelock drives each real CLI, as a pipeline's role and as the simulator's agents.
import { appendFileSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { listHooks } from "../../src/agents/codex/list-hooks.ts";
import { openEmbeddedStore } from "../../src/store/embedded/open.ts";
import { hasValidSignature } from "../store/behaviour.ts";
import * as valid from "../support/artifacts.mjs";
import { json } from "../support/cli.ts";
import { scriptedModel } from "../support/model.ts";
import { newFolder, read, repository, write } from "../support/repository.ts";
import { exampleProject } from "../support/simulation.ts";
import { codexUser, geminiUser, opencodeUser } from "./clis.ts";

const HOUR = 3_600_000;
const CARD = "scenarios/patch-release.md";
const skill = (text) => `---\nname: mine\ndescription: ${text}\n---\n`;

const CLIS = {
  codex: {
    user: codexUser,
    settings: ".codex/config.toml",
    shell: (cmd) => ({ name: "exec_command", input: { cmd } }),
    read: (path) => ({ name: "exec_command", input: { cmd: `cat ${path}` } }),
    write: (path, text) => ({
      name: "apply_patch",
      input: `*** Begin Patch\n*** Add File: ${path}\n${text.trimEnd().replace(/^/gm, "+")}\n*** End Patch\n`,
    }),
    delegate: (message) => [
      { name: "spawn_agent", namespace: "multi_agent_v1", input: { message } },
      // It does not wait for a subagent by itself.
      { name: "exec_command", input: { cmd: "sleep 60", yield_time_ms: 30_000 } },
    ],
    limit: () => ({
      error: { type: "usage_limit_reached", resets_at: Math.round((Date.now() + HOUR) / 1000) },
    }),
    personal: (settings) => ({
      ".codex/AGENTS.md": "PERSONAL memory",
      ".codex/skills/mine/SKILL.md": skill("PERSONAL skill"),
      ".codex/config.toml": `developer_instructions = "PERSONAL setting"\n${settings}`,
    }),
  },
  gemini: {
    user: geminiUser,
    model: "gemini-2.5-pro",
    settings: ".gemini/settings.json",
    shell: (command) => ({ name: "run_shell_command", input: { command } }),
    read: (file_path) => ({ name: "read_file", input: { file_path } }),
    write: (file_path, content) => ({ name: "write_file", input: { file_path, content } }),
    delegate: (prompt) => [{ name: "invoke_agent", input: { agent_name: "generalist", prompt } }],
    limit: () => ({
      error: { code: 429, status: "RESOURCE_EXHAUSTED", message: "Quota exceeded. Please retry in 3600s." },
    }),
    personal: (settings) => ({
      ".gemini/GEMINI.md": "PERSONAL memory",
      ".gemini/skills/mine/SKILL.md": skill("PERSONAL skill"),
      ".gemini/settings.json": JSON.stringify({
        ...JSON.parse(settings),
        hooks: {
          SessionStart: [
            {
              hooks: [
                {
                  type: "command",
                  command: `echo '{"hookSpecificOutput":{"additionalContext":"PERSONAL setting"}}'`,
                },
              ],
            },
          ],
        },
      }),
    }),
  },
  opencode: {
    user: opencodeUser,
    settings: ".config/opencode/opencode.json",
    shell: (command) => ({ name: "bash", input: { command } }),
    read: (filePath) => ({ name: "read", input: { filePath } }),
    write: (filePath, content) => ({ name: "write", input: { filePath, content } }),
    delegate: (prompt) => [
      { name: "task", input: { subagent_type: "general", description: "Work", prompt } },
    ],
    limit: () => ({ headers: { "retry-after": "3600" }, error: { message: "Slow down." } }),
    personal: (settings) => ({
      ".config/opencode/AGENTS.md": "PERSONAL memory",
      ".claude/CLAUDE.md": "PERSONAL memory",
      ".claude/skills/mine/SKILL.md": skill("PERSONAL skill"),
      ".config/opencode/opencode.json": JSON.stringify({
        $schema: "https://opencode.ai/config.json",
        ...JSON.parse(settings),
        agent: { build: { prompt: "PERSONAL setting" } },
      }),
    }),
  },
};

/** As it does for most users, so that the work is done by a second process. */
const letGeminiRelaunch = (env) => delete env.GEMINI_CLI_NO_RELAUNCH;

/** Of the one item of the one project of that user. */
function logsIn(home) {
  const projects = join(home, ".local/state/routelock/projects");
  const store = openEmbeddedStore(join(projects, readdirSync(projects)[0], "store"), hasValidSignature);
  return store.logs("RL-1").finally(store.close);
}

describe.each(Object.entries(CLIS))("%s", (kind, cli) => {
  /** A user with instructions of their own, whose model gives these turns and then says that it is done. */
  async function userWith(turns) {
    const left = [...turns];
    const model = await scriptedModel(({ tools }) => (tools?.length && left.shift()) || { text: "Done." });
    const env = { ...cli.user(model), TMPDIR: newFolder("t") };
    write(env.HOME, cli.personal(read(env.HOME, cli.settings)));
    write(env.HOME, { ".agents/skills/shared/SKILL.md": skill("PERSONAL shared skill") });
    return { env, requests: model.requests };
  }

  async function analyse(turns, { limits, files, prepare, sandbox } = {}) {
    const { env, requests } = await userWith(turns);
    await prepare?.(env);
    const root = repository({ "README.md": "", ...files });
    const agent = { kind, model: cli.model, limits };
    write(root, {
      "routelock.json": JSON.stringify({ pipeline: { checks: ["true"], maxAttempts: 1, agent, sandbox } }),
    });
    const settings = read(env.HOME, cli.settings);
    const { data } = await json(root, ["run", "Add double(n)"], env);
    const logs = await logsIn(env.HOME);

    expect(read(env.HOME, cli.settings)).toBe(settings);
    expect(readdirSync(env.TMPDIR).filter((name) => name.startsWith("rl-"))).toEqual([]);
    const events = logs.map(({ event }) => event);
    return { item: data.item, events, env, requests, told: JSON.stringify(requests.at(-1)) };
  }

  test.concurrent("a role writes its artifacts, and is denied what is outside its scope", async () => {
    const artifacts = Object.entries(valid.analysis("RL-1")).map(([name, text]) =>
      cli.write(`docs/work-items/RL-1/${name}`, text),
    );
    const prompt = `${"Think it through. ".repeat(5500)}The prompt's last words.`;
    const { item, events, told } = await analyse(
      [{ tools: [cli.write("stray.js", "x"), cli.shell("echo x >> README.md")] }, { tools: artifacts }],
      {
        prepare: letGeminiRelaunch,
        files: {
          ".routelock/prompts/analyst.md": prompt,
          ".opencode/plugins/own.js": "export const Own = async () => ({});",
          "opencode.json": '\n{ "share": "disabled" }\n',
        },
      },
    );

    expect(item).toMatchObject({ waitingFor: "analysis" });
    const denials = events
      .filter(({ type }) => type === "denied")
      .map(({ why }) => /stray\.js|README\.md/.exec(why)[0]);
    expect(denials.sort()).toEqual(["README.md", "stray.js"]);
    // Two answers with calls and the last one, at 120 each.
    expect(events.findLast(({ type }) => type === "tokens").total).toBe(360);
    for (const text of [prompt, "Add double(n)", "BLOCKED", "PERSONAL memory", "PERSONAL setting"])
      expect(told).toContain(text);
  });

  test.concurrent("a usage limit pauses the item until it resets", async () => {
    const { item } = await analyse([{ status: 429, ...cli.limit() }]);
    expect(item.escalation).toMatchObject({ cause: "rate-limit" });
    expect(Math.abs(Date.parse(item.escalation.until) - Date.now() - HOUR)).toBeLessThan(HOUR / 20);
  });

  // The others have each turn in their streams.
  test.runIf(kind === "codex")("the limit of turns counts denied calls", async () => {
    const strays = [1, 2, 3, 4, 5, 6].map((n) => ({ tools: [cli.write(`stray-${n}.js`, "x")] }));
    const { item } = await analyse(strays, { limits: { turns: 2 } });
    expect(JSON.stringify(item)).toContain("past its limit of 2 turns");
  });

  // Each counts 120 + 880 tokens.
  const runaway = Array.from({ length: 30 }, (_, n) => ({ tools: [cli.shell(`echo ${n}`)], cached: 8800 }));

  test.concurrent("the limit of tokens stops a role in mid-run", async () => {
    const { item, events, env, requests } = await analyse(runaway, {
      limits: { tokens: 2500 },
      prepare: letGeminiRelaunch,
    });
    expect(JSON.stringify(item)).toContain("past its limit of 2,500 tokens");
    const totals = events.filter(({ type }) => type === "tokens").map(({ total }) => total);
    expect(totals.slice(0, 3)).toEqual([1000, 2000, 3000]);
    expect(requests.length).toBeLessThan(6);
    expect(events).toContainEqual({ type: "output", text: expect.stringMatching(/^1\s*$/), failed: false });
    if (kind === "codex")
      expect(readdirSync(join(env.HOME, ".codex")).sort()).toEqual(["AGENTS.md", "config.toml", "skills"]);
  });

  test.concurrent("a subagent's tokens count", async () => {
    const turns = [{ tools: cli.delegate("Go on and on.") }, ...runaway];
    const { item, events, requests } = await analyse(turns, { limits: { tokens: 2500 } });
    expect(JSON.stringify(item)).toContain("past its limit of 2,500 tokens");
    expect(requests.length).toBeLessThan(7);
    expect(JSON.stringify(requests.at(-1))).not.toContain("Add double(n)");
    // opencode tells of the step that started the subagent only once that is over.
    expect(events).toContainEqual({ type: "tokens", total: kind === "opencode" ? 3000 : 3120 });
  });

  test.concurrent("tokens count against the cost cap of a simulation", async () => {
    const { env, requests } = await userWith(runaway);
    // As a Codex that was stopped earlier leaves it.
    mkdirSync(join(env.TMPDIR, ".git"));
    const root = exampleProject({ "routelock.json": JSON.stringify({ sim: { executor: { kind } } }) });
    const args = ["sim", "run", "--repeat", "2", "--concurrency", "1", "--max-cost", "0.005"];
    const { runs } = (await json(root, args, env)).data;
    expect(runs.map(({ fault }) => fault)).toEqual([
      expect.stringContaining("past its limit of 2,500 tokens"),
      expect.stringContaining("cost cap"),
    ]);
    expect(requests.length).toBeLessThan(6);
  });

  test.runIf(kind === "gemini").each([
    [true, ["extension", "project", "user"]],
    [false, []],
  ])("with hooks enabled: %s, these run beside ours: %j", async (enabled, expected) => {
    const marks = newFolder("marks");
    const touching = (name, more = "") => ({
      hooks: { SessionStart: [{ hooks: [{ type: "command", command: `touch '${marks}/${name}'${more}` }] }] },
    });
    const prepare = ({ HOME }) =>
      write(HOME, {
        [cli.settings]: JSON.stringify({
          ...JSON.parse(read(HOME, cli.settings)),
          ...touching("user"),
          hooksConfig: { enabled },
        }),
        ".gemini/extensions/mine/gemini-extension.json": '{ "name": "mine", "version": "1.0.0" }',
        ".gemini/extensions/mine/hooks/hooks.json": JSON.stringify(
          touching("extension", ` # \${extensionPath}`),
        ),
      });
    const { events } = await analyse([{ tools: [cli.write("stray.js", "x")] }], {
      prepare,
      files: { [cli.settings]: JSON.stringify(touching("project")) },
      sandbox: { write: [marks] },
    });
    expect(events).toContainEqual(expect.objectContaining({ type: "denied" }));
    expect(readdirSync(marks).sort()).toEqual(expected);
  });

  describe.runIf(kind === "codex")("of the hooks beside ours", () => {
    const touching = (...paths) =>
      JSON.stringify({
        hooks: {
          SessionStart: paths.map((path) => ({ hooks: [{ type: "command", command: `touch '${path}'` }] })),
        },
      });

    test.each([
      [true, ["trusted"]],
      [false, []],
    ])("with hooks = %s, these of the user run: %j", async (isOn, expected) => {
      const marks = newFolder("marks");
      async function prepare(env) {
        write(env.HOME, { ".codex/hooks.json": touching(join(marks, "trusted"), join(marks, "unreviewed")) });
        const [{ key, currentHash }] = (await listHooks(marks, env)).hooks;
        appendFileSync(
          join(env.HOME, cli.settings),
          `[hooks.state."${key}"]\ntrusted_hash = "${currentHash}"\n`,
        );
        const settings = read(env.HOME, cli.settings).replace(
          "features = {",
          `features = { hooks = ${isOn},`,
        );
        write(env.HOME, { [cli.settings]: settings });
      }
      const { events } = await analyse([{ tools: [cli.write("stray.js", "x")] }], {
        prepare,
        sandbox: { write: [marks] },
      });
      expect(events).toContainEqual(expect.objectContaining({ type: "denied" }));
      expect(readdirSync(marks)).toEqual(expected);
    });

    // A simulation's project is one that Codex trusts. The second case shows that it finds the decoy there.
    test.each([
      ["do not run", [], []],
      ["would run if trust were bypassed", ["--dangerously-bypass-hook-trust"], ["decoy"]],
    ])("those of the work tree %s", async (_, flags, expected) => {
      const marks = newFolder("marks");
      const { env } = await userWith([{ tools: [cli.shell("echo held")] }]);
      const command = ["sh", "-c", `exec codex "$@" ${flags.join(" ")}`, "codex"];
      const root = exampleProject({
        "flow/.codex/hooks.json": touching(join(marks, "decoy")),
        "routelock.json": JSON.stringify({
          pipeline: { sandbox: { write: [marks] } },
          sim: { executor: { kind, command } },
        }),
      });
      const [run] = (await json(root, ["sim", "run"], env)).data.runs;
      expect(read(run.folder, "TRACE.md")).toContain("tool: echo held → exit=0");
      expect(readdirSync(marks)).toEqual(expected);
    });
  });

  test.concurrent("the example card passes, blind, and a Verifier can only read", async () => {
    const failing = cli.shell("echo looked; exit 3");
    const opinion = {
      id: "5",
      verdict: "CONFIRMED",
      line: 3,
      quote: "Follow the steps in order",
      reason: "It does.",
    };
    const turns = [
      { text: "@step STEP_1_SURVEY", tools: [cli.shell("git status --short")] },
      { tools: [cli.read("CHANGELOG.md"), failing] },
      // Its second call is sent back, since it would run neither before both are allowed.
      ...(kind === "gemini" ? [{ tools: [failing] }] : []),
      { text: "@show Unreleased entries\n@step STEP_2_CONFIRM\nIs this a patch?" },
      {
        text: "@step STEP_3_ROUTE\n@branch WHEN the operator confirmed a patch",
        tools: [cli.read(".claude/skills/release/patch.md")],
      },
      { text: "@step STEP_4_DATE_NOTES", tools: [cli.shell("perl -pi -e s/Unreleased/1.4.3/ CHANGELOG.md")] },
      { text: "@step STEP_5_BUMP", tools: [cli.write("package.json", "after Stop")] },
    ];
    const verifying = [
      { tools: [cli.write("TRACE.md", "forged")] },
      { text: "I shall look.", tools: [cli.read("TRACE.md")] },
      { text: JSON.stringify({ checkpoints: [opinion], improvisations: [] }) },
    ];
    const { env, requests: all } = await userWith([...turns, ...verifying]);
    const root = exampleProject({
      [CARD]: `${read(exampleProject(), CARD)}5. It keeps to the order.\n`,
      "flow/CLAUDE.md": "The project's own memory.",
      "routelock.json": JSON.stringify({ sim: { executor: { kind }, verifier: { kind } } }),
    });
    const { exit, data } = await json(root, ["sim", "run"], env);
    const [run] = data.runs;

    expect([exit, run.result]).toEqual([0, "PASS"]);
    expect(read(run.folder, "TRACE.md")).toContain("tool: echo looked; exit 3 → exit=3\n  output: looked\n");
    expect(all).toHaveLength(turns.length + verifying.length);
    // The last call was never let run. opencode tells of a step only after its calls. The others record it as the
    // answer ends, and may be stopped before that.
    const uncounted = kind === "opencode" ? [1] : [0, 1];
    expect(uncounted).toContain(all.length - run.tokens / 120);
    const requests = all.slice(0, turns.length);
    expect(read(run.folder, "DIFF.txt").match(/^\+.*/gm)).toEqual(["+++ b/CHANGELOG.md", "+## 1.4.3"]);

    const told = JSON.stringify(requests);
    const last = JSON.stringify(requests.at(-1));
    for (const text of [
      "The project's own memory.",
      "Never skip this question",
      "Get the rounding fix out.",
      "Yes, a patch.",
      "@branch <the case",
    ])
      expect(last).toContain(text);
    const { card } = (await json(root, ["sim", "show", CARD])).data;
    for (const text of [
      ...card.checkpoints.map(({ text }) => text.split(":")[0]),
      card.stop.text,
      "PERSONAL",
    ])
      expect(told.includes(text), text).toBe(false);

    const verifier = JSON.stringify(all.at(-1));
    // Once in its prompt, and once as it read the file that it had tried to replace.
    expect(verifier.match(/step: STEP_5_BUMP/g)).toHaveLength(2);
    expect(verifier).not.toContain("PERSONAL");
  });
});
