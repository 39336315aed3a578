// Proof within the real pipeline, on node:test, with a scripted agent and a reviewer who believes it.
import { describe, expect, test } from "vitest";
import * as valid from "../support/artifacts.mjs";
import { nodeTests, sample } from "../support/proof.ts";
import { commit, git, read } from "../support/repository.ts";
import { scenario } from "../support/scenario.ts";

const { base, fix, library, SIGN } = sample;
const on = (route, developer, more = {}) => ({
  files: base,
  pipeline: { route, checks: ["node --test"] },
  script: { developer, ...more },
});
const shown = ({ exhibits }) => Object.fromEntries(exhibits.map(({ title, text }) => [title, text]));
const TOKEN = ["ghp", "a1B2c3D4e5".repeat(4).slice(0, 36)].join("_");

describe.concurrent("in the pipeline", () => {
  test("a refusal goes back to the developer, and what is left for the owner leads the delivery", () =>
    scenario(
      on("quick", [
        { files: { "lib.js": fix["lib.js"] } },
        { files: { ...fix, "test/old.test.js": nodeTests(SIGN) } },
      ]),
      async ({ go, view, approve, runs }) => {
        expect((await go()).waitingFor).toBe("delivery");
        expect(runs("developer")[1].prompt).toContain("No test fails without the change to lib.js");
        const asked = await view();
        expect(asked.stakes).toContain("1 point is for you to decide");
        expect(shown(asked)).toMatchObject({
          "For you to decide": expect.stringContaining('"clamps" no longer runs'),
          "What was proved": expect.stringContaining("TC-1 has a top"),
        });
        expect((await approve()).status).toBe("delivered");
      },
    ));

  test("a developer who writes into a submodule is told so, and nothing of that run is kept", () =>
    scenario(
      on("quick", [{ files: { ...fix, "inner/a.js": "", "extra.txt": "" } }, { files: fix }]),
      async ({ root, go, runs, view }) => {
        git(root, "update-index", "--add", "--cacheinfo", `160000,${git(root, "rev-parse", "HEAD")},inner`);
        git(root, "commit", "--message=A submodule");
        expect((await go()).waitingFor).toBe("delivery");
        expect(runs("developer")[1].prompt).toContain("the whole run was discarded: inner/a.js");
        expect(shown(await view())["The code"]).not.toContain("extra.txt");
      },
    ));

  test("a declared refactor is proved by the old tests, and the reviewer is told of it", () =>
    scenario(
      on("quick", [
        {
          files: { "lib.js": library("(n < 0 ? 0 : n)") },
          shell: 'echo refactor > "$ROUTELOCK_DECLARATION"',
        },
      ]),
      async ({ go, item, runs }) => {
        expect((await go()).waitingFor).toBe("delivery");
        expect((await item()).doubts).toEqual([]);
        expect(runs("reviewer")[0].prompt).toMatch(/declares it.*refactor/s);
      },
    ));

  test("on staged, a case on the tester's word waits for a merge approval, and no secret is in any commit", () => {
    const analyst = [
      {
        artifacts: {
          ...valid.analysis("RL-1"),
          "04-test-plan.yaml": valid.testPlan(
            "RL-1",
            [1, 2, 3].map((n) => `{ id: TC-${n}, level: unit, covers: [AC-1] }`),
          ),
        },
      },
    ];
    const tester = [
      {
        artifacts: valid.report(
          "RL-1",
          "verdict: pass\nresults: { TC-1: pass, TC-2: pass, TC-3: pass }\ntests: { TC-3: signs }\n",
          `With ${TOKEN}.`,
        ),
      },
    ];
    return scenario(
      on("staged", [{ files: { ...fix, "env.sh": TOKEN } }, { files: fix }], { analyst, tester }),
      async ({ root, pastAnalysis, view, approve, runs }) => {
        expect(await pastAnalysis()).toMatchObject({ waitingFor: "merge", merged: null });
        expect(runs("developer")[1].prompt).toContain("env.sh:1: It adds what looks like a secret");
        expect(shown(await view())["For you to decide"]).toMatch(/^\? TC-2 rests on the tester's word/);
        expect(shown(await view())["What was proved"]).toContain("the patch left alone are named for TC-3");
        expect((await approve()).waitingFor).toBe("delivery");
        expect(git(root, "log", "--patch")).not.toContain(TOKEN);
      },
    );
  });

  test("the proof is made again on a base that moved, and a doubt that is new there is asked about", () => {
    const setUp = on("quick", [
      {
        files: {
          ...fix,
          "package.json": '{ "scripts": { "test": "node --test test/old.test.js test/new.test.js" } }',
        },
      },
    ]);
    return scenario(
      { ...setUp, pipeline: { route: "quick", checks: ["npm test"] } },
      async ({ root, go, approve, view }) => {
        await go();
        commit(root, {
          "test/theirs.test.js": nodeTests('test("theirs", () => assert.equal(lib.sign(3), 1));'),
        });
        expect(await approve()).toMatchObject({ waitingFor: "delivery", merged: null });
        expect(shown(await view())["For you to decide"]).toContain('"theirs" no longer runs');
        await approve();
        expect(read(root, "lib.js")).toBe(fix["lib.js"]);
      },
    );
  });
});
