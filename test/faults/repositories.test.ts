// The real pipeline, git and store, on repositories that move or are odd.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import * as valid from "../support/artifacts.mjs";
import { commit, git, read, write } from "../support/repository.ts";
import { scenario } from "../support/scenario.ts";

const ID = "RL-1";
const FOLDER = `docs/work-items/${ID}`;
const changesRequested = {
  artifacts: valid.review(ID, "verdict: changes-requested\n", "Explain the ``` zebra case."),
};
const idle = { artifacts: {}, files: {} };

// Both land as `full` does, without the roles that a test has no use for.
const routes = { short: ["analysis", "development"], reviewed: ["analysis", "development", "review"] };
const short = { routes, route: "short" };
const reviewed = { routes, route: "reviewed" };

describe.concurrent("a base that moves", () => {
  async function meanwhile({ go, approve }, change) {
    await go();
    change();
    return approve().then(approve);
  }

  test("a clean merge outdates no review, and the checks run on the merged result", () =>
    scenario({ pipeline: { ...reviewed, checks: ['ls >> "$CONTROL/checked"'] } }, async (owner) => {
      const { root, control, runs } = owner;
      await meanwhile(owner, () => commit(root, { "theirs.txt": "" }));
      expect(read(control, "checked")).toMatch(/src\ntheirs.txt/);
      expect(read(root, "src/RL-1.txt")).toBe("round 1\n");
      expect(runs("reviewer")).toHaveLength(1);
    }));

  test("checks that fail only on the merged result send the work back, onto the new base", () => {
    const setUp = {
      pipeline: { ...short, checks: ["! { test -e theirs.txt && test -e src; }"] },
      script: { developer: [{}, { shell: "rm theirs.txt" }] },
    };
    return scenario(setUp, async (owner) => {
      expect((await meanwhile(owner, () => commit(owner.root, { "theirs.txt": "" }))).status).toBe(
        "delivered",
      );
      expect(owner.runs("developer")[1].prompt).toContain(
        "The checks or the proof fail on the work merged with today's main.",
      );
    });
  });

  test("a conflict goes to the developer, is no return, and may leave no markers", () => {
    const developer = [{ files: { "README.md": "ours\n" } }, idle, { files: { "README.md": "both\n" } }];
    return scenario({ script: { developer }, pipeline: { ...reviewed, maxReturns: 1 } }, async (owner) => {
      const { root, runs } = owner;
      expect((await meanwhile(owner, () => commit(root, { "README.md": "theirs\n" }))).status).toBe(
        "delivered",
      );
      expect(runs("developer")[1].prompt).toContain("conflicts with it in README.md");
      expect(runs("developer")[2].prompt).toContain("Conflict markers remain in README.md");
      expect(read(root, "README.md")).toBe("both\n");
      expect(runs("reviewer")).toHaveLength(2);
    });
  });

  test("a commit that arrives during the last checks is checked too", () =>
    scenario(
      { pipeline: { sandbox: false, checks: ['sh "$CONTROL/check"'] } },
      async ({ root, control, pastAnalysis, approve }) => {
        const once = `test -e late.txt || (cd "${root}" && touch late.txt && git add late.txt && git commit -qm Late)`;
        write(control, {
          check: `ls > "${control}/checked"; test ! -e ${FOLDER}/13-test-report.md || ${once}`,
        });
        expect((await pastAnalysis().then(approve)).status).toBe("delivered");
        expect(read(control, "checked")).toContain("late.txt");
        expect(git(root, "log", "-1", "--format=%s", "main^")).toBe("Late");
      },
    ));

  test("what the owner dropped by amending does not come back with the merge", () =>
    scenario({ files: { "README.md": "", "secret.txt": "oops" }, pipeline: short }, async (owner) => {
      const { root } = owner;
      const dropped = git(root, "rev-parse", "main");
      await meanwhile(owner, () => {
        git(root, "rm", "secret.txt");
        git(root, "commit", "--amend", "--no-edit");
      });
      expect([read(root, "secret.txt"), read(root, "src/RL-1.txt")]).toEqual([undefined, "round 1\n"]);
      expect(git(root, "rev-list", "main")).not.toContain(dropped);
    }));

  test("uncommitted work in the way is named and kept, and other uncommitted work is no obstacle", () =>
    scenario({ pipeline: short }, async (owner) => {
      const { root, resume, runs } = owner;
      git(root, "config", "merge.autoStash", "true");
      const held = await meanwhile(owner, () =>
        write(root, { "src/RL-1.txt": "mine\n", "README.md": "edited\n" }),
      );
      expect(held).toMatchObject({
        merged: null,
        escalation: { cause: "gate" },
        told: expect.stringContaining("src/RL-1.txt"),
      });
      expect(read(root, "src/RL-1.txt")).toBe("mine\n");

      rmSync(join(root, "src/RL-1.txt"));
      expect((await resume(false)).status).toBe("delivered");
      expect(read(root, "README.md")).toBe("edited\n");
      expect(runs()).toHaveLength(2);
    }));

  test("the work lands on the branch that the item began on", () =>
    scenario({ pipeline: short }, async (owner) => {
      const { root } = owner;
      await meanwhile(owner, () => git(root, "switch", "--create", "other"));
      expect(git(root, "show", "main:src/RL-1.txt")).toBe("round 1");
      expect([git(root, "branch", "--show-current"), read(root, "src/RL-1.txt")]).toEqual([
        "other",
        undefined,
      ]);
    }));
});

