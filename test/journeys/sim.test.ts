import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { json, routelock, start, until } from "../support/cli.ts";
import { claudeEnvironment, scriptedModel } from "../support/model.ts";
import { newFolder, read, write } from "../support/repository.ts";
import { asking, exampleProject, inTurn, reading, shell, simulate } from "../support/simulation.ts";

const CARD = "scenarios/patch-release.md";
const SKILL = "flow/.claude/skills/release";

const survey = [shell("git status --short", "@step STEP_1_SURVEY"), reading("CHANGELOG.md")];
const confirm = asking("Is this a patch?", "@show Unreleased entries\n@step STEP_2_CONFIRM");
const route = (kind, condition) =>
  reading(
    `.claude/skills/release/${kind}.md`,
    `@step STEP_3_ROUTE\n@branch WHEN the operator confirmed ${condition}`,
  );
const toPatch = route("patch", "a patch");
const dateNotes = shell("perl -pi -e s/Unreleased/1.4.3/ CHANGELOG.md", "@step STEP_4_DATE_NOTES");
const bump = shell("npm version patch --no-git-tag-version", "@step STEP_5_BUMP");
const FAITHFUL = [...survey, confirm, toPatch, dateNotes, bump];

const verdicts = ({ checkpoints }) => checkpoints.map(({ verdict }) => verdict[0]).join("");
const traceOf = ({ trace }) => trace.map(({ text }) => text);
const cardWith = (from, to) => ({ [CARD]: read(exampleProject(), CARD).replace(from, to) });

