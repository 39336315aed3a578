// The built command, with decoys for secrets.
import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import * as valid from "../support/artifacts.mjs";
import { approve, CLI, json, routelock } from "../support/cli.ts";
import { scriptedProject } from "../support/project.ts";
import { commit, git, newFolder, read, write } from "../support/repository.ts";

function withBrokenSandbox() {
  const folder = newFolder("bin");
  write(folder, { bwrap: "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2\nexit 1\n" });
  return { PATH: `${folder}:${process.env.PATH}` };
}

describe.concurrent("where the sandbox cannot start", () => {
  test("nothing runs, and run, serve, worker and doctor name the cure", async () => {
    const { root, runs } = await scriptedProject();
    for (const args of [["run", "Do it"], ["serve", "--port", "0"], ["worker"], ["doctor"]]) {
      const { exit, findings } = await json(root, args, withBrokenSandbox());
      expect([exit, findings.find(({ check }) => check === "sandbox")]).toMatchObject([
        args[0] === "doctor" ? 1 : 2,
        {
          fix: expect.stringMatching(/AppArmor.*container.*"sandbox": false/),
          detail: expect.stringContaining("uid map"),
        },
      ]);
    }
    expect([runs(), (await json(root, ["item", "list"])).data.items]).toEqual([[], []]);
  });

  test("a missing bubblewrap is named as a package", async () => {
    const { root } = await scriptedProject();
    const PATH = newFolder("bin");
    symlinkSync(execFileSync("which", ["git"], { encoding: "utf8" }).trim(), join(PATH, "git"));
    expect((await json(root, ["run", "Do it"], { PATH })).findings[0].fix).toContain(
      "Install the package bubblewrap",
    );
  });

  test("the demo goes on, and says so", async () => {
    const { exit, err } = await routelock(newFolder(), ["demo", "--yes"], withBrokenSandbox());
    expect([exit, err]).toEqual([0, expect.stringContaining("No sandbox can start here")]);
  });

  test.for(["routelock.json", ".routelock/allowed_signers"])(
    "with it off, an agent that changes %s stops its item",
    async (file) => {
      const script = { developer: [{ shell: 'sh "$CONTROL/tamper"' }] };
      const { root, control, roles } = await scriptedProject({
        script,
        pipeline: { sandbox: false, route: "quick" },
      });
      write(control, { tamper: `echo >> "${root}/${file}"` });
      const { exit, out, err } = await routelock(root, ["run", "Do it"], withBrokenSandbox());
      expect([exit, roles()]).toEqual([1, ["developer"]]);
      expect(err).toContain("The sandbox is off");
      expect(out).toContain(`${file} changed while an agent`);
    },
  );
});

test("doctor shows what a run would see", async () => {
  const { root, control } = await scriptedProject({ pipeline: { setup: "true", passEnv: ["NEEDED"] } });
  const { findings } = await json(root, ["doctor"], {
    NEEDED: "1",
    NPM_TOKEN: "decoy-0123456789",
    OTHER: "1",
  });
  const said = findings.filter(({ check }) => check === "sandbox").map(({ says }) => says);
  expect(said).toEqual(
    expect.arrayContaining(["Agents, setup and checks run in bubblewrap.", "setup also gets NPM_TOKEN."]),
  );
  expect(said[1]).toMatch(new RegExp(`^A check .*writes ${control}; gets .*NEEDED, PATH`));
  expect(said.join()).not.toMatch(/OTHER|decoy/);
});

test("no secret that an agent, a check or a failing deploy prints is stored or shown", async () => {
  const shaped = ["ghp", "a1B2c3D4e5".repeat(4).slice(0, 36)].join("_");
  const env = {
    DEPLOY_TOKEN: "decoy-deploy-0123",
    VENDOR: "decoy0vendor0123456789",
    XDG_STATE_HOME: newFolder("state"),
  };
  const inHalves = `printf ${env.VENDOR.slice(0, 9)}; sleep 0.1; echo ${env.VENDOR.slice(9)}`;
  const { root } = await scriptedProject({
    files: { "leak.sh": `${inHalves}; echo ${shaped}` },
    script: {
      developer: [{ shell: "sh leak.sh" }],
      reviewer: [{ artifacts: valid.review("RL-1", undefined, `Saw ${shaped}.`) }],
    },
    pipeline: {
      route: "quick",
      passEnv: ["VENDOR"],
      checks: ["sh leak.sh"],
      deploy: 'echo "with $DEPLOY_TOKEN"; false',
    },
  });
  const shown = [
    await json(root, ["run", "Do it"], env),
    await json(root, ["approve", "RL-1", "delivery"], env),
  ];
  await approve(root, "RL-1", "delivery", env);
  shown.push(
    await routelock(root, ["run", "--item", "RL-1"], env),
    await json(root, ["item", "show", "RL-1", "--logs"], { XDG_STATE_HOME: env.XDG_STATE_HOME }),
  );

  const text = JSON.stringify(shown);
  for (const mask of ["with [masked DEPLOY_TOKEN]", "[masked VENDOR]", "Saw [masked]."])
    expect(text).toContain(mask);
  expect(text).not.toMatch(/decoy|ghp_/);
  const stored = `grep -rlE 'decoy|ghp_a1' ${env.XDG_STATE_HOME} --exclude-dir=clone.git; true`;
  expect(execFileSync("sh", ["-c", stored], { encoding: "utf8" })).toBe("");
});

test("the hook's reply, its log and its explanation hold no variable's secret", async () => {
  const { root } = await scriptedProject();
  const env = { ...process.env, API_TOKEN: "decoy-hook-0123", XDG_STATE_HOME: newFolder("state") };
  const command = "echo x > openspec/changes/$API_TOKEN/approval.md";
  const input = JSON.stringify({
    hook_event_name: "PreToolUse",
    cwd: root,
    tool_name: "Bash",
    tool_input: { command },
  });
  const reply = execFileSync(process.execPath, [join(CLI, "../hook.cjs"), "claude"], {
    input,
    env,
    encoding: "utf8",
  });
  const explained = await routelock(root, ["explain", command, "--json"], env);
  for (const text of [reply, read(env.XDG_STATE_HOME, "routelock/guard.jsonl"), explained.out]) {
    expect(text).toContain("[masked API_TOKEN]");
    expect(text).not.toContain("decoy");
  }
});

test("a git hook that an item brings does not run as it lands", async () => {
  const script = { developer: [{ files: { "tools/after.sh": 'touch "$CONTROL/ran"' } }] };
  const { root, control } = await scriptedProject({ script, pipeline: { route: "quick" } });
  commit(root, { "hooks/post-merge": "#!/bin/sh\nsh tools/after.sh\n" });
  git(root, "config", "core.hooksPath", "hooks");
  await json(root, ["run", "Do it"]);
  await approve(root, "RL-1", "delivery");
  expect((await json(root, ["run", "--item", "RL-1"])).data.item.status).toBe("delivered");
  expect(read(control, "ran")).toBeUndefined();
});
