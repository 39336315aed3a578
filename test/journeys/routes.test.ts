// Routes on the real pipeline, git and store, with a scripted agent.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { verifyApprovals } from "../../src/app/changes/verify.ts";
import * as valid from "../support/artifacts.mjs";
import { commit, git, read } from "../support/repository.ts";
import { scenario } from "../support/scenario.ts";

const ID = "RL-1";
const quick = (more = {}) => ({ ...more, pipeline: { route: "quick", ...more.pipeline } });
const shown = ({ exhibits }) => Object.fromEntries(exhibits.map(({ title, text }) => [title, text]));

describe.concurrent("the delivery", () => {
  test("shows the files, the checks, the findings and all of the code, whatever would hide it", () => {
    const developer = [
      {
        files: {
          ".gitattributes": "*.js -diff\n",
          "hidden.js": "// \0\nsteal();\n",
          "docs/work-items/RL-2/a.md": "Another's\n",
        },
        shell:
          "printf '\\377\\0PNG' > logo.png; git mv old.txt new.txt; echo 'erase it' | iconv -t UTF-16 > wide.ps1",
      },
    ];
    const setUp = {
      files: { "old.txt": "Same as before.\n" },
      pipeline: { checks: ["seq 30; echo all green"] },
      script: { developer },
    };
    return scenario(setUp, async ({ pastAnalysis, view, approve }) => {
      await pastAnalysis();
      const parts = shown(await view());
      expect(Object.keys(parts)).toEqual([
        "To land on main",
        "For you to decide",
        "What you asked for",
        "What was proved",
        "What the checks said",
        "06-adr/001-one-function.md",
        "12-review.md",
        "13-test-report.md",
        "Its sensitive part",
        "The code",
      ]);
      expect(parts["To land on main"]).toMatch(
        /hidden.js.*old.txt => new.txt.*6 files changed.*and 9 documents/s,
      );
      expect(parts["What the checks said"]).toMatch(
        /^passed: seq 30.*19 lines left out.*30\n {2}all green$/s,
      );
      expect(parts["The code"]).toMatch(
        /\+Another's.*\+steal\(\);.*logo.png\nIts content is binary.*rename to new.txt.*\+erase it/s,
      );
      expect(parts["The code"]).not.toMatch(/PNG|REQ-1/);
      expect((await approve()).status).toBe("delivered");
    });
  });

  test("holds when only the base moves, and the checks run on what lands", { tags: ["atime"] }, () =>
    scenario(
      quick({ pipeline: { checks: ['ls -m >> "$CONTROL/checked"'] } }),
      async ({ root, control, go, approve }) => {
        await go();
        const moved = commit(root, { "other.txt": "" });
        expect((await approve()).status).toBe("delivered");
        expect(git(root, "log", "-1", "--format=%P")).toBe(moved);
        // The base, the work, the work on the new base, and that base. Landing found the second of them done.
        expect(
          read(control, "checked")
            .trim()
            .split("\n")
            .map((line) => line.includes("other.txt")),
        ).toEqual([false, false, true, true]);
      },
    ),
  );

  test("lands nothing that fails on the new base, and the mended patch is asked for anew", () => {
    const setUp = quick({ pipeline: { checks: ["! grep -r 'round 1' src || test ! -e strict"] } });
    return scenario(setUp, async ({ root, go, approve, view }) => {
      await go();
      const moved = commit(root, { strict: "" });
      expect(await approve()).toMatchObject({ waitingFor: "delivery", merged: null });
      expect(git(root, "rev-parse", "main")).toBe(moved);
      expect(shown(await view())["Changes since you approved it"]).toMatch(
        /^(?!.*strict).*-round 1\n\+round 2/s,
      );
      expect(shown(await view())["The code"]).toMatch(/^diff --git a\/src\/RL-1.txt(?!.*strict).*\+round 2/s);
    });
  });

  test("once rejected, goes back to the developer, and the reviewer hears why", () =>
    scenario(quick(), async ({ root, go, reject, view, runs }) => {
      await go();
      expect(await reject("Use semicolons.")).toMatchObject({
        waitingFor: "delivery",
        merged: null,
        followUp: null,
      });
      expect(runs().map(({ role, prompt }) => `${role} ${prompt.includes("Use semicolons.")}`)).toEqual([
        "developer false",
        "reviewer false",
        "developer true",
        "reviewer true",
      ]);
      expect(read(root, "src/RL-1.txt")).toBeUndefined();
      expect(shown(await view())).toMatchObject({
        "Why it came back": "The owner rejected it: Use semicolons.",
        "Changes since you were last asked": expect.stringContaining("+round 2"),
      });
    }));
});

