// An owner who takes part, on the real pipeline, git and store, with a scripted agent.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { checkOutItem } from "../../src/app/pipeline/checkout.ts";
import * as owner from "../../src/app/pipeline/owner.ts";
import { clonePath } from "../../src/app/state-folder.ts";
import { renderFindings } from "../../src/core/render.ts";
import * as valid from "../support/artifacts.mjs";
import { approve as approveByCli, json, routelock, until } from "../support/cli.ts";
import { scriptedProject, waitFor } from "../support/project.ts";
import { commit, git, newFolder, read, write } from "../support/repository.ts";
import { scenario } from "../support/scenario.ts";

const ID = "RL-1";
const quick = { route: "quick" };
const asks = (question, more = {}) => ({ artifacts: { "question.md": question }, ...more });
const checkOut = async ({ pipeline, item }) => (await checkOutItem(pipeline, await item(), undefined)).path;

describe.concurrent("words", () => {
  test("a question spends no attempt, keeps the work so far, and is in no commit; the note is in the delivery", () => {
    const developer = [
      asks("Tabs?", { files: { "half.txt": "" } }),
      { artifacts: { "note.md": "I left out CSV." } },
    ];
    const setUp = {
      script: { developer, reviewer: [asks("Is IE gone?")] },
      pipeline: { ...quick, maxAttempts: 1 },
    };
    return scenario(setUp, async ({ root, go, say, approve, view, runs, roles }) => {
      expect(await go()).toMatchObject({ status: "waiting", waitingFor: "answer", question: "Tabs?" });
      expect((await say("Spaces.")).question).toBe("Is IE gone?");
      expect((await say("Yes.")).waitingFor).toBe("delivery");
      expect(roles()).toEqual(["developer", "developer", "reviewer", "developer", "reviewer"]);
      expect(runs()[1].prompt).toContain("Question: Tabs?\nAnswer: Spaces.");
      expect((await view()).exhibits).toContainEqual({
        title: "The developer's note",
        kind: "text",
        text: "I left out CSV.",
      });
      await approve();
      expect(git(root, "show", "--format=", "--name-only")).toBe("half.txt\nsrc/RL-1.txt");
    });
  });

  test("a developer at work is heard out, and runs again on what it made", () => {
    const developer = [{ files: { "first.txt": "" }, shell: waitFor("go") }];
    return scenario(
      { script: { developer }, pipeline: quick },
      async ({ root, control, pipeline, item, go, approve, runs, roles }) => {
        const going = go();
        await until(() => runs().length === 1);
        await owner.say(pipeline, await item(), "Mind the walrus.");
        write(control, { go: "" });
        expect((await going).waitingFor).toBe("delivery");
        expect(roles()).toEqual(["developer", "developer", "reviewer"]);
        expect(runs().map(({ prompt }) => prompt.includes("walrus"))).toEqual([false, true, true]);
        await approve();
        expect(read(root, "first.txt")).toBe("");
      },
    );
  });

  test("an approved analysis is approved again only when the words change it", () => {
    const changed = { artifacts: { "01-brd.md": valid.artifact(ID, "brd", "For text too.") } };
    const renumbered = { shell: 'sed -i "s/^version: .*/version: 2/" "$ROUTELOCK_ITEM_DIR/02-trz.md"' };
    return scenario(
      { script: { analyst: [{}, renumbered, changed] } },
      async ({ pastAnalysis, say, view, roles }) => {
        await pastAnalysis();
        expect((await say("Name it twice.")).waitingFor).toBe("delivery");
        expect(roles().slice(5)).toEqual(["analyst", "developer", "reviewer", "tester"]);
        expect((await say("Double text too.")).waitingFor).toBe("analysis");
        expect((await view()).exhibits.map(({ text }) => text)).toEqual([
          "The owner said: Double text too.",
          expect.stringContaining("+For text too."),
        ]);
      },
    );
  });
});

