// How work gets from our clone onto the base, on every forge.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { Outage, Problem } from "../../src/core/problem.ts";
import { remoteBranches } from "../../src/forges/remote/branches.ts";
import { land } from "../../src/forges/remote/landing.ts";
import { onForge } from "./forge-contract.ts";
import { commit, git, newFolder } from "./repository.ts";

export const newClone = () => ({
  path: join(newFolder(), "clone.git"),
  author: { name: "Routelock", email: "routelock@example.test" },
});

/** A commit that only our clone has. */
function workIn({ path }, base, files = { "a.txt": "a\n" }) {
  const tree = newFolder("work");
  git(path, "worktree", "add", "--detach", tree, base);
  commit(tree, files);
  return git(tree, "rev-parse", "HEAD");
}

/** `start()` gives `{ forge, clone, tip, advance }`: a Forge, the base's true tip, and somebody else's commit on it. */
export function landingContract(start) {
  describe.concurrent("landing", () => {
    test("a fetch brings today's tip into our clone, and a missing branch is named", async () => {
      const { forge, clone, tip, advance } = await start();
      expect(await forge.fetch("main")).toBe(await tip());

      await advance({ "theirs.txt": "theirs\n" });

      expect(git(clone.path, "show", `${await forge.fetch("main")}:theirs.txt`)).toBe("theirs");
      await expect(forge.fetch("ain")).rejects.toThrow(/branch ain/);
    });

    test("a merge puts exactly the commit's files on the base, and a repeat changes nothing", async () => {
      const { forge, clone, tip } = await start();
      const base = await forge.fetch("main");
      const work = workIn(clone, base);

      const landing = await forge.merge("main", base, work);

      const merged = await forge.fetch("main");
      expect({ as: work, ...landing }).toEqual({ is: "merged", as: merged });
      expect(git(clone.path, "diff", work, merged)).toBe("");
      expect(await forge.merge("main", base, work)).toEqual(landing);
      expect(await tip()).toBe(merged);
    });

    test("nothing is merged once the base has moved, although there is no conflict", async () => {
      const { forge, clone, tip, advance } = await start();
      const base = await forge.fetch("main");
      const work = workIn(clone, base);
      await advance({ "theirs.txt": "theirs\n" });
      const theirs = await tip();

      expect(await forge.merge("main", base, work)).toEqual({ is: "moved" });
      expect(await tip()).toBe(theirs);
    });
  });
}

/** Joins the branches and the pull request into a Forge, in the pipeline's order. */
async function throughPulls(host, protection, tokens) {
  const hosted = await onForge(host, protection);
  const [pulls, clone] = [hosted.connect(tokens), newClone()];
  const branches = remoteBranches(pulls.remote, clone);

  async function merge(branch, base, commit) {
    await branches.moveItem("issue-1", await branches.tipOfItem("issue-1"), commit);
    const pull = await pulls.open(hosted.draft());
    if (pull.mergedAs) return { is: "merged", as: pull.mergedAs };
    const isCurrent = async () => (await branches.fetchBase(branch)) === base;
    const approve = () => pulls.review(pull.number, commit, "approve", "Good");
    return land(pulls, { pull, commit, message: { title: "Merge" }, minutes: 2, isCurrent, approve });
  }
  const advance = async (files) => hosted.push(files, { branch: "main", onto: await hosted.main() });
  return {
    ...hosted,
    pulls,
    clone,
    branches,
    forge: { fetch: branches.fetchBase, merge },
    tip: hosted.main,
    advance,
  };
}

/** `host` is as in forge-contract.ts. */
export function remoteLandingContract(host) {
  const start = (...how) => throughPulls(host, ...how);
  landingContract(start);

  describe.concurrent("landing by pull request", () => {
    test("a head that is pushed just before the merge gets an approval of its own", async () => {
      const { forge, clone, branches, pulls, draft, api } = await start({ approvals: 1 });
      const base = await forge.fetch("main");
      const reviewed = workIn(clone, base);
      await branches.moveItem("issue-1", undefined, reviewed);
      const { number } = await pulls.open(draft());
      await pulls.review(number, reviewed, "approve", "Good");
      await sleep(1500);
      const final = workIn(clone, reviewed, { "report.md": "Passed\n" });

      expect(await forge.merge("main", base, final)).toMatchObject({ is: "merged" });

      expect(await pulls.get(number)).toMatchObject({ state: "merged", head: final });
      expect((await api("GET", `/pulls/${number}/reviews`)).at(-1)).toMatchObject({
        state: "APPROVED",
        commit_id: final,
      });
    });

    test("without a second account, a protected base asks for one", async () => {
      const { forge, clone, tip } = await start({ approvals: 1 }, { reviewer: undefined });
      const base = await forge.fetch("main");

      expect(await forge.merge("main", base, workIn(clone, base))).toMatchObject({
        is: "blocked",
        fix: expect.stringContaining("ROUTELOCK_REVIEWER_TOKEN"),
      });
      expect(await tip()).toBe(base);
    });

    test("an item's branch moves only from where we expect it, so a person's push stays", async () => {
      const { forge, clone, branches, push } = await start();
      const work = workIn(clone, await forge.fetch("main"));
      await branches.moveItem("issue-1", undefined, work);
      await branches.moveItem("issue-1", undefined, work);
      const theirs = await push({ "theirs.txt": "theirs\n" });

      for (const [expected, commit] of [
        [undefined, work],
        [work, work],
        [work, undefined],
      ])
        await expect(branches.moveItem("issue-1", expected, commit)).rejects.toThrow(Outage);

      expect(await branches.tipOfItem("issue-1")).toBe(theirs);
      await branches.fetchCommit(theirs);
      expect(git(clone.path, "show", `${theirs}:theirs.txt`)).toBe("theirs");
      await branches.moveItem("issue-1", theirs, undefined);
      expect(await branches.tipOfItem("issue-1")).toBeUndefined();
    });

    test("a token that may not push is a Problem, and is in neither the message nor the clone", async () => {
      const { forge, clone, connect, tokens } = await start();
      const work = workIn(clone, await forge.fetch("main"));

      for (const bot of ["made-up-wrong", tokens.outsider]) {
        const { remote } = connect({ bot });
        const error = await remoteBranches(remote, clone)
          .moveItem("issue-1", undefined, work)
          .catch((error) => error);

        expect(error.constructor).toBe(Problem);
        const traces = JSON.stringify(error.findings) + readFileSync(join(clone.path, "config"));
        expect(traces).toContain("ROUTELOCK_FORGE_TOKEN");
        for (const secret of [bot, tokens.bot, remote.authorization]) expect(traces).not.toContain(secret);
      }
    });
  });
}
