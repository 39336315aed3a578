import { execFileSync } from "node:child_process";
import { chmodSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { approve, isRunningWith, json, routelock, start, until } from "../support/cli.ts";
import { scriptedProject, waitFor } from "../support/project.ts";
import { commit, git, read, write } from "../support/repository.ts";

const hang = { shell: 'touch "$CONTROL/hanging"; sleep 600' };

describe.concurrent("a run that is cut short", () => {
  test("kill -9 in every step ends with one merge, and no finished step is repeated", {
    tags: ["atime"],
  }, async () => {
    // Each odd call hangs: so the checks of QG-0, QG-4 and landing and the deploy are each killed once.
    const everyOther = (log) =>
      `echo >> "$CONTROL/${log}"; test $(($(wc -l < "$CONTROL/${log}") % 2)) = 0 || { ${hang.shell}; }`;
    const { root, control, runs, roles } = await scriptedProject({
      script: { analyst: [hang], architect: [hang], developer: [hang], reviewer: [hang], tester: [hang] },
      pipeline: { checks: [everyOther("checks")], deploy: everyOther("deploys") },
    });
    async function killed(args) {
      const { child, ended } = start(root, args);
      await until(() => read(control, "hanging") !== undefined);
      child.kill("SIGKILL");
      await ended;
      rmSync(join(control, "hanging"));
    }
    const again = ["run", "--item", "RL-1"];

    await killed(["run", "Add double(n)"]);
    await killed(again);
    expect((await json(root, again)).data.item.waitingFor).toBe("analysis");
    await approve(root, "RL-1", "analysis");
    for (const _step of ["architect", "developer", "QG-4", "reviewer", "tester", "landing"])
      await killed(again);
    expect((await json(root, again)).data.item.waitingFor).toBe("delivery");
    await approve(root, "RL-1", "delivery");
    await killed(again);
    expect((await json(root, again)).data.item.status).toBe("delivered");

    expect(roles()).toEqual(
      ["analyst", "architect", "developer", "reviewer", "tester"].flatMap((role) => [role, role]),
    );
    expect(git(root, "log", "--merges", "--format=%s")).toBe("RL-1 merge: Add double(n)");
    expect((await routelock(root, ["item", "show", "RL-1"])).out).toContain("The deploy was cut short");
    expect(read(root, "src/RL-1.txt")).toBe("round 2\n");
    expect(git(root, "status", "--porcelain")).toBe("");
    for (const { title } of runs()) expect(await isRunningWith(title)).toBe(false);
  });

  test("kill -9 in setup, in hearing words, in joining commits and in a revert loses nothing and lands each once", async () => {
    const hangsIfAsked = `! rm "$CONTROL/hang" 2>/dev/null || { ${hang.shell}; }`;
    const { root, control, runs } = await scriptedProject({
      script: { analyst: [{}, hang] },
      pipeline: {
        routes: { short: ["analysis", "development"] },
        route: "short",
        setup: `mkdir node_modules; ${hangsIfAsked}; touch node_modules/whole`,
        checks: ["test -e node_modules/whole"],
      },
    });
    // Joining starts no command of the project's, so git itself is held up.
    const realGit = execFileSync("sh", ["-c", "command -v git"]).toString().trim();
    write(control, {
      "bin/git": `#!/bin/sh\ncase "$*" in *update-ref*) ${hangsIfAsked.replaceAll("$CONTROL", control).replace("600", "5; exit 1")};; esac\nexec ${realGit} "$@"`,
    });
    chmodSync(join(control, "bin/git"), 0o755);
    async function killed(args, env = {}) {
      write(control, { hang: "" });
      const { child, ended } = start(root, args, env);
      await until(() => read(control, "hanging") !== undefined);
      child.kill("SIGKILL");
      await ended;
      for (const name of ["hang", "hanging"]) rmSync(join(control, name), { force: true });
    }
    const again = ["run", "--item", "RL-1"];

    await killed(["run", "Add double(n)"]);
    await json(root, again);
    await approve(root, "RL-1", "analysis");
    await json(root, ["item", "tell", "RL-1", "Mind the walrus."]);
    await killed(again);
    expect((await json(root, again)).data.item.waitingFor).toBe("delivery");
    expect(runs("developer")[0].prompt).toContain("walrus");

    const mine = commit((await json(root, ["item", "checkout", "RL-1"])).data.path, { "mine.txt": "" });
    await killed(again, { PATH: `${control}/bin:${process.env.PATH}` });
    await json(root, again);
    await approve(root, "RL-1", "delivery");
    await json(root, again);
    expect(git(root, "rev-list", "main")).toContain(mine);

    commit(root, { "later.txt": "" });
    await killed(["item", "revert", "RL-1", "--yes"]);
    expect((await json(root, ["item", "revert", "RL-1", "--yes"])).data.item.id).toBe("RL-2");
    expect([read(root, "mine.txt"), read(root, "later.txt")]).toEqual([undefined, ""]);
  });

  test("without the sandbox, a process that outlives the killed run cannot spoil the next one", async () => {
    const spoiler = `${waitFor("spoil")}; mkdir -p "$ROUTELOCK_ITEM_DIR"; echo spoiled > "$ROUTELOCK_ITEM_DIR/01-brd.md"; touch "$CONTROL/spoiled"`;
    const daemon = `node -e 'child_process.spawn("sh", ["-c", process.argv[1]], { detached: true, stdio: "ignore" }).unref()' '${spoiler}'`;
    const analyst = [
      { shell: `${daemon}; ${hang.shell}` },
      { shell: `touch "$CONTROL/spoil"; ${waitFor("spoiled")}` },
    ];
    const { root, control, roles } = await scriptedProject({
      script: { analyst },
      pipeline: { sandbox: false },
    });

    const { child, ended } = start(root, ["run", "Add double(n)"]);
    await until(() => read(control, "hanging") !== undefined);
    child.kill("SIGKILL");
    await ended;

    expect((await json(root, ["run", "--item", "RL-1"])).data.item.waitingFor).toBe("analysis");
    expect(roles()).toEqual(["analyst", "analyst"]);
  });

  test("Ctrl-C ends the agent, spends no attempt and says how to go on", async () => {
    const { root, control, runs } = await scriptedProject({
      script: { analyst: [hang] },
      pipeline: { maxAttempts: 1 },
    });
    const { child, ended } = start(root, ["run", "Add double(n)"]);
    await until(() => read(control, "hanging") !== undefined);
    child.kill("SIGINT");

    expect(await ended).toMatchObject({
      exit: 130,
      out: expect.stringContaining("routelock run --item RL-1"),
    });
    expect(await isRunningWith(runs()[0].title)).toBe(false);
    expect((await routelock(root, ["run", "--item", "RL-1"])).exit).toBe(3);
  });
});

describe.concurrent("several processes", () => {
  test("one agent runs at a time, by priority and then by age, and the store changes hands", async () => {
    const overlap = 'mkdir "$CONTROL/running" || touch "$CONTROL/overlap"';
    const { root, control, runs } = await scriptedProject({
      script: { analyst: [{ shell: `${overlap}; ${waitFor("go")}; sleep 0.3; rmdir "$CONTROL/running"` }] },
    });
    const started = [start(root, ["run", "First"])];
    await until(() => runs().length === 1);
    for (const priority of ["low", "medium", "urgent", "medium"]) {
      const run = start(root, ["run", "Later", "--priority", priority]);
      await until(() => run.progress().includes("the analyst is queued"));
      started.push(run);
    }
    expect((await json(root, ["item", "list"])).data.items).toHaveLength(5);

    write(control, { go: "" });
    const exits = await Promise.all(started.map(async ({ ended }) => (await ended).exit));
    expect(exits).toEqual([3, 3, 3, 3, 3]);
    expect(runs().map(({ item }) => item)).toEqual(["RL-1", "RL-4", "RL-3", "RL-5", "RL-2"]);
    expect(read(control, "overlap")).toBeUndefined();
  });

  test("an agent goes on while the process that holds the store is killed", async () => {
    const { root, control, runs } = await scriptedProject({
      script: { analyst: [{ shell: waitFor("go") }] },
      pipeline: { concurrency: 2 },
    });
    const holder = start(root, ["run", "First"]);
    await until(() => runs().length === 1);
    const guest = start(root, ["run", "Second"]);
    await until(() => runs().length === 2);

    holder.child.kill("SIGKILL");
    await holder.ended;
    write(control, { go: "" });
    expect((await guest.ended).exit).toBe(3);
    expect(runs()).toHaveLength(2);
  });

  test("cancelling from a second terminal ends the running agent", async () => {
    const { root, runs } = await scriptedProject({ script: { analyst: [hang] } });
    const { ended } = start(root, ["run", "Add double(n)"]);
    await until(() => runs().length === 1);

    expect(await json(root, ["item", "cancel", "rl-1"])).toMatchObject({
      exit: 0,
      data: { item: { status: "cancelled" } },
    });
    expect(await ended).toMatchObject({ exit: 1, out: expect.stringContaining("RL-1 was cancelled") });
    expect(await isRunningWith(runs()[0].title)).toBe(false);
  });
});