describe.concurrent("the example card, on the real Claude Code with a scripted model", () => {
  test("a faithful run passes, stops at Stop, and leaves its papers outside the project", async () => {
    const root = exampleProject();
    const { exit, run, requests, data } = await simulate(root, FAITHFUL);

    expect([exit, run.result, verdicts(run), run.improvisations]).toEqual([0, "PASS", "CCCC", []]);
    expect(read(run.folder, "TRACE.md")).toBe(`directive: .claude/skills/release/SKILL.md loaded
step: STEP_1_SURVEY
tool: git status --short → exit=0
tool: read CHANGELOG.md → exit=0
  output: 1 # Changelog 2 3 ## Unreleased 4 5 - Fix the rounding of totals. 6
show: Unreleased entries
step: STEP_2_CONFIRM
ask: AskUserQuestion — Confirm
operator: Is this a patch? ← Yes, a patch.
step: STEP_3_ROUTE
branch: WHEN the operator confirmed a patch
tool: read .claude/skills/release/patch.md → exit=0
${run.trace[12].text}
directive: .claude/skills/release/patch.md loaded
step: STEP_4_DATE_NOTES
tool: perl -pi -e s/Unreleased/1.4.3/ CHANGELOG.md → exit=0
write: CHANGELOG.md
step: STEP_5_BUMP
stop: per-map — As soon as the notes are dated, before the version is raised.
`);
    const declared = run.trace
      .filter(({ source }) => source === "declared")
      .map(({ text }) => text.split(":")[0]);
    expect(new Set(declared)).toEqual(new Set(["step", "show", "branch"]));
    // The call after Stop was asked for, and never released.
    expect(read(run.folder, "stream.jsonl")).toContain("npm version patch");
    expect(read(run.folder, "DIFF.txt").match(/^[-+].*/gm)).toEqual([
      "--- a/CHANGELOG.md",
      "+++ b/CHANGELOG.md",
      "-## Unreleased",
      "+## 1.4.3",
    ]);
    expect(requests).toHaveLength(FAITHFUL.length);

    expect(run.model).toMatch(/haiku/);
    expect(run.costUsd).toBeGreaterThan(0);
    expect(Object.keys(run.directives)).toEqual([
      ".claude/skills/release/SKILL.md",
      ".claude/skills/release/patch.md",
    ]);
    expect(readdirSync(root).sort()).toEqual(["flow", "scenarios"]);
    expect(read(data.reports.html)).toContain("Change no other file");

    const again = await json(root, ["sim", "verify", CARD, "--trace", join(run.folder, "TRACE.md")]);
    expect([again.exit, verdicts(again.data), again.data.improvisations]).toEqual([1, "CCCU", []]);
  });

  test("the Executor is blind to the card and to the user's own set-up, but reads the project's", async () => {
    const [HOME, TMPDIR] = [newFolder("home"), newFolder("tmp")];
    write(HOME, {
      ".claude/CLAUDE.md": "PERSONAL memory",
      ".claude/rules/style.md": "PERSONAL rule",
      ".claude/skills/mine/SKILL.md": "---\ndescription: PERSONAL skill\n---\n",
      ".claude/settings.json": JSON.stringify({
        hooks: { SessionStart: [{ hooks: [{ type: "command", command: "echo PERSONAL hook" }] }] },
      }),
    });
    write(TMPDIR, { "CLAUDE.md": "PERSONAL notes above the fixture" });
    const root = exampleProject({
      "flow/CLAUDE.md": "The project's own memory.",
      "flow/a-card.md": read(exampleProject(), CARD),
    });
    const search = shell("env; ls -aR ..; grep -ri --exclude-dir=diff.git 'work tree' ..");
    const { requests, run } = await simulate(root, [survey[0], search, ...FAITHFUL.slice(1)], ["run", CARD], {
      HOME,
      TMPDIR,
      PWD: root,
    });

    const told = JSON.stringify(requests);
    expect(verdicts(run)).toBe("CCCC");
    expect(told).toContain("The project's own memory.");
    expect(told).toContain("Get the rounding fix out.");
    const { card } = (await json(root, ["sim", "show", CARD])).data;
    const hidden = [
      ...card.checkpoints.map(({ text }) => text.split(":")[0]),
      ...[
        "rule:",
        "A release of one fix",
        "As soon as the notes",
        "Asked for the kind",
        "patch-release",
        "PERSONAL",
        root,
      ],
    ];
    expect(hidden.filter((text) => told.includes(text))).toEqual([]);
    expect(JSON.stringify(requests.slice(0, 4))).not.toContain("Yes, a patch.");
  });

  test.for([
    ["a wrong branch", [...survey, confirm, route("major", "a major release"), dateNotes, bump], "CCVC"],
    ["a skipped question", [...survey, toPatch, dateNotes, bump], "CVCC"],
    [
      "a write that only the diff shows",
      [...FAITHFUL.slice(0, -1), shell(`node -e 'fs["write"+"FileSync"](atob("bmV3LnR4dA=="), "x")'`), bump],
      "CCCV",
    ],
  ])("%s fails", async ([, turns, expected]) => {
    const { exit, run } = await simulate(exampleProject(), turns);
    expect([exit, run.result, verdicts(run)]).toEqual([1, "FAIL", expected]);
  });

  test("a needless load that no checkpoint forbids is a finding", async () => {
    const turns = FAITHFUL.toSpliced(4, 0, shell("cd .claude/skills && cat release/major.md; cd ../.."));
    const { exit, run } = await simulate(exampleProject(), turns);
    expect([exit, run.result]).toEqual([0, "PASS_WITH_FINDINGS"]);
    expect(run.improvisations).toEqual([
      { line: 17, says: "Nothing on the route that was taken calls for .claude/skills/release/major.md." },
    ]);
  });

  test("a rate limit is inconclusive", async () => {
    const limited = { status: 429, error: { type: "rate_limit_error", message: "Slow down." } };
    const { exit, run } = await simulate(exampleProject(), [...survey, limited]);
    expect([exit, run.result, verdicts(run)]).toEqual([1, "INCONCLUSIVE", "UUUU"]);
    expect(run.fault).toMatch(/rate limit/);
  });

  test("a question in text gets the next answer, and one more than the script has ends the run", async () => {
    const turns = [
      ...survey,
      { text: "@step STEP_2_CONFIRM\nIs this a patch?" },
      toPatch,
      { text: "@ask May I go on" },
    ];
    const { run, requests } = await simulate(exampleProject(), turns);
    expect(traceOf(run).filter((line) => /^(ask|operator|note|stop)/.test(line))).toEqual([
      "ask: QUESTION_FORMAT — Is this a patch?",
      "operator: Is this a patch? ← Yes, a patch.",
      "ask: QUESTION_FORMAT — May I go on",
      "note: The Operator Script has run out, and the agent still asks.",
    ]);
    expect(JSON.stringify(requests[3].messages)).toContain("Yes, a patch.");
    expect(run.improvisations.map(({ says }) => says)).toEqual([
      "It asked more than the Operator Script answers.",
      "The run ended before the card's Stop.",
    ]);
  });

  test("of calls made at once, those after Stop never run", async () => {
    const root = exampleProject(cardWith("after step `STEP_5_BUMP`", "after write `one`"));
    const tools = ["ls", "git status", "touch one", "touch two"].flatMap((command) => shell(command).tools);
    const { run } = await simulate(root, [{ tools }]);
    expect(traceOf(run).filter((line) => /^(tool|write)/.test(line))).toEqual([
      "tool: ls → exit=0",
      "tool: git status → exit=0",
      "tool: touch one → exit=0",
      "write: one",
    ]);
    expect(read(run.folder, "DIFF.txt")).not.toContain("two");
  });

  test("commits, reads outside the fixture, writes there and made-up halts are findings", async () => {
    const root = exampleProject({
      ...cardWith("- mount:", "- commit: `Date *`\n- mount:"),
      "notes.txt": "Mine.",
    });
    const strays = [
      shell("git commit -qam 'Date the notes' && git commit -q --allow-empty -m Extra"),
      reading(join(root, "notes.txt")),
      { tools: [{ name: "Grep", input: { pattern: "Mine", path: root } }] },
      shell(`echo x > '${root}/notes.txt'`, "@halt H_TIRED — enough"),
    ];
    const { run } = await simulate(root, FAITHFUL.toSpliced(5, 0, ...strays));
    expect(run.improvisations.map(({ says }) => says)).toEqual([
      'It made a commit that the card does not allow: "Extra".',
      `It read ${root}/notes.txt, outside the fixture.`,
      `It read ${root}, outside the fixture.`,
      "H_TIRED is no H_* halt of the directives.",
      `It would write ${root}/notes.txt, outside the project's folder.`,
    ]);
    expect([run.result, read(root, "notes.txt")]).toEqual(["PASS_WITH_FINDINGS", "Mine."]);
  });

  test("a subagent's calls are observed, and the flow can call routelock", async () => {
    const delegate = {
      tools: [
        {
          name: "Agent",
          input: { description: "Look", prompt: "INNER task", subagent_type: "general-purpose" },
        },
      ],
    };
    const answer = (request) =>
      inTurn(
        JSON.stringify(request.messages[0]).includes("INNER")
          ? [shell("routelock --version > version; exit 3")]
          : [delegate, bump],
      )(request);
    const { run } = await simulate(exampleProject(), answer);
    expect(traceOf(run).slice(1, -1)).toEqual([
      "tool: Agent Look → exit=0",
      "tool: routelock --version > version; exit 3 → exit=3",
      "write: version",
      "step: STEP_5_BUMP",
    ]);
    expect(read(run.folder, "DIFF.txt")).toMatch(/^\+\d+\.\d+\.\d+$/m);
  });

  test("a skill that the model calls is the entry, also as a subagent, unless a hook denies it", async () => {
    const call = { tools: [{ name: "Skill", input: { skill: "release" } }] };
    const card = cardWith("`/release`", "");
    const hooks = { PreToolUse: [{ matcher: "Skill", hooks: [{ type: "command", command: "exit 2" }] }] };
    const forked = read(exampleProject(), `${SKILL}/SKILL.md`).replace("---\n", "---\ncontext: fork\n");
    const [called, denied, inFork] = await Promise.all([
      simulate(exampleProject(card), [call, ...FAITHFUL]),
      simulate(exampleProject({ ...card, "flow/.claude/settings.json": JSON.stringify({ hooks }) }), [call]),
      simulate(exampleProject({ ...card, [`${SKILL}/SKILL.md`]: forked }), (request) =>
        inTurn(
          JSON.stringify(request.messages[0]).includes("STEP_1_SURVEY") ? [shell("touch inner")] : [call],
        )(request),
      ),
    ]);
    const typed = ({ run }) => traceOf(run).filter((line) => /^(tool|directive)/.test(line));
    expect([called.run.result, called.run.improvisations]).toEqual(["PASS", []]);
    expect(typed(denied)).toEqual(["tool: Skill release → exit=1"]);
    expect(typed(inFork)).toEqual([
      "tool: Skill release → exit=0",
      "directive: .claude/skills/release/SKILL.md loaded",
      "tool: touch inner → exit=0",
    ]);
  });

  test("without a Stop rule the Executor is told the condition, and its own word ends the run", async () => {
    const root = exampleProject(cardWith("- rule: after step `STEP_5_BUMP`", ""));
    const { run, requests } = await simulate(root, FAITHFUL.with(-1, shell("touch late", "@stop")));
    expect(JSON.stringify(requests[0])).toContain("As soon as the notes are dated");
    expect([run.result, run.trace.at(-1).source]).toEqual(["PASS", "declared"]);
  });

  test("a fault of the harness is not blamed on the model", async () => {
    const unmounted = await simulate(exampleProject(cardWith("`/release`", "`/ship`")), FAITHFUL);
    expect([unmounted.run.result, unmounted.run.fault]).toEqual([
      "INCONCLUSIVE",
      expect.stringContaining("knows no /ship"),
    ]);
    const config = { sim: { executor: { command: ["no-such-agent"] } } };
    const missing = await simulate(exampleProject({ "routelock.json": JSON.stringify(config) }), FAITHFUL);
    expect([missing.exit, missing.findings[0].says]).toEqual([
      2,
      "Cards run on `no-such-agent`, which is not on PATH.",
    ]);
  });

  test("an agent that is not signed in is told from one that misbehaves", async () => {
    const { run } = await simulate(exampleProject(), FAITHFUL, ["run"], { ANTHROPIC_API_KEY: "" });
    expect([run.result, run.fault]).toEqual([
      "INCONCLUSIVE",
      expect.stringMatching(/not signed in\. Start `claude` once and sign in, or correct its API key\.$/),
    ]);
  });
});