describe.concurrent("the owner's commits", () => {
  test("land under their name after the gates, also when they come after the approval", () =>
    scenario({ pipeline: quick }, async (play) => {
      const { root, project, pipeline, item, view, go, approve, roles } = play;
      await go();
      const tree = await checkOut(play);
      expect(() => git(tree, "push", clonePath(project), "HEAD:refs/heads/other")).toThrow(/item checkout/);
      await owner.approve(pipeline, await item(), await view());
      commit(tree, { "mine.txt": "" }, "Mine");
      expect((await go()).waitingFor).toBe("delivery");
      expect(roles()).toEqual(["developer", "reviewer", "reviewer"]);
      await approve();
      expect(git(root, "log", "--format=%an %s", "--", "mine.txt")).toBe("Owner Mine");
    }));

  test("can be taken back, are known under the bot's address too, and meet the base's rules from within the checkout", async () => {
    const { root } = await scriptedProject({ pipeline: { ...quick, bot: { email: "owner@example.test" } } });
    await json(root, ["run", "Add it"]);
    const tree = (await json(root, ["item", "checkout", ID])).data.path;
    const first = commit(tree, { "mine.txt": "", "private.txt": "" });
    await json(tree, ["run", "--item", ID]);
    git(tree, "rm", "private.txt");
    git(tree, "commit", "--amend", "--no-edit");
    write(tree, { "routelock.json": "{ broken" });
    await json(tree, ["run", "--item", ID]);
    expect(JSON.stringify((await json(tree, ["approve", ID, "delivery"])).data.exhibits)).toContain(
      "uncommitted changes",
    );
    await approveByCli(tree, ID, "delivery");
    await json(tree, ["run", "--item", ID]);
    expect([read(root, "mine.txt"), read(root, "private.txt")]).toEqual(["", undefined]);
    expect(git(root, "rev-list", "main")).not.toContain(first);
  });

  test("go to the developer when they conflict, and stay when the item is cancelled", () => {
    const developer = [{}, {}, { files: { "src/RL-1.txt": "both\n" } }];
    return scenario({ script: { developer }, pipeline: quick }, async (play) => {
      const { root, pipeline, item, go, say, resume, runs } = play;
      await go();
      const tree = await checkOut(play);
      await say("Again.");
      const mine = commit(tree, { "src/RL-1.txt": "mine\n" });
      expect((await resume(false)).waitingFor).toBe("delivery");
      expect(runs("developer")[2].prompt).toContain("conflict with the work in src/RL-1.txt");
      expect(read(await checkOut(play), "src/RL-1.txt")).toBe("both\n");

      const { verdict } = await owner.cancel(pipeline, await item());
      expect(renderFindings(verdict.findings)).toContain("stay on your branch routelock-edits/RL-1");
      expect(git(root, "rev-list", "routelock-edits/RL-1")).toContain(mine);
    });
  });
});

describe.concurrent("landing", () => {
  test("on a branch deploys nothing and leaves the base alone, and a signed project gets signed commits", () => {
    const key = join(newFolder("key"), "id");
    execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", key]);
    const pipeline = { ...quick, land: "branch", deploy: "false", bot: { sign: true } };
    const prepare = (root) => [
      git(root, "config", "gpg.format", "ssh"),
      git(root, "config", "user.signingKey", key),
    ];
    return scenario({ pipeline, prepare }, async ({ root, go, approve }) => {
      await go();
      expect(await approve()).toMatchObject({
        status: "delivered",
        merged: null,
        told: expect.stringContaining("routelock/RL-1"),
      });
      expect(git(root, "diff", "--name-only", "main", "routelock/RL-1")).toBe("src/RL-1.txt");
      expect(git(root, "cat-file", "commit", "routelock/RL-1")).toContain("BEGIN SSH SIGNATURE");
    });
  });

  test("diff applies, and revert asks first, keeps later work, deploys, and happens once", async () => {
    const { root, control, roles } = await scriptedProject({
      script: { developer: [{ shell: "printf '\\0\\377' > picture.bin" }] },
      pipeline: { ...quick, deploy: 'echo >> "$CONTROL/deploys"' },
    });
    await json(root, ["run", "Add a picture"]);
    const { out: patch } = await routelock(root, ["item", "diff", ID]);
    expect(
      execFileSync("git", ["apply", "--check", "--numstat"], { cwd: root, input: patch }).toString(),
    ).toContain("picture.bin");
    await approveByCli(root, ID, "delivery");
    await json(root, ["run", "--item", ID]);

    commit(root, { "src/RL-1.txt": "later\n" });
    expect((await json(root, ["item", "revert", ID, "--yes"])).findings[0].says).toContain(
      "Later work builds on RL-1",
    );
    commit(root, { "src/RL-1.txt": "round 1\n", "later.txt": "" });
    expect((await json(root, ["item", "revert", ID])).exit).toBe(3);
    expect((await json(root, ["item", "revert", ID, "--yes"])).data.item).toMatchObject({
      id: "RL-2",
      status: "delivered",
    });
    expect([read(root, "picture.bin"), read(root, "later.txt"), read(control, "deploys")]).toEqual([
      undefined,
      "",
      "\n\n",
    ]);
    expect((await json(root, ["item", "revert", ID, "--yes"])).findings[0].says).toContain(
      "RL-2 has taken it out",
    );
    expect(roles()).toEqual(["developer", "reviewer"]);
  });
});
