import { chmodSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { completionsOf } from "../../src/cli/completion.ts";
import { CLI, routelock } from "../support/cli.ts";
import { newFolder, write } from "../support/repository.ts";
import { terminal } from "../support/terminal.ts";
import { idleProgram } from "../support/usage.ts";

describe("help", () => {
  test.each([
    ["help", "Usage: routelock [options]"],
    ["help item show", "Usage: routelock item show"],
    ["sim help lint", "Usage: routelock sim lint"],
  ])("%s shows that usage", async (words, usage) => {
    expect(await routelock(newFolder(), words.split(" "))).toEqual({
      exit: 0,
      out: expect.stringContaining(usage),
      err: "",
    });
  });

  test.each([
    ["help nope", "routelock has no command 'nope'."],
    ["help item nope", "item has no command 'nope'."],
    ["help run nope", "run has no command 'nope'."],
    ["sim help nope", "sim has no command 'nope'."],
  ])("%s names the word", async (words, says) => {
    const { exit, err } = await routelock(newFolder(), words.split(" "));
    expect([exit, err]).toEqual([2, expect.stringContaining(says)]);
  });
});

describe("completion", () => {
  test.each([
    ["pr", ["prove"]],
    ["item re", ["reject", "retry", "revert"]],
    ["help item sh", ["show"]],
    ["item show RL-1 --l", ["--logs"]],
    ["run --land ", ["merge", "branch"]],
    ["approve --confirm 1a2b --json add-login pl", ["plan"]],
    ["prove --report ", []],
    ["nope pr", []],
  ])("of %j", (typed, expected) => {
    expect(completionsOf(idleProgram(), typed.split(" ")).map(({ word }) => word)).toEqual(expected);
  });

  async function expectTabToComplete(shell, load) {
    const folder = newFolder();
    write(folder, { routelock: `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`, "verdict.html": "" });
    chmodSync(join(folder, "routelock"), 0o755);
    const { press, shows } = terminal(folder, shell, { PATH: `${folder}:${process.env.PATH}` });
    press(`${load}; echo load''ed`, "Enter");
    await shows(/loaded/);

    for (const [typed, line] of [
      ["routelock ru", /routelock run/],
      ["--prio", /routelock run --priority/],
      ["hi", /routelock run --priority high/],
      ["verd", /routelock run --priority high verdict\.html/],
    ]) {
      press("--", typed, "Tab");
      await shows(line);
    }
  }

  test("in bash", { tags: ["tmux"] }, () =>
    expectTabToComplete(["bash", "--norc"], "source <(routelock completion bash)"),
  );
  test("in zsh", { tags: ["tmux", "zsh"] }, () =>
    expectTabToComplete(
      ["zsh", "-f"],
      "autoload -U compinit; compinit -u; source <(routelock completion zsh)",
    ),
  );
  test("in fish", { tags: ["tmux", "fish"] }, () =>
    expectTabToComplete(["fish", "--no-config"], "routelock completion fish | source"),
  );
});
