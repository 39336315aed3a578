// The built server on real PostgreSQL and real git, with a scripted agent. GitHub and Plane are fakes.
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json as jsonBody } from "node:stream/consumers";
import { afterAll, describe, expect, test } from "vitest";
import { parse } from "yaml";
import { clonePath } from "../../src/app/state-folder.ts";
import * as valid from "../support/artifacts.mjs";
import { approve, isRunningWith, json, until } from "../support/cli.ts";
import { FAILURES } from "../support/github.ts";
import { startPlane } from "../support/plane.ts";
import { startPostgres } from "../support/postgres.mjs";
import { waitFor } from "../support/project.ts";
import { git, newFolder, read, write } from "../support/repository.ts";
import { commitsPolled, gitAsync, githubSite, team } from "../support/team.ts";

const postgres = await startPostgres();
afterAll(postgres.stop);

async function serving(context, setUp = {}, ...args) {
  const env = { ROUTELOCK_DATABASE_URL: await postgres.newDatabase(), ...setUp.env };
  const all = await team(context, await githubSite(context), { ...setUp, env });
  return { ...all, server: await all.serve(...args) };
}
const statusComment = async (issue) =>
  (await issue.comments()).find(({ body }) => body.includes("**Routelock:**"))?.body ?? "";

describe.concurrent("on GitHub", () => {
  test("a question is answered in a comment, and the owner presses the merge button once the base stands still", async (context) => {
    const { api, file, push, runs, control, root, env } = await serving(context, {
      script: { developer: [{ artifacts: { "question.md": "Tabs?" } }] },
      pipeline: { land: "branch", deploy: 'touch "$CONTROL/deployed"' },
    });
    const issue = await file("Indent", ["route:quick"]);
    await until(async () =>
      (await issue.comments()).some(({ body }) => /developer has stopped.*Tabs/s.test(body)),
    );
    await issue.say(":tell: Spaces.");
    await issue.answer(":approved:");
    const offers = async () =>
      (await issue.comments()).filter(({ body }) => body.includes("is yours to merge")).length;
    await until(async () => (await offers()) === 1);
    await push("main", { "theirs.txt": "" });
    await until(async () => (await offers()) === 2);
    expect([runs("developer")[1].prompt.includes("Spaces."), read(control, "deployed")]).toEqual([
      true,
      undefined,
    ]);

    await api("PUT", `/pulls/${(await issue.pull()).number}/merge`, {});
    await issue.closed();
    expect(read(control, "deployed")).toBe("");

    await json(root, ["item", "revert", issue.id, "--yes"], env);
    await until(async () =>
      (await api("GET", "/pulls?state=open")).some(({ title }) => title.includes(`Revert ${issue.id}`)),
    );
  });

  test("an issue becomes a merged, deployed change, with every step on another machine", async (context) => {
    const setUp = { pipeline: { deploy: 'git rev-parse HEAD >> "$CONTROL/deployed"' } };
    const { github, api, file, worker, landed, runs, control, server, root, env, tokens } = await serving(
      context,
      setUp,
      "--slots",
      "0",
    );
    github.protect({ checks: ["routelock/QG-5", "routelock/QG-6"] });
    const first = await worker();
    const issue = await file("Fixes #1 $(touch pwned) ../../x", ["priority:high", "mine"]);

    const question = await issue.asked();
    expect(await issue.labels()).toEqual([
      "awaiting:owner",
      "mine",
      "priority:high",
      "routelock",
      "stage:analysis",
    ]);
    expect(question).toMatch(
      /@owner .*analysis[\s\S]*\/blob\/[0-9a-f]{40}\/docs\/work-items\/issue-1\/02-trz\.md/,
    );
    await first.stop();
    const second = await worker();
    await issue.answer(":approved:");
    await issue.asked();
    expect((await api("GET", issue.route)).state).toBe("open");
    await issue.answer("Thanks.\n\n:approved:");
    await api("PATCH", issue.route, { state: "closed" });
    await issue.labelled("stage:done");

    const main = await landed();
    expect(read(control, "deployed")).toBe(`${git(main, "rev-parse", "HEAD")}\n`);
    expect(git(main, "log", "--first-parent", "--format=%an", "-2").split("\n")).toEqual([
      "claude-bot",
      "Owner",
    ]);
    expect(parse(read(main, "docs/work-items/issue-1/approval.md")).analysis).toMatchObject({
      by: "owner",
      via: "owner@example.test",
      where: expect.stringContaining("/issues/1#"),
    });
    expect((await json(main, ["verify"])).open).toBe(true);
    expect(git(main, "branch", "--remotes", "--format=%(refname:lstrip=3)").split("\n")).toEqual([
      "HEAD",
      "main",
    ]);
    expect(await issue.labels()).toEqual(["mine", "priority:high", "routelock", "stage:done"]);
    expect(await issue.comments()).toHaveLength(5);
    expect((await statusComment(issue)).match(/- \[x\]/g)).toHaveLength(6);
    expect([...github.pulls.values()].map(({ mergedAs }) => mergedAs !== undefined)).toEqual([true]);

    const shown = await json(root, ["item", "show", issue.id, "--logs"], env);
    expect(shown.data.item).toMatchObject({ status: "delivered", priority: "high" });
    expect(JSON.stringify(shown.data.logs)).toContain("The tester is at work.");
    const seen = JSON.stringify([runs(), shown, ...[server, first, second].map((each) => each.progress())]);
    expect(
      [tokens.bot, tokens.reviewer, env.ROUTELOCK_DATABASE_URL, github.secret].filter((secret) =>
        seen.includes(secret),
      ),
    ).toEqual([]);
    expect((await server.stop()).exit).toBe(0);
  });

  test("a worker that was killed between a bundle's commits and their refs gets the refs before it goes on", async (context) => {
    const setUp = { script: { architect: [{ shell: waitFor("never") }] } };
    const { file, worker, roles } = await serving(context, setUp, "--slots", "0");
    const state = newFolder("state");
    await worker({ XDG_STATE_HOME: state });
    const issue = await file();
    await issue.asked();

    const projects = join(state, "routelock/projects");
    const clone = clonePath({ state: join(projects, readdirSync(projects)[0]) });
    const refs = () => git(clone, "for-each-ref", "--format=%(refname)", "refs/kept").split("\n");
    const kept = refs();
    for (const ref of [...kept, `refs/heads/routelock/${issue.id}`]) git(clone, "update-ref", "-d", ref);
    await issue.answer(":approved:");
    await until(() => roles().includes("architect"));
    expect(refs()).toEqual(expect.arrayContaining(kept));
  });

  test("an unknown route starts nothing until its label is mended, and full lands only once approved", async (context) => {
    const { api, file, roles, landed } = await serving(context);
    const issue = await file("Add double(n)", ["route:ful"]);
    await until(async () => (await statusComment(issue)).includes('Did you mean "full"?'));
    expect(roles()).toEqual([]);
    await api("POST", `${issue.route}/labels`, { labels: ["route:full"] });
    await api("DELETE", `${issue.route}/labels/${encodeURIComponent("route:ful")}`);

    await issue.answer(":approved:");
    expect(await issue.asked()).toMatch(/Nothing lands on main.*12-review.md/s);
    expect(read(await landed(), "src/issue-1.txt")).toBeUndefined();
    await issue.answer(":approved:");
    await issue.closed();
    expect(read(await landed(), "src/issue-1.txt")).toBe("round 1\n");
  });

  test("only an owner's own, later, unedited word counts; and labels set by hand open nothing", async (context) => {
    const { github, api, file, roles, control } = await serving(context, {
      script: { analyst: [{ shell: waitFor("go") }] },
    });
    const issue = await file();
    await issue.say(":approved:");
    write(control, { go: "" });
    await issue.asked();
    await issue.say("> :approved:");
    const harmless = await issue.say("Reading it.");
    github.secondsAhead += 1;
    await api("PATCH", `/issues/comments/${harmless.id}`, { body: ":approved:" });
    await issue.say(":approved:", "reviewer");
    await api("POST", `${issue.route}/labels`, { labels: ["stage:release"] });

    await until(async () => /it was edited[\s\S]*not among/.test(await statusComment(issue)));
    await until(async () => !(await issue.labels()).includes("stage:release"));
    expect(roles()).toEqual(["analyst"]);

    // A question that is deleted is asked again.
    const [question] = await issue.questions();
    await api("DELETE", `/issues/comments/${question.id}`);
    await issue.answer(":rejected: Cover negative numbers.");
    await issue.asked();
    expect(roles()).toEqual(["analyst", "analyst"]);
  });

  test("a patch to a sensitive path merges only after an owner's comment", async (context) => {
    const { github, file, landed, root, env } = await serving(context, {
      pipeline: { sensitive: { paths: ["src/**"] } },
    });
    const issue = await file();
    await issue.answer(":approved:");
    expect(await issue.asked()).toMatch(/changes sensitive paths[\s\S]*\[Pull request\]/);
    await issue.say(":approved:", "reviewer");
    await issue.say("Fine by me :approved:");
    await until(async () => /not among[\s\S]*a line of its own/.test(await statusComment(issue)));
    expect(github.pulls.get(2).mergedAs).toBeUndefined();

    await issue.answer(":approved:");
    await issue.merged();
    expect(read(await landed(), "src/issue-1.txt")).toBe("round 1\n");
    const { timeline } = (await json(root, ["item", "show", issue.id], env)).data;
    expect(timeline.map(({ says }) => says)).toContain("owner approved the merge");
  });

  test("the tester's failure files a bug, an escalation is announced once, and :retry: goes on", async (context) => {
    const posts = [];
    const listener = createServer(async (request, response) =>
      response.end(String(posts.push(await jsonBody(request)))),
    );
    await once(listener.listen(0, "127.0.0.1").unref(), "listening");
    const failing = valid.report(
      "issue-1",
      "verdict: fail\nresults: { TC-1: fail }\n",
      "It gives 43. cc @everyone",
    );
    const { api, file, control, runs } = await serving(context, {
      script: { tester: [{ artifacts: failing }], developer: [{}, { exit: 1 }] },
      pipeline: {
        notify: {
          webhook: `http://127.0.0.1:${listener.address().port}`,
          command: 'cat >> "$CONTROL/notified"; echo >> "$CONTROL/notified"',
        },
      },
    });
    const issue = await file();
    await issue.answer(":approved:");
    expect(await issue.asked()).toContain("The developer stopped");
    expect(await issue.labels()).toEqual([
      "back-to:dev",
      "escalation:agent-error",
      "escalation:human-needed",
      "routelock",
      "stage:development",
    ]);
    await until(() => read(control, "notified"));
    await issue.answer(":retry:");
    await issue.merged();

    const bugs = (await api("GET", "/issues?state=all")).filter(({ labels }) =>
      labels.some(({ name }) => name === "bug"),
    );
    expect(bugs.map(({ body }) => body)).toEqual([expect.stringMatching(/#1\b[^`]*```[^`]*It gives 43/)]);
    expect(posts).toMatchObject([
      { event: "escalation", item: { id: issue.id, escalation: { cause: "agent-error" } } },
    ]);
    expect(read(control, "notified")).toBe(`${JSON.stringify(posts[0])}\n`);
    expect(new Set(runs().map(({ item }) => item))).toEqual(new Set([issue.id]));

    await issue.answer(":rejected: It needs a CLI too.");
    await issue.closed();
    expect((await until(() => runs("analyst")[1])).prompt).toContain("It needs a CLI too.");
  });

  test("closing the issue ends its agent, closes the pull request and deletes the branch", async (context) => {
    const { api, file, runs, github } = await serving(context, {
      script: { architect: [{ shell: waitFor("never") }] },
    });
    const issue = await file();
    await issue.answer(":approved:");
    const { title } = await until(() => runs("architect")[0]);
    await api("PATCH", issue.route, { state: "closed" });

    await until(async () => (await statusComment(issue)).includes("cancelled"));
    await until(async () => !(await isRunningWith(title)));
    expect([(await issue.pull()).state, [...github.branches.keys()]]).toEqual(["closed", ["main"]]);
  });

  test("with the embedded store the forge's merge is deployed, and a person's later commit keeps its branch", async (context) => {
    const setUp = { pipeline: { deploy: 'git rev-parse HEAD > "$CONTROL/deployed"' } };
    const { file, serve, push, landed, control } = await team(context, await githubSite(context), setUp);
    await serve();
    const issue = await file();
    await issue.answer(":approved:");
    expect(await issue.asked()).toMatch(/The work is merged[\s\S]*13-test-report/);
    await push(`routelock/${issue.id}`, { "late.txt": "Mine." });
    await issue.answer(":approved:");
    await issue.closed();

    const main = await landed();
    expect(read(control, "deployed")).toBe(`${git(main, "rev-parse", "HEAD")}\n`);
    expect(git(main, "show", `origin/routelock/${issue.id}:late.txt`)).toBe("Mine.");
  });

  test("a person's push reopens the gates, and a moved base is merged in and checked", async (context) => {
    const { file, runs, roles, push, control, landed } = await serving(context, {
      script: { tester: [{ shell: waitFor("never") }, { shell: waitFor("go") }] },
    });
    const issue = await file();
    await issue.answer(":approved:");
    await until(() => runs("tester")[0]);
    await until(async () =>
      (
        await gitAsync(await landed(), "ls-tree", "-r", "--name-only", `origin/routelock/${issue.id}`)
      ).includes("12-review.md"),
    );
    await push(`routelock/${issue.id}`, { red: "A person broke it.", "by-hand.txt": "Mine." });

    // The check is red, so the developer is asked; it does not know to delete the file, and escalates.
    await issue.asked();
    expect(runs("developer").at(-1).prompt).toContain("A person broke it.");
    await push(`routelock/${issue.id}`, { red: null });
    await issue.answer(":retry:");
    await until(() => runs("tester")[1]);
    await push("main", { "other.txt": "Meanwhile." });
    write(control, { go: "" });
    await issue.merged();

    expect(readdirSync(await landed())).toEqual(expect.arrayContaining(["by-hand.txt", "other.txt", "src"]));
    expect(roles().filter((role) => role === "reviewer")).toHaveLength(2);
  });

  test("with ci: forge, both gates wait for the named check on the exact commit, and a squash lands", async (context) => {
    const site = await githubSite(context);
    const pipeline = { ci: "forge", forge: { ...site.forge, checks: ["build"], merge: "squash" } };
    const { github, file, serve, roles, landed } = await team(context, site, { pipeline });
    await serve();
    const issue = await file();
    await issue.answer(":approved:");
    const checked = [];
    for (const step of ["QG-4", "the forge's checks"]) {
      await until(async () => (await statusComment(issue)).includes(step));
      const head = await until(() => commitsPolled(github).find((sha) => !checked.includes(sha)));
      expect([head, github.pulls.get(2).mergedAs]).toEqual([github.pulls.get(2).head, undefined]);
      expect(roles().includes("reviewer")).toBe(step !== "QG-4");
      github.addCheckRun(head, "unnamed", "failure");
      github.addCheckRun(head, "build", "success");
      checked.push(head);
    }
    await issue.merged();
    expect(git(await landed(), "log", "--format=%s", "-2")).toMatch(
      /^issue-1: Add double.*\nSet up Routelock$/,
    );
  });

  test("the rules are the base's, an outage escalates nothing, and the CLI can approve", async (context) => {
    const { github, file, root, env, runs, push, serve, server } = await serving(context);
    await server.stop();
    await push("main", { ".routelock/prompts/analyst.md": "The base's analyst." });
    write(root, { ".routelock/prompts/analyst.md": "The checkout's analyst." });
    await serve();
    github.fail(/POST .*\/(comments|pulls|reviews)$/, ...Array.from({ length: 4 }, FAILURES.lostAnswer));
    github.fail(/PUT .*\/merge$/, FAILURES.tooMany(), FAILURES.lostAnswer());
    const issue = await file();
    await issue.asked();
    expect(runs("analyst")[0].prompt).toMatch(/^The base's analyst/);

    expect(
      (await approve(root, issue.id, "analysis", { ...env, XDG_STATE_HOME: newFolder("laptop") })).exit,
    ).toBe(0);
    await issue.merged();
    expect(
      [await issue.comments(), await issue.questions(), [...github.pulls]].map(({ length }) => length),
    ).toEqual([3, 2, 1]);
  });

  test("webhooks are verified, and doctor says what is wrong", async (context) => {
    const { github, file, server, root, env } = await serving(context, { pipeline: { pollSeconds: 3600 } });
    const statusOf = async (check, more) =>
      (await json(root, ["doctor"], { ...env, ...more })).findings
        .filter((each) => each.check === check)
        .map(({ status }) => status);
    expect(await statusOf("webhook-delivery")).toEqual(["warn"]);

    const issue = await file();
    const [delivery] = github.deliveries.filter(({ event }) => event === "issues");
    const send = async (change) =>
      (await github.deliver(`${server.url}/webhooks/github`, { ...delivery, ...change })).status;
    expect(await send({ body: `${delivery.body} ` })).toBe(401);
    expect([await send(), await send()]).toEqual([202, 200]);
    await issue.asked();

    expect(await statusOf("webhook-delivery")).toEqual(["pass"]);
    const refused = await json(root, ["doctor"], {
      ...env,
      ROUTELOCK_REVIEWER_TOKEN: env.ROUTELOCK_FORGE_TOKEN,
    });
    expect([
      refused.exit,
      JSON.stringify(refused.findings.filter(({ status }) => status === "block")),
    ]).toEqual([1, expect.stringContaining("ROUTELOCK_REVIEWER_TOKEN")]);
  });
});

test("a Plane item is approved on its sub-item, merges on GitHub and is closed", async (context) => {
  const plane = await startPlane({ limit: 10_000 });
  const { people } = plane;
  const { kind, url, workspace, project } = plane.settings;
  const { landed, server } = await serving(context, {
    env: { ROUTELOCK_TRACKER_TOKEN: plane.token },
    pipeline: { owners: [people.nameOf("owner")], tracker: { kind, url, workspace, project } },
  });
  const unsigned = await fetch(`${server.url}/webhooks/plane`, { method: "POST", body: "{}" });
  expect(unsigned.status).toBe(401);
  const id = people.open({ priority: "urgent" });
  const asked = (stage) =>
    until(() =>
      [`stage:${stage}`, "awaiting:owner"].every((label) => people.look(id).labels.includes(label)),
    );

  await asked("analysis");
  people.tick(id, "Analysis");
  await until(() => people.groups(id).Analysis === "started");
  people.comment(people.stage(id, "Analysis"), "owner", ":approved:");
  await asked("release");
  people.comment(id, "owner", ":approved:");
  await until(() => people.look(id).labels.includes("stage:done"));

  expect(new Set(Object.values(people.groups(id)))).toEqual(new Set(["completed"]));
  expect(parse(read(join(await landed(), "docs/work-items", id), "approval.md")).analysis.by).toBe(
    "owner@example.test",
  );
});
