import { afterAll, describe, expect, test } from "vitest";
import { Outage } from "../../src/core/problem.ts";
import { githubClient } from "../../src/forges/github/client.ts";
import { githubPulls } from "../../src/forges/github/pulls.ts";
import { remoteBranches } from "../../src/forges/remote/branches.ts";
import { patientFetch } from "../../src/system/http.ts";
import { gist, gitOverHttp, onForge, pullsContract } from "../support/forge-contract.ts";
import { FAILURES, fakeGithub } from "../support/github.ts";
import { pullRoutes } from "../support/github-pulls.ts";
import { remoteLandingContract } from "../support/landing-contract.ts";
import { commit, git } from "../support/repository.ts";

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
  const apiOf = (url) => githubClient({ url }, "made-up", "TOKEN").api.request.endpoint.DEFAULTS.baseUrl;

  test("the API of github.com has a host of its own", () => {
    expect(apiOf("https://github.com")).toBe("https://api.github.com");
    expect(apiOf("https://github.example.com")).toBe("https://github.example.com/api/v3");
  });

  test("so has that of an enterprise on GHE.com", () => {
    expect(apiOf("https://acme.ghe.com")).toBe("https://api.acme.ghe.com");
    expect(apiOf("https://code.myghe.com")).toBe("https://code.myghe.com/api/v3");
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

describe.concurrent("check runs of one name", () => {
  const [PUSH, RUNNING] = [{ event: "push" }, { status: "in_progress" }];

  // Each run is a workflow, the conclusions of its jobs named "test", and how it ran.
  test.for([
    [
      "a red one of another workflow, before a green one",
      [
        [1, ["failure"]],
        [2, ["success"]],
      ],
      "failure",
    ],
    [
      "a red one of another workflow, after a green one",
      [
        [1, ["success"]],
        [2, ["failure"]],
      ],
      "failure",
    ],
    [
      "one that still runs in another workflow",
      [
        [1, [null], RUNNING],
        [2, ["success"]],
      ],
      "pending",
    ],
    [
      "a cancelled one of another workflow",
      [
        [1, ["cancelled"]],
        [2, ["success"]],
      ],
      "failure",
    ],
    ["a red one and a green one in one run", [[1, ["failure", "success"]]], "failure"],
    [
      "a red one for the push, and a green one for the request",
      [
        [1, ["failure"], PUSH],
        [1, ["success"]],
      ],
      "failure",
    ],
    [
      "a red one that the next run skips",
      [
        [1, ["failure"]],
        [1, ["skipped"]],
      ],
      "failure",
    ],
    [
      "a green one that the next run fails",
      [
        [1, ["success"]],
        [1, ["failure"]],
      ],
      "failure",
    ],
    [
      "a red one that the next run passes",
      [
        [1, ["failure"]],
        [1, ["success"]],
      ],
      "success",
    ],
    [
      "one that the next run cancelled and passed",
      [
        [1, ["cancelled"], PUSH],
        [1, ["success"]],
      ],
      "success",
    ],
    [
      "one that the next run cancelled and has yet to reach",
      [
        [1, ["cancelled"]],
        [1, [], RUNNING],
      ],
      "pending",
    ],
  ])("%s", async ([, runs, state]) => {
    const { pulls, github, base } = await onForge(host);
    for (const [workflow, conclusions, how] of runs) {
      const run = github.addWorkflowRun(base, workflow, how);
      for (const conclusion of conclusions) github.addCheckRun(base, "test", conclusion, null, run);
    }
    expect(await pulls.statuses(base)).toMatchObject([{ name: "test", state }]);
  });

  test("a job that is run again takes its own place, and not another app's", async () => {
    const { pulls, github, base } = await onForge(host);
    const red = github.addCheckRun(base, "test", "failure", null, github.addWorkflowRun(base, 1));
    github.repeatCheckRun(red, "success");
    expect(await pulls.statuses(base)).toMatchObject([{ state: "success" }]);

    github.addCheckRun(base, "test", "failure", "By an app");
    github.addCheckRun(base, "test", "success", null, { check_suite_id: 2 });
    expect(await pulls.statuses(base)).toMatchObject([{ state: "failure", says: "By an app" }]);
  });

  test("for a token that may not list the runs of workflows, every suite counts", async () => {
    const { pulls, github, base } = await onForge(host);
    for (const conclusion of ["failure", "success"])
      github.addCheckRun(base, "test", conclusion, null, github.addWorkflowRun(base, 1));
    github.fail(/actions\/runs/, { status: 403 });
    expect(await pulls.statuses(base)).toMatchObject([{ state: "failure" }]);
  });

  test("for such a token, two jobs of one workflow that share a name both count", async () => {
    const { pulls, github, base } = await onForge(host);
    const run = github.addWorkflowRun(base, 1);
    for (const conclusion of ["failure", "success"]) github.addCheckRun(base, "test", conclusion, null, run);
    github.fail(/actions\/runs/, { status: 403 });
    expect(await pulls.statuses(base)).toMatchObject([{ state: "failure" }]);
  });
});

describe.concurrent("GitHub's limits", () => {
  test("polling an unchanged pull request costs nothing, and a change is still seen", async () => {
    const { pulls, github, propose, review } = await onForge(host);
    const { number, head } = await propose();
    await review(number, "collaborator", "comment", "Hm.");
    for (let job = 0; job < 150; job += 1) github.addCheckRun(head, `job ${job}`, job ? "success" : null);
    const poll = async () => [
      await pulls.get(number),
      await pulls.remarks(number),
      await pulls.statuses(head),
    ];
    const first = await poll();
    github.requests.length = 0;

    expect([await poll(), await poll()]).toEqual([first, first]);
    expect(new Set(github.requests.map(({ status }) => status))).toEqual(new Set([304]));
    github.addCheckRun(head, "job 0", "failure");
    expect(await pulls.statuses(head)).toContainEqual(
      expect.objectContaining({ name: "job 0", state: "failure" }),
    );
  });

  test.for([403, 429])(
    "a secondary limit that comes as a bare %i is left alone for a minute",
    async (status) => {
      const { github, tokens } = await onForge(host);
      const [waits, headers] = [[], { authorization: `token ${tokens.bot}` }];
      const ask = () =>
        patientFetch(`${github.url}/api/v3/user`, { headers }, async (ms) => void waits.push(ms));

      github.fail(/GET/, FAILURES.tooFast(status));
      expect([(await ask()).status, waits]).toEqual([200, [60_000]]);
      github.fail(/GET/, FAILURES.tooFast(status), FAILURES.tooFast(status));
      await expect(ask()).rejects.toMatchObject({ retryAfterSeconds: 120 });
    },
  );
});

const faultsOf = (findings) =>
  findings.filter(({ fix }) => fix).map(({ status, says, fix }) => `${status}: ${says} ${fix}`);

describe.concurrent("what GitHub would refuse", () => {
  async function refusalOfPush({ pulls, root }, files) {
    commit(root, files);
    const branches = remoteBranches(pulls.remote, { path: `${root}/.git` });
    return branches
      .moveItem("issue-1", undefined, git(root, "rev-parse", "HEAD"))
      .catch(({ findings }) => findings[0].fix);
  }

  test("a token without the scope workflow is named beforehand, and when a push needs it", async () => {
    const forge = await onForge(host, { approvals: 1 });
    const [bot, workflow] = [forge.github.users["claude-bot"], { ".github/workflows/ci.yml": "on: push\n" }];
    bot.scopes = ["repo"];
    expect(faultsOf(await forge.pulls.examine())).toEqual([expect.stringMatching(/^warn: .*scope workflow/)]);
    expect(await refusalOfPush(forge, workflow)).toContain("scope workflow");

    bot.scopes = undefined;
    expect(faultsOf(await forge.connect().examine())).toEqual([]);
    expect(await refusalOfPush(forge, { "a.txt": "a\n" })).toBeUndefined();
  });

  test("so is a ruleset on the branches of items", async () => {
    const forge = await onForge(host, { onItems: ["creation", "deletion"] });
    expect(faultsOf(await forge.pulls.examine())).toEqual([
      expect.stringMatching(/^block: .*routelock\/.*creation\./),
    ]);
    expect(await refusalOfPush(forge, { "a.txt": "a\n" })).toContain("rule");
  });

  test.for([
    [{ others: ["update"] }, /^block: .*restricts updates/],
    [{ others: ["required_signatures"] }, /^block: .*pipeline\.bot\.sign/],
    [{ others: ["required_signatures"], as: "classic" }, /^block: .*pipeline\.bot\.sign/],
    [{ others: ["required_deployments"] }, /^warn: .*deployment to staging/],
    [{ needsCodeOwners: true }, /^warn: .*code owner/],
    [{ needsCodeOwners: true, as: "classic" }, /^warn: .*code owner/],
    [{ teamApprovals: 1 }, /^warn: .*approval of a team/],
    [{ others: ["commit_message_pattern"] }, /^warn: .*commit_message_pattern/],
    [{ others: ["a_rule_of_the_future"] }, /^warn: .*a_rule_of_the_future/],
    [{ others: ["update"], bypass: "always" }, /^warn: .*may push/],
  ])("examining tells of %j, also for a squash", async ([protection, words]) => {
    const { connect, tokens } = await onForge(host, { ...protection, holdsAdmins: true });
    const bot = protection.as === "classic" ? tokens.owner : tokens.bot;
    expect(faultsOf(await connect({ bot }, { merge: "squash" }).examine())).toEqual([
      expect.stringMatching(words),
    ]);
  });

  test.for([
    [{ others: ["creation", "deletion", "non_fast_forward", "workflows"] }, false],
    [{ others: ["update"], bypass: "pull_requests_only" }, false],
    [{ others: ["required_signatures"], onItems: ["required_signatures"] }, true],
  ])("%j is no fault, with signing %s", async ([protection, signsCommits]) => {
    const { pulls } = await onForge(host, protection);
    expect(faultsOf(await pulls.examine({ signsCommits }))).toEqual([]);
  });

  test.for(["required_deployments", "code_scanning"])(
    "a merge waits for %s while CI runs, and no longer",
    async (type) => {
      const { pulls, github, propose } = await onForge(host, { approvals: 0, others: [type] });
      const { number, head } = await propose();
      const running = github.addCheckRun(head, "deploy");
      expect(await pulls.merge(number, head, { title: "Merge" })).toEqual({ is: "checking" });
      github.repeatCheckRun(running, "failure");
      expect(await pulls.merge(number, head, { title: "Merge" })).toMatchObject({ is: "refused" });
    },
  );
});