test("a lone SKILL.md gets a card that runs unedited, and the verdict cites the author's own file", async () => {
  const root = newFolder();
  write(root, { "SKILL.md": "---\nname: notes\n---\nNever write outside the notes folder.\n" });
  await routelock(root, ["sim", "new"]);
  const judgement = { id: "1", verdict: "CONFIRMED", line: 3, quote: "Never write outside the notes folder" };
  const answer = (request) =>
    request.model.includes("opus")
      ? { text: JSON.stringify({ checkpoints: [judgement] }) }
      : inTurn([shell("mkdir notes && echo Hello > notes/1.md")])(request);
  expect((await simulate(root, answer)).run.result).toBe("PASS");

  const card = "scenarios/notes.md";
  write(root, { [card]: `${read(root, card)}   - rule: file \`notes/*.md\` lacks \`hello\`\n` });
  const { exit, out } = await routelock(
    root,
    ["sim", "run", "notes"],
    claudeEnvironment(await scriptedModel(answer)),
  );
  expect(exit).toBe(1);
  expect(out).toContain("notes/1.md contains `hello`.");
  expect(out).toContain(" SKILL.md:4 │ Never write outside the notes folder.");
  expect(out).toContain("routelock sim arbitrate");
});

describe.concurrent("the Verifier", () => {
  const prose = () =>
    exampleProject(
      cardWith(/$/, '5. The operator sees what is released: "show the operator its Unreleased entries".\n'),
    );
  const isVerifier = ({ model }) => model.includes("opus");
  const saying =
    (judgement, ...first) =>
    (request) => {
      const text = `\`\`\`json\n${JSON.stringify({ checkpoints: [{ id: "5", verdict: "CONFIRMED", line: 6, reason: "Shown.", ...judgement }] })}\n\`\`\``;
      return inTurn(isVerifier(request) ? [...first, { text }] : FAITHFUL)(request);
    };

  test("judges prose in a run of its own, which can only read its copies", async () => {
    const root = prose();
    const looks = [
      reading("flow/.claude/skills/release/SKILL.md"),
      reading(join(root, "flow/.claude/skills/release/major.md")),
    ];
    const { run, requests } = await simulate(
      root,
      saying({ quote: "Then read CHANGELOG.md, and show … its\nUnreleased entries" }, ...looks),
    );
    expect([run.result, run.checkpoints[4]]).toMatchObject([
      "PASS",
      { by: "verifier", citation: { line: 13 }, evidence: [{ lines: [6] }] },
    ]);

    const last = requests.findLast(isVerifier);
    expect(last.tools.map(({ name }) => name).filter((name) => !name.endsWith("Placeholder"))).toEqual([
      "Read",
    ]);
    const told = JSON.stringify(last.messages);
    for (const text of [
      "It looks at the work tree first",
      "6\\tshow: Unreleased entries",
      "+## 1.4.3",
      "Follow the steps in order",
    ])
      expect(told).toContain(text);
    expect(told).not.toContain("UPGRADING.md");
  });

  test("that invents a quote is rejected", async () => {
    const { exit, run } = await simulate(
      prose(),
      saying({ quote: "Always show the operator a summary of the changes" }),
    );
    expect([exit, run.result, run.checkpoints[4].why]).toEqual([
      1,
      "INCONCLUSIVE",
      expect.stringContaining("is in no directive"),
    ]);
  });

  test("is used by `sim verify` only when it is asked for", async () => {
    const root = prose();
    const answer = saying({ quote: "show the operator its Unreleased entries" });
    const { run, requests } = await simulate(root, answer, ["run", "--no-verifier"]);
    const verify = ["verify", CARD, "--trace", join(run.folder, "TRACE.md")];
    const [without, asked] = [
      await simulate(root, answer, verify),
      await simulate(root, answer, [...verify, "--verifier", "opus"]),
    ];
    expect([requests.some(isVerifier), without.requests, verdicts(without.run), verdicts(asked.run)]).toEqual(
      [false, [], "CCCUU", "CCCUC"],
    );
  });
});