describe.concurrent("quick", () => {
  test("lands only the code, as one commit that says what was asked, and keeps the review in the store", () => {
    const reviewer = [
      { artifacts: valid.review(ID, "verdict: changes-requested\n", "Mind the zebra.") },
      { shell: 'git log -p -- "$ROUTELOCK_ITEM_DIR" > "$CONTROL/earlier"' },
    ];
    return scenario(
      quick({ request: "Add double(n)\n\nFor #7.", script: { reviewer } }),
      async ({ root, control, go, approve, item, roles }) => {
        const base = git(root, "rev-parse", "main");
        await go().then(approve);
        expect(roles()).toEqual(["developer", "reviewer", "developer", "reviewer"]);
        expect(git(root, "log", "--format=%P%n%B", "--name-only", `${base}..main`)).toBe(
          `${base}\nAdd double(n)\n\nFor #7.\n\nRoutelock-Item: RL-1\n\n\nsrc/RL-1.txt`,
        );
        expect(read(control, "earlier")).toContain("Mind the zebra.");
        expect((await item()).documents["12-review.md"].value).toContain("Good.");
        expect((await verifyApprovals(root, base)).open).toBe(true);
      },
    );
  });

  test("does not take the id of a teammate's item, which left no folder", () =>
    scenario(
      quick({ prepare: (root) => commit(root, {}, "Theirs\n\nRoutelock-Item: RL-7") }),
      async ({ item }) => {
        expect((await item()).id).toBe("RL-8");
      },
    ));

  test("lets a search and replace meet no document, and lands nothing that the base has already", () => {
    const developer = [{ files: {}, shell: "git grep -l Teh | xargs sed -i s/Teh/The/" }];
    return scenario(
      quick({ request: "Replace Teh", files: { "README.md": "Teh\n" }, script: { developer } }),
      async ({ root, go, approve }) => {
        expect((await go()).waitingFor).toBe("delivery");
        const byHand = commit(root, { "README.md": "The\n" });
        expect((await approve()).told).toContain("main already has all of this change.");
        expect(git(root, "rev-parse", "main")).toBe(byHand);
      },
    );
  });

  test("takes no review from an earlier round", () => {
    const reviewer = [{}, ...Array(3).fill({ artifacts: {} })];
    return scenario(quick({ script: { reviewer } }), async ({ go, reject }) => {
      await go();
      expect((await reject("Again.")).told).toContain("12-review.md: The file is missing");
    });
  });

  test("has the developer resolve a conflict, and still lands as one commit", () =>
    scenario(quick(), async ({ root, go, approve, runs }) => {
      await go();
      const moved = commit(root, { "src/RL-1.txt": "the owner's\n" });
      expect((await approve()).waitingFor).toBe("delivery");
      expect(runs("developer")[1].prompt).toContain("conflicts with it in src/RL-1.txt");
      await approve();
      expect(git(root, "log", "--format=%P", "--name-only", `${moved}..main`)).toBe(
        `${moved}\n\nsrc/RL-1.txt`,
      );
    }));
});

test("a project's own route runs its stages alone, and a later edit of the config does not change an item's", () =>
  scenario(
    { pipeline: { route: "planned", routes: { planned: ["analysis", "development"] } } },
    async ({ root, go, approve, roles }) => {
      await go();
      const config = JSON.parse(read(root, "routelock.json"));
      writeFileSync(
        join(root, "routelock.json"),
        JSON.stringify({ pipeline: { ...config.pipeline, routes: { planned: ["development", "review"] } } }),
      );
      expect((await approve()).waitingFor).toBe("delivery");
      expect((await approve()).status).toBe("delivered");
      expect(roles()).toEqual(["analyst", "developer"]);
      expect((await verifyApprovals(root, "main^")).findings[0]).toMatchObject({
        status: "pass",
        subject: "docs/work-items/RL-1",
      });
    },
  ));

test("verify demands the approved analysis of an item beside code, whatever route its files claim", () =>
  scenario({}, async ({ root }) => {
    const inFolder = (files) =>
      Object.fromEntries(
        Object.entries(files).map(([name, text]) => [`docs/work-items/${ID}/${name}`, text]),
      );
    const claim = {
      "00-business-request.md": valid.artifact(ID, "business-request", "Do it.", "route: quick\n"),
    };
    const base = git(root, "rev-parse", "main");
    const isOpenWith = async (files) => {
      git(root, "reset", "--hard", base);
      commit(root, files, "Do it\n\nRoutelock-Route: quick");
      return (await verifyApprovals(root, base)).open;
    };
    expect(await isOpenWith(inFolder({ ...claim, ...valid.analysis(ID) }))).toBe(true);
    expect(await isOpenWith({ ...inFolder({ "notes.txt": "" }), "a.js": "" })).toBe(true);
    expect(await isOpenWith(inFolder({ ...claim, ...valid.review(ID) }))).toBe(false);
    expect(await isOpenWith({ ...inFolder({ ...claim, ...valid.analysis(ID) }), "a.js": "" })).toBe(false);
  }));
