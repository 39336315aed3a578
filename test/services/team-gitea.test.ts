// Real Gitea, real PostgreSQL and the real Claude Code CLI. Only the model is scripted.
import { afterAll, expect, test } from "vitest";
import * as valid from "../support/artifacts.mjs";
import { json } from "../support/cli.ts";
import { PROTECTION, startGitea } from "../support/gitea.ts";
import { claudeEnvironment, isFirstTurn, scriptedModel } from "../support/model.ts";
import { startPostgres } from "../support/postgres.mjs";
import { git, read } from "../support/repository.ts";
import { giteaSite, team } from "../support/team.ts";

const [gitea, postgres] = await Promise.all([startGitea(), startPostgres()]);
afterAll(() => Promise.all([gitea.stop(), postgres.stop()]));

const writes = (files, folder = "docs/work-items/issue-1/") => ({
  tools: Object.entries(files).map(([name, content]) => ({
    name: "Write",
    input: { file_path: folder + name, content },
  })),
});

test.concurrent("on Gitea, by webhooks alone, from issue to a merge that satisfies branch protection", async (context) => {
  const turns = {
    analyst: [writes(valid.analysis("issue-1"))],
    architect: [writes(valid.adr("issue-1"))],
    developer: ["n + n", "n * 2"].map((body, round) =>
      writes({ [`double-${round}.md`]: `To double, work out ${body}.\n` }, ""),
    ),
    reviewer: ["changes-requested", "approved"].map((verdict) =>
      writes(valid.review("issue-1", `verdict: ${verdict}\n`, "Multiply.")),
    ),
    tester: [writes(valid.report("issue-1"))],
  };
  const model = await scriptedModel((request) =>
    isFirstTurn(request)
      ? turns[/you are the (\w+)/.exec(JSON.stringify(request.messages))[1]].shift()
      : { text: "Done." },
  );
  const { api, file, serve, landed, root, env } = await team(context, await giteaSite(gitea), {
    pipeline: { pollSeconds: 3600, agent: { kind: "claude", command: ["claude"] } },
    env: { ...claudeEnvironment(model), ROUTELOCK_DATABASE_URL: await postgres.newDatabase() },
  });
  const required = {
    enable_status_check: true,
    status_check_contexts: ["routelock/QG-6"],
    block_on_rejected_reviews: true,
  };
  await api("POST", "/branch_protections", { rule_name: "main", ...PROTECTION, ...required });
  const { url } = await serve();
  const config = { url: `${url}/webhooks/gitea`, content_type: "json", secret: env.ROUTELOCK_WEBHOOK_SECRET };
  await api("POST", "/hooks", {
    type: "gitea",
    active: true,
    events: ["issues", "issue_comment", "pull_request"],
    config,
  });

  const issue = await file("Closes #1: add double(n)");
  await issue.answer(":approved:");
  await issue.asked();
  expect((await api("GET", issue.route)).state).toBe("open");
  await issue.answer(":approved:");
  await issue.closed();

  const pull = await issue.pull();
  const reviews = await api("GET", `/pulls/${pull.number}/reviews`);
  expect([pull.merged, pull.user.login, new Set(reviews.map(({ user }) => user.login))]).toEqual([
    true,
    "bot",
    new Set(["reviewer"]),
  ]);
  expect([reviews[0].state, reviews.at(-1).state, reviews.at(-1).commit_id]).toEqual([
    "REQUEST_CHANGES",
    "APPROVED",
    pull.head.sha,
  ]);
  const { statuses } = await api("GET", `/commits/${pull.head.sha}/status`);
  expect(statuses.map(({ context, status }) => `${context} ${status}`).sort()).toEqual(
    [0, 1, 2, 3, 4, 5, 6].map((n) => `routelock/QG-${n} success`),
  );

  const main = await landed();
  expect([read(main, "double-1.md"), git(main, "rev-parse", "HEAD")]).toEqual([
    "To double, work out n * 2.\n",
    pull.merge_commit_sha,
  ]);
  expect(await issue.labels()).toEqual(["routelock", "stage:done"]);
  const { findings } = await json(root, ["doctor"], env);
  expect(
    findings.filter(({ check, status }) => check !== "host" && !["pass", "skip"].includes(status)),
  ).toEqual([]);
});

test.concurrent("a label picks quick, which lands as one commit past the protection that staged has", async (context) => {
  const { api, file, serve, landed, roles } = await team(context, await giteaSite(gitea), {
    env: { ROUTELOCK_DATABASE_URL: await postgres.newDatabase() },
  });
  const required = { enable_status_check: true, status_check_contexts: ["routelock/QG-1", "routelock/QG-6"] };
  await api("POST", "/branch_protections", { rule_name: "main", ...PROTECTION, ...required });
  await serve();
  const base = git(await landed(), "rev-parse", "HEAD");

  const issue = await file("Add double(n)", ["route:quick"]);
  expect(await issue.asked()).toMatch(
    /Nothing lands on main.*Pull request.*src\/issue-1.txt.*What the checks said.*Good\./s,
  );
  expect((await issue.pull()).merged).toBe(false);
  await issue.answer(":approved:");
  await issue.closed();

  expect(roles()).toEqual(["developer", "reviewer"]);
  expect(git(await landed(), "log", "--format=%P%n%s%n%b", "--name-only", `${base}..`)).toMatch(
    new RegExp(
      `^${base}\\nAdd double\\(n\\)\\nCallers need it.\\s+Routelock-Item: issue-1\\s+src/issue-1.txt$`,
    ),
  );
});
