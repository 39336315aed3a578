import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { approve, CLI } from "../support/cli.ts";
import { ROOT } from "../support/manual.ts";
import { claudeEnvironment, scriptedModel } from "../support/model.ts";
import { scriptedProject, waitFor } from "../support/project.ts";
import { newFolder, read, repository, write } from "../support/repository.ts";
import { terminal } from "../support/terminal.ts";

const GREEN = "\x1b[32m";

test("run shows live progress, asks in place, and notices an answer given elsewhere", async () => {
  const { root, control, runs } = await scriptedProject({ script: { analyst: [{ shell: waitFor("go") }] } });
  const { shows, press, screen } = terminal(root, [process.execPath, CLI, "run", "Add double(n)"], {
    PAGER: "false",
  });

  await shows(/Route full: analysis, your approval.*use --route quick \| staged/s);
  await shows(/analysis · the analyst · \d+ s · \$0.00 · The analyst is at work/);
  write(control, { go: "" });
  await shows(/│ - REQ-1: double\(n\) returns twice n.*Approve the analysis of RL-1\?/s);
  press("Down", "Down", "Enter");
  await shows(/What is wrong\?/);
  press("Too vague", "Enter");
  await shows(/rejected it: Too vague.*Approve the analysis of RL-1\?/s);
  press("Down", "Enter");
  await shows(/Approve the delivery of RL-1\?/);
  await approve(root, "RL-1", "delivery");

  await shows(/RL-1 is done.*\[exit 0\]/s);
  expect(runs("analyst")[1].prompt).toContain("Too vague");
  expect(screen("-e")).toContain(GREEN);
});

test("run puts a role's question in place", async () => {
  const { root, runs } = await scriptedProject({
    script: { developer: [{ artifacts: { "question.md": "Tabs or spaces?" } }] },
  });
  const { shows, press } = terminal(root, [process.execPath, CLI, "run", "Indent", "--route", "quick"], {
    PAGER: "",
  });

  await shows(/The developer asks\n│ Tabs or spaces\?.*RL-1 waits for you/s);
  press("Enter");
  await shows(/Your answer/);
  press("Spaces", "Enter");
  await shows(/What you said since.*Answer: Spaces.*Approve the delivery/s);
  expect(runs("developer")).toHaveLength(2);
});

test("a long delivery is paged from its file list, and the question comes when the pager ends", async () => {
  const script = { developer: [{ shell: "seq 500 > numbers.txt" }] };
  const { root } = await scriptedProject({ script });
  const { shows, press, screen } = terminal(root, [
    process.execPath,
    CLI,
    "run",
    "Count",
    "--route",
    "quick",
  ]);

  await shows(/To land on main.*numbers.txt.*What the checks said.*12-review.md.*\n:/s);
  expect(screen()).not.toMatch(/\+500|Approve the delivery/);
  press("G");
  await shows(/\+500/);
  press("q");
  await shows(/Nothing lands on main.*Approve the delivery of RL-1\?/s);
  press("Down", "Enter");
  await shows(/RL-1 is done.*\[exit 0\]/s);
  expect(read(root, "numbers.txt")).toContain("500");
});

test("on a terminal, run waits for a usage limit to end and then resumes", async () => {
  const root = repository({ "routelock.json": '{ "pipeline": { "checks": ["true"] } }' });
  const model = await scriptedModel(() => ({
    status: 429,
    error: { type: "rate_limit_error", message: "limit" },
    headers: {
      "anthropic-ratelimit-unified-status": "rejected",
      "anthropic-ratelimit-unified-reset": Math.floor(Date.now() / 1000) + 3,
      "anthropic-ratelimit-unified-representative-claim": "five_hour",
    },
  }));
  const { shows, press } = terminal(
    root,
    [process.execPath, CLI, "run", "Add double(n)"],
    claudeEnvironment(model, { CLAUDE_CODE_OAUTH_TOKEN: "made-up" }),
  );

  await shows(/waiting for the usage limit to end/);
  await shows(/The usage limit has ended.*The analyst stopped/s);
  press("C-c");
  await shows(/routelock run --item RL-1.*\[exit 130\]/s);
});

test("init asks before it writes, and NO_COLOR is honoured", async () => {
  const root = repository({ "go.mod": "", "openspec/config.yaml": "" });
  const { shows, press, screen } = terminal(root, [process.execPath, CLI, "init"], { NO_COLOR: "1" });
  await shows(/Prove the agent's work before it may stop/);
  press("y");
  await shows(/<change>\/tasks\.md.*code gate +on.*stop hook +claude.*go test.*Set Routelock up/s);
  expect(read(root, "routelock.json")).toBeUndefined();
  press("y");
  await shows(/Commit what changed.*routelock doctor.*routelock run "<request>".*\[exit 0\]/s);

  expect(JSON.parse(read(root, "routelock.json"))).toMatchObject({
    gates: { layout: "openspec" },
    pipeline: { setup: "go mod download" },
  });
  expect(JSON.parse(read(root, ".claude/settings.json")).hooks.Stop).toHaveLength(1);
  expect(screen("-e")).not.toContain("\x1b[3");
});

test("the README's picture shows what prove prints today", () => {
  const drawn = newFolder();
  execFileSync(process.execPath, [join(ROOT, "scripts/terminal-picture.mjs"), join(drawn, "prove.svg")]);
  expect(read(drawn, "prove.svg")).toBe(read(ROOT, "docs/prove.svg"));
});
