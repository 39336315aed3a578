// What every forge with pull requests must do. The part that the local forge shares is in landing-contract.ts.
import { execFile } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { inspect, promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { Problem } from "../../src/core/problem.ts";
import { commit, git, repository } from "./repository.ts";

/** A fake answers from this very process, so git must not block it. */
export const gitOverHttp = async (cwd, ...args) =>
  (await promisify(execFile)("git", args, { cwd })).stdout.trim();

/**
 * `host(root, protection)` puts the repository at `root` on a forge, as `{ connect, tokens, bot, gitUrl, api,
 * review, dismiss }`. A protection is `{ approvals, checks, isStrict }`, and takes only fresh approvals.
 */
export async function onForge(host, protection) {
  const root = repository();
  const base = git(root, "rev-parse", "HEAD");
  const forge = await host(root, protection);
  const { bot, reviewer } = forge.tokens;
  const connect = (tokens = {}, settings = {}) => forge.connect({ bot, reviewer, ...tokens }, settings);
  const pulls = connect();
  const draft = (branch = "routelock/issue-1") => ({
    branch,
    base: "main",
    title: "Add a file",
    text: "Work.",
  });

  async function push(files, { branch = "routelock/issue-1", onto = base, message = "Work" } = {}) {
    git(root, "checkout", "--detach", onto);
    commit(root, files, message);
    await gitOverHttp(root, "push", "--force", forge.gitUrl(), `HEAD:refs/heads/${branch}`);
    return git(root, "rev-parse", "HEAD");
  }

  return {
    ...forge,
    ...{ root, base, connect, pulls, draft, push },
    async propose(files = { "a.txt": "a\n" }, how = {}) {
      const head = await push(files, how);
      return { head, number: (await pulls.open(draft(how.branch))).number };
    },
    /** The base's tip, fetched into `root`. */
    async main() {
      await gitOverHttp(root, "fetch", forge.gitUrl(), "main");
      return git(root, "rev-parse", "FETCH_HEAD");
    },
  };
}

/** The first answer that is not one of those that a forge gives while it catches up. */
export async function settled(ask, passing = ["checking"]) {
  for (const deadline = Date.now() + 60_000; ; await sleep(200)) {
    const answer = await ask();
    if (!passing.includes(answer.is) || Date.now() > deadline) return answer;
  }
}

export const gist = (findings) => findings.map(({ check, status }) => `${check}: ${status}`);

export function pullsContract(host) {
  const start = (protection) => onForge(host, protection);
  describe.concurrent("opening", () => opening(start));
  describe.concurrent("statuses", () => statuses(start));
  describe.concurrent("reviews", () => reviews(start));
  describe.concurrent("merging", () => merging(start));
  describe.concurrent("access", () => access(start));
}

function opening(start) {
  test("a branch has one pull request, by the bot, in whatever state", async () => {
    const { pulls, propose, draft, api, bot } = await start();
    await propose({ "b.txt": "b\n" }, { branch: "routelock/issue-11" });
    const { head, number } = await propose();
    const pull = { number, head, link: expect.stringMatching(`/${number}$`), branch: "routelock/issue-1" };

    expect(await pulls.defaultBranch()).toBe("main");
    expect(await pulls.open(draft())).toEqual({ ...pull, state: "open" });
    expect(await api("GET", `/pulls/${number}`)).toMatchObject({ user: { login: bot }, body: "Work." });
    await pulls.close(number);
    await pulls.close(number);
    expect(await pulls.open(draft())).toEqual({ ...pull, state: "closed" });
    expect(await pulls.merge(number, head, { title: "Merge" })).toEqual({
      is: "refused",
      why: "The pull request is closed.",
    });
    expect(await api("GET", "/pulls?state=all")).toHaveLength(2);
  });

  test("processes that open it at once agree on one", async () => {
    const { connect, push, draft, api, pulls } = await start();
    await push({ "a.txt": "a\n" });

    const opened = await Promise.all([1, 2, 3, 4].map(() => connect().open(draft())));

    const open = await api("GET", "/pulls?state=open");
    expect(open).toHaveLength(1);
    for (const { number } of [...opened, await pulls.open(draft())]) expect(number).toBe(open[0].number);
  });

  test("an issue, or a number that nothing has, is no pull request", async () => {
    const { pulls, api } = await start();
    const { number } = await api("POST", "/issues", { title: "Wanted" });

    expect([await pulls.get(number), await pulls.get(99)]).toEqual([undefined, undefined]);
  });
}

function statuses(start) {
  const gate = { name: "routelock/QG-1", state: "pending", says: "Not open yet" };

  test("the latest of each name counts, on exactly its commit, and a repeat writes nothing", async () => {
    const { pulls, push, api, base } = await start();
    const head = await push({ "a.txt": "a\n" });
    const long = { name: "long", state: "success", says: "é".repeat(300), link: "https://ci.example.test/1" };
    expect(await pulls.statuses(head)).toEqual([]);

    await pulls.setStatuses(head, [gate, long]);
    await pulls.setStatuses(head, [{ ...gate, state: "success" }, long]);
    for (const state of ["success", "error"])
      await api("POST", `/statuses/${head}`, { context: "ci", state });

    expect((await pulls.statuses(head)).toSorted((a, b) => a.name.localeCompare(b.name))).toEqual([
      { name: "ci", state: "failure", says: "" },
      { ...long, says: `${"é".repeat(139)}…` },
      { ...gate, state: "success" },
    ]);
    expect(await api("GET", `/commits/${head}/statuses`)).toHaveLength(5);
    expect(await pulls.statuses(base)).toEqual([]);
  });

  test("they are read past the first page", async () => {
    const { pulls, base } = await start();
    const many = Array.from({ length: 105 }, (_, n) => ({ ...gate, name: `check ${n}` }));

    await pulls.setStatuses(base, many);

    expect(new Set(await pulls.statuses(base))).toEqual(new Set(many));
  });
}

function reviews(start) {
  test("a verdict is the second account's review of that commit, posted again only when it no longer stands", async () => {
    const { pulls, propose, push, api, dismiss, connect } = await start();
    const { number, head } = await propose();
    const posted = () => api("GET", `/pulls/${number}/reviews`);
    expect(await connect({ reviewer: undefined }).review(number, head, "approve", "Unsaid")).toBe(false);

    await pulls.review(number, head, "request-changes", "");
    expect(await pulls.review(number, head, "approve", "Good")).toBe(true);
    expect(await pulls.review(number, head, "approve", "A repeat")).toBe(true);
    expect((await posted()).at(-1)).toMatchObject({ state: "APPROVED", body: "Good" });
    await dismiss(number, (await posted()).at(-1).id);
    await pulls.review(number, head, "approve", "Still good");
    const next = await push({ "a.txt": "b\n" }, { onto: head });
    await pulls.review(number, next, "approve", "Better");

    expect((await posted()).map(({ user, commit_id, body }) => [user.login, commit_id, body])).toEqual([
      ["reviewer", head, "Verdict: request-changes."],
      ["reviewer", head, "Good"],
      ["reviewer", head, "Still good"],
      ["reviewer", next, "Better"],
    ]);
  });

  test("remarks are what writers said, with inline comments, and never our own words or a draft", async () => {
    const { pulls, propose, api, review, bot } = await start();
    const { number, head } = await propose({ "a.txt": "one\ntwo\n" });
    const say = (who, body) => api("POST", `/issues/${number}/comments`, { body }, who);

    await say("owner", "Mind the cache.");
    for (const who of [bot, "reviewer", "outsider"]) await say(who, "Unheard");
    await pulls.review(number, head, "request-changes", "Unheard");
    await review(number, "outsider", "request-changes", "Unheard");
    await review(number, "owner", undefined, "Unheard");
    // Times are whole seconds.
    await sleep(1100);
    await review(number, "collaborator", "request-changes", "Not yet.", [
      { path: "a.txt", line: 2, body: "Why?" },
    ]);

    const id = expect.any(String);
    expect(await pulls.remarks(number)).toEqual([
      { id, author: "owner", requestsChanges: false, text: "Mind the cache." },
      { id, author: "collaborator", requestsChanges: true, text: "Not yet.\n\na.txt:2\nWhy?" },
    ]);
  });

  test("a request for changes stands until it is dismissed or its author approves", async () => {
    const { pulls, propose, push, review, dismiss } = await start({ approvals: 1 });
    const { number, head } = await propose();
    const objectors = async () =>
      (await pulls.remarks(number)).filter((remark) => remark.requestsChanges).map(({ author }) => author);

    const { id } = await review(number, "owner", "request-changes", "No.");
    await review(number, "collaborator", "request-changes", "No.");
    await review(number, "collaborator", "comment", "I mean it.");
    expect(await objectors()).toEqual(["owner", "collaborator"]);
    await review(number, "collaborator", "approve", "");
    expect(await objectors()).toEqual(["owner"]);
    await dismiss(number, id);
    await push({ "a.txt": "b\n" }, { onto: head });
    expect(await objectors()).toEqual([]);
  });
}

function merging(start) {
  test.each(["merge", "squash"])("a %s takes only the expected head, and only once", async (merge) => {
    const { connect, propose, push, main, root, base, draft } = await start();
    const pulls = connect({}, { merge });
    const { number, head } = await propose();
    expect(await pulls.merge(number, base, { title: "Wrong" })).toEqual({ is: "moved" });

    const answer = await settled(() => pulls.merge(number, head, { title: "issue-1: Add a file" }));

    const tip = await main();
    expect(answer).toEqual({ is: "merged", commit: tip });
    expect(git(root, "log", "-1", "--format=%s|%P", tip)).toBe(
      `issue-1: Add a file|${merge === "merge" ? `${base} ${head}` : base}`,
    );
    const later = await push({ "late.txt": "late\n" }, { onto: head });
    await pulls.close(number);
    expect(await pulls.open(draft())).toMatchObject({ number, state: "merged", head, mergedAs: tip });
    expect(await pulls.merge(number, head, { title: "Again" })).toEqual(answer);
    expect(await pulls.merge(number, later, { title: "Again" })).toEqual({ is: "moved" });
  });

  test("a merged pull request is still known once its branch is gone", async () => {
    const { pulls, propose, root, gitUrl, draft } = await start();
    const { number, head } = await propose();
    const { commit } = await settled(() => pulls.merge(number, head, { title: "Merge" }));

    await gitOverHttp(root, "push", gitUrl(), ":refs/heads/routelock/issue-1");

    const pull = { number, branch: "routelock/issue-1", head, state: "merged", mergedAs: commit };
    expect([await pulls.get(number), await pulls.open(draft())]).toMatchObject([pull, pull]);
  });

  test("processes that merge at once make one commit", async () => {
    const { connect, propose, main, root, base } = await start();
    const { number, head } = await propose();

    const answers = await Promise.all(
      [1, 2, 3].map(() => settled(() => connect().merge(number, head, { title: "Merge" }))),
    );

    const tip = await main();
    expect(answers).toEqual(Array(3).fill({ is: "merged", commit: tip }));
    expect(git(root, "rev-parse", `${tip}^`)).toBe(base);
  });

  test("missing approvals, running checks and failed checks are told apart", async () => {
    const { pulls, propose, api } = await start({ approvals: 1, checks: ["ci"] });
    const { number, head } = await propose();
    const merge = () => pulls.merge(number, head, { title: "Merge" });
    const report = (state) => api("POST", `/statuses/${head}`, { context: "ci", state });

    await report("success");
    expect(await settled(merge)).toEqual({ is: "unapproved", why: expect.stringMatching(/approv/) });
    await report("failure");
    const approveAndMerge = () => pulls.review(number, head, "approve", "Good").then(merge);
    expect(await settled(approveAndMerge)).toEqual({
      is: "refused",
      why: expect.stringMatching(/status check/),
    });
    await report("pending");
    expect(await merge()).toEqual({ is: "checking" });
    await report("success");
    expect(await settled(approveAndMerge, ["checking", "unapproved"])).toMatchObject({ is: "merged" });
  });

  test("a base that protection wants included has moved", async () => {
    const { pulls, propose, api, main } = await start({ approvals: 0, checks: ["ci"], isStrict: true });
    const report = ({ head }) => api("POST", `/statuses/${head}`, { context: "ci", state: "success" });
    const first = await propose({ "a.txt": "a\n" });
    await report(first);
    await settled(() => pulls.merge(first.number, first.head, { title: "Merge" }));
    const tip = await main();
    const behind = await propose({ "b.txt": "b\n" }, { branch: "routelock/issue-2" });
    await report(behind);

    expect(await settled(() => pulls.merge(behind.number, behind.head, { title: "Merge" }))).toEqual({
      is: "moved",
    });
    expect(await main()).toBe(tip);
  });

  test("a conflict reads as checking, for git to decide", async () => {
    const { pulls, propose, push, main } = await start();
    const tip = await push({ "a.txt": "theirs\n" }, { branch: "main" });
    const { number, head } = await propose({ "a.txt": "ours\n" });

    expect(await pulls.merge(number, head, { title: "Merge" })).toEqual({ is: "checking" });
    expect(await main()).toBe(tip);
  });
}

function access(start) {
  test.each(["made-up-wrong", "made-up\nbroken", "made-up-“quoted”"])(
    "the bad token %j is named by its variable and never shown",
    async (token) => {
      const { connect, propose } = await start();
      const { number, head } = await propose();

      const ofBot = await connect({ bot: token })
        .get(number)
        .catch((error) => error);
      const ofReviewer = await connect({ reviewer: token })
        .review(number, head, "approve", "Good")
        .catch((error) => error);

      expect([ofBot, ofReviewer]).toEqual([expect.any(Problem), expect.any(Problem)]);
      expect(ofBot.message).toContain("ROUTELOCK_FORGE_TOKEN");
      expect(ofReviewer.message).toContain("ROUTELOCK_REVIEWER_TOKEN");
      expect(inspect([ofBot, ofReviewer], { depth: null, showHidden: true })).not.toContain("made-up");
    },
  );

  test("a token may end in a newline, and a repository that we cannot see is not an empty one", async () => {
    const { connect, tokens } = await start();

    expect(await connect({ bot: `${tokens.bot}\r\n` }).defaultBranch()).toBe("main");
    await expect(connect({}, { repo: "other" }).get(1)).rejects.toThrow(/404.*ROUTELOCK_FORGE_TOKEN/);
  });

  test("examining names what is wrong with either account", async () => {
    const { connect, tokens } = await start({ approvals: 1 });
    const faults = async (...changes) =>
      gist((await connect(...changes).examine()).filter(({ fix }) => fix !== undefined));

    expect(await faults()).toEqual([]);
    expect(await faults({ bot: "made-up" })).toEqual(["forge-token: block"]);
    expect(await faults({ bot: tokens.outsider })).toEqual(["forge-token: block"]);
    expect(await faults({}, { repo: "other" })).toEqual(["forge-token: block"]);
    for (const reviewer of ["made-up", tokens.bot, tokens.outsider])
      expect(await faults({ reviewer })).toEqual(["reviewer: block"]);
    expect(await faults({ reviewer: undefined })).toEqual(["reviewer: warn", "protection: block"]);
  });

  test.each([
    [undefined, "warn", /not protected/],
    [{ approvals: 0 }, "warn", /no approval/],
    [{ approvals: 2 }, "block", /2 approvals/],
    [{ approvals: 1, checks: ["routelock/QG-7"] }, "block", /after the merge/],
  ])("examining the protection %j gives a %s", async (protection, status, says) => {
    const { pulls } = await start(protection);

    expect((await pulls.examine()).filter(({ fix }) => fix)).toMatchObject([
      { check: "protection", subject: "main", status, says: expect.stringMatching(says) },
    ]);
  });
}