describe.concurrent("repositories as people have them", () => {
  test("a shallow clone with strict line endings, private ignores and a scaffolder's nested repository", () => {
    const developer = [{ files: { "web/app.js": "app\n" }, shell: "git init -q web" }];
    const tester = [{ files: { "src/__pycache__/a.pyc": "", ".cache/a": "" } }];
    const prepare = (root) => {
      write(root, {
        ".git/shallow": `${git(root, "rev-parse", "HEAD")}\n`,
        ".git/info/exclude": ".cache/\n",
      });
      commit(root, { ".gitattributes": "*.md text eol=crlf\n" });
      git(root, "config", "--global", "core.safecrlf", "true");
    };
    return scenario(
      { prepare, script: { developer, tester, reviewer: [changesRequested] } },
      async ({ root, pastAnalysis, approve, runs }) => {
        await pastAnalysis().then(approve);
        expect([read(root, "web/app.js"), runs("tester").length]).toEqual(["app\n", 1]);
      },
    );
  });

  test("a generated file that setup renews can be committed, and QG-0 warns of what the checks leave", () => {
    const setUp = {
      files: { schema: "1", generated: "1" },
      pipeline: {
        ...short,
        setup: "cp schema generated",
        checks: ["touch report.xml; git diff --exit-code"],
      },
      script: { developer: [{ files: { schema: "2" } }, idle] },
    };
    return scenario(setUp, async ({ root, pastAnalysis, approve, pipeline }) => {
      await pastAnalysis().then(approve);
      expect(read(root, "generated")).toBe("2");
      expect((await pipeline.store.history(ID))[0].event.verdict.findings.at(-1)).toMatchObject({
        status: "warn",
        says: expect.stringContaining("report.xml"),
      });
    });
  });

  test("a base that turns red, or gains a folder of the same id, costs no agent and merges nothing", () =>
    scenario({ pipeline: short }, async ({ root, go, approve, resume, runs }) => {
      await go();
      commit(root, { red: "" });
      expect((await approve()).told).toContain("on today's main, without this item's work");
      git(root, "rm", "red");
      commit(root, { [`${FOLDER}/00-business-request.md`]: "A teammate's." });
      expect((await resume(false)).told).toContain(`another item's ${FOLDER}`);
      git(root, "mv", FOLDER, `${FOLDER}-theirs`);
      commit(root);
      expect((await resume(false)).waitingFor).toBe("delivery");
      expect(runs()).toHaveLength(2);
    }));
});
