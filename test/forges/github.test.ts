import { afterAll, describe, expect, test } from "vitest";
import { Outage } from "../../src/core/problem.ts";
import { apiUrlOf } from "../../src/forges/github/client.ts";
import { githubPulls } from "../../src/forges/github/pulls.ts";
import { gist, gitOverHttp, onForge, pullsContract } from "../support/forge-contract.ts";
import { FAILURES, fakeGithub } from "../support/github.ts";
import { pullRoutes } from "../support/github-pulls.ts";
import { remoteLandingContract } from "../support/landing-contract.ts";

const EVENTS = { approve: "APPROVE", "request-changes": "REQUEST_CHANGES", comment: "COMMENT" };

const started = [];
afterAll(() => {
  for (const github of started) github.stop();
});

async function host(root, protection) {
  const github = await fakeGithub(pullRoutes);
  started.push(github);
  github.users.collaborator = { login: "collaborator", id: 99, role: "maintain", token: "made-up-token" };
  await gitOverHttp(root, "push", github.gitUrl(), "main");
  if (protection) github.protect(protection);
  const api = (method, path, body, as = "owner") => github.as(as, method, path, body);
  const tokens = Object.fromEntries(Object.values(github.users).map(({ login, token }) => [login, token]));
  return {
    ...{
      github,
      api,
      gitUrl: github.gitUrl,
      bot: "claude-bot",
      tokens: { ...tokens, bot: tokens["claude-bot"] },
    },
    connect: (tokens, settings) => githubPulls({ ...github.settings, merge: "merge", ...settings }, tokens),
    review: (pull, as, verdict, body, comments) =>
      api("POST", `/pulls/${pull}/reviews`, { event: EVENTS[verdict], body, comments }, as),
    dismiss: (pull, id) => api("PUT", `/pulls/${pull}/reviews/${id}/dismissals`, { message: "Settled" }),
  };
}

pullsContract(host);
remoteLandingContract(host);

describe.concurrent("on GitHub alone", () => {
  test("the API of github.com has a host of its own", () => {
    expect(apiUrlOf({ url: "https://github.com" })).toBe("https://api.github.com");
    expect(apiUrlOf({ url: "https://github.example.com" })).toBe("https://github.example.com/api/v3");
  });

  test("check runs count as statuses, and one that shares a status's name must pass with it", async () => {
    const { pulls, github, base } = await onForge(host);
    const outcomes = [
      "success",
      "neutral",
      "skipped",
      "failure",
      "cancelled",
      "timed_out",
      "action_required",
    ];
    for (const outcome of outcomes) github.addCheckRun(base, outcome, outcome);
    for (let run = 0; run < 120; run += 1) github.addCheckRun(base, "rerun", "failure");
    github.addCheckRun(base, "rerun");
    const green = (name) => ({ name, state: "success", says: "" });
    await pulls.setStatuses(base, [green("failure"), { ...green("neutral"), state: "failure" }]);

    expect(Object.fromEntries((await pulls.statuses(base)).map(({ name, state }) => [name, state]))).toEqual({
      ...{ success: "success", skipped: "success", rerun: "pending", neutral: "failure", failure: "failure" },
      ...{ cancelled: "failure", timed_out: "failure", action_required: "failure" },
    });
  });

  test("a neutral check run passes", async () => {
    const { pulls, github, base } = await onForge(host);
    github.addCheckRun(base, "lint", "neutral", "Nothing to lint");

    expect(await pulls.statuses(base)).toEqual([
      { name: "lint", state: "success", says: "Nothing to lint", link: expect.stringContaining("/runs/") },
    ]);
  });

  test("examining warns of a token that may not read check runs", async () => {
    const { pulls, github } = await onForge(host, { approvals: 1 });
    github.fail(/check-runs/, { status: 403 });

    expect((await pulls.examine()).filter(({ fix }) => fix)).toMatchObject([
      { status: "warn", says: expect.stringContaining("check runs") },
    ]);
  });

  test("a squash does not repeat a commit message that would close the issue", async () => {
    const { connect, propose, api } = await onForge(host);
    const issue = await api("POST", "/issues", { title: "Wanted" });
    const { number, head } = await propose(undefined, { message: `Fixes #${issue.number}` });

    expect(await connect({}, { merge: "squash" }).merge(number, head, { title: "Merge" })).toMatchObject({
      is: "merged",
    });
    expect((await api("GET", `/issues/${issue.number}`)).state).toBe("open");
  });

  test("a rate limit is waited out, and an outage comes through as one", async () => {
    const { pulls, github } = await onForge(host);

    github.fail(/GET/, FAILURES.tooMany());
    expect(await pulls.defaultBranch()).toBe("main");
    github.fail(/GET/, FAILURES.spent(3600), FAILURES.spent(3600));
    const outage = await pulls.get(1).catch((error) => error);
    expect(outage).toBeInstanceOf(Outage);
    expect(outage.retryAfterSeconds).toBeGreaterThan(3000);
    expect(gist(await pulls.examine())).toEqual(["forge-token: unknown"]);
  });

  test("a lost answer makes no second pull request, review or merge", async () => {
    const { pulls, github, push, draft, main } = await onForge(host, { approvals: 1 });
    const head = await push({ "a.txt": "a\n" });
    for (const call of [/POST .*pulls$/, /POST .*reviews$/, /PUT .*merge$/])
      github.fail(call, FAILURES.lostAnswer());

    await expect(pulls.open(draft())).rejects.toThrow(Outage);
    const { number } = await pulls.open(draft());
    await expect(pulls.review(number, head, "approve", "Good")).rejects.toThrow(Outage);
    await pulls.review(number, head, "approve", "Good");

    expect(await pulls.merge(number, head, { title: "Merge" })).toEqual({
      is: "merged",
      commit: await main(),
    });
    expect([...github.pulls.values()]).toMatchObject([{ reviews: [{ state: "APPROVED" }] }]);
  });

  test("a web page in place of the API is blamed on the URL", async () => {
    const { connect, github } = await onForge(host);
    const page = await fakeGithub(({ site }) => site.get("/sign-in/*", (c) => c.html("<h1>Sign in</h1>")));
    started.push(page);

    await expect(connect({}, { url: `${page.url}/sign-in` }).defaultBranch()).rejects.toThrow(/a web page/);
    expect(github.requests).toEqual([]);
  });

  test.each([
    ["ruleset", "bot", ["block", "pass", "warn"]],
    ["classic", "bot", ["pass", "skip"]],
    ["classic", "owner", ["warn", "warn"]],
  ])("of a lax, linear %s rule the %s sees %j", async (as, who, statuses) => {
    const { connect, tokens } = await onForge(host, { as, dismissesStale: false, isLinear: true });

    const findings = await connect({ bot: tokens[who] }).examine();

    expect(gist(findings).slice(2)).toEqual(statuses.map((status) => `protection: ${status}`));
  });
});