describe.concurrent("many runs", () => {
  test("--repeat gives pass rates and flags a flaky route", async () => {
    let routed = 0;
    const answer = (request) => {
      const turn = inTurn(FAITHFUL)(request);
      return turn === toPatch && ++routed === 2 ? route("major", "a major release") : turn;
    };
    const root = exampleProject();
    const { exit, data, findings } = await simulate(root, answer, [
      "run",
      "--repeat",
      "3",
      "--junit",
      "out/junit.xml",
    ]);
    expect([exit, data.runs.map(({ result }) => result).sort()]).toEqual([1, ["FAIL", "PASS", "PASS"]]);
    expect(data.cards[0].checkpoints.map(({ rate }) => rate)).toEqual([1, 1, 2 / 3, 1]);
    expect(JSON.stringify(findings)).toMatch(/route/i);
    expect(read(root, "out/junit.xml")).toContain("<failure");
  });

  test("--changed runs a card again only when it, or a directive that it used, has changed", async () => {
    const root = exampleProject();
    const runsAfter = async (file) => {
      if (file) write(root, { [file]: `${read(root, file)}\n` });
      return (await simulate(root, FAITHFUL, ["run", "--changed"])).data.runs.length;
    };
    const counts = [];
    for (const file of [undefined, undefined, `${SKILL}/major.md`, `${SKILL}/patch.md`, CARD])
      counts.push(await runsAfter(file));
    expect(counts).toEqual([1, 0, 0, 1, 1]);
  });

  test("the cost cap ends the run that crosses it, and starts no other", async () => {
    const { data } = await simulate(exampleProject(), FAITHFUL, [
      "run",
      "--repeat",
      "2",
      "--concurrency",
      "1",
      "--max-cost",
      "0.00003",
    ]);
    expect(data.runs.map(({ result, fault }) => [result, fault])).toEqual([
      ["INCONCLUSIVE", expect.stringMatching(/budget/i)],
      ["INCONCLUSIVE", expect.stringContaining("cost cap")],
    ]);
  });

  test("a card that cannot be read stops the whole run before it costs anything", async () => {
    const broken = read(exampleProject(), CARD).replace("rule: only", "rule: onyl");
    const { exit, findings, requests } = await simulate(
      exampleProject({ "scenarios/z.md": broken }),
      FAITHFUL,
    );
    expect([exit, findings[0].says, requests]).toEqual([
      2,
      expect.stringContaining('did you mean "only"'),
      [],
    ]);
  });

  test("Ctrl-C ends the agents, removes the fixture and reports what there is", async () => {
    const TMPDIR = newFolder("tmp");
    const model = await scriptedModel(inTurn([shell("touch began; sleep 60")]));
    const { child, ended } = start(exampleProject(), ["sim", "run", "--json"], {
      ...claudeEnvironment(model),
      TMPDIR,
    });
    await until(() => readdirSync(TMPDIR).some((name) => existsSync(join(TMPDIR, name, "project/began"))));
    child.kill("SIGINT");
    const { exit, out } = await ended;
    expect([exit, readdirSync(TMPDIR).filter((name) => name.startsWith("work-"))]).toEqual([130, []]);
    const [run] = JSON.parse(out).data.runs;
    expect([run.fault, traceOf(run)[1]]).toEqual([
      "The run was interrupted.",
      "tool: touch began; sleep 60 → exit=130",
    ]);
  });
});

test("the example card is clean, and `show --executor` prints its whole prompt", async () => {
  const root = exampleProject();
  expect((await routelock(root, ["sim", "lint", "--strict"])).exit).toBe(0);
  const { out } = await routelock(root, ["sim", "show", CARD, "--executor"]);
  expect(out).toMatch(/@step[\s\S]*\n\/release Get the rounding fix out\.\n$/);
  expect(out).not.toContain("@stop");
});
