// Faults that users of other orchestrators have reported, each as a test of ours.
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { json, until } from "../support/cli.ts";
import { FAILURES } from "../support/github.ts";
import { claudeEnvironment, scriptedModel } from "../support/model.ts";
import { startPlane } from "../support/plane.ts";
import { startPostgres } from "../support/postgres.mjs";
import { waitFor } from "../support/project.ts";
import { git, write } from "../support/repository.ts";
import { commitsPolled, githubSite, team } from "../support/team.ts";

const postgres = await startPostgres();
afterAll(postgres.stop);

/** Two agents may run at once, so that nothing but the item's own lock keeps a second one out. */
async function serving(context, { pipeline, env, ...setUp } = {}) {
  const all = await team(context, await githubSite(context), {
    ...setUp,
    pipeline: { concurrency: 2, ...pipeline },
    env: { ROUTELOCK_DATABASE_URL: await postgres.newDatabase(), ...env },
  });
  const server = await all.serve();
  const deliver = (deliveries) =>
    Promise.all(deliveries.map((each) => all.github.deliver(`${server.url}/webhooks/github`, each)));
  const shown = async (id) => (await json(all.root, ["item", "show", id], all.env)).data;
  return { ...all, server, deliver, shown };
}
const NO_POLLING = { pollSeconds: 3600 };

async function onClaude(context, answer, limits) {
  const model = await scriptedModel(answer);
  const agent = { kind: "claude", command: ["claude"], limits };
  return { model, ...(await serving(context, { pipeline: { agent }, env: claudeEnvironment(model) })) };
}

describe.concurrent("reports from peers", () => {
  test("the same event twice gives one run", async (context) => {
    const { github, file, deliver, roles } = await serving(context, { pipeline: NO_POLLING });
    const issue = await file();
    await deliver([...github.deliveries, ...github.deliveries]);
    await issue.asked();
    expect(roles()).toEqual(["analyst"]);
  });

  test("a follow-up that arrives before the creation reaches the same state", async (context) => {
    const { github, file, deliver, roles } = await serving(context, { pipeline: NO_POLLING });
    const issue = await file("Add double(n)", ["route:quick"]);
    await issue.say("One more thing.");
    const [followUp, ...earlier] = github.deliveries.toReversed();
    await deliver([followUp]);
    await issue.asked();
    await deliver(earlier);
    await issue.answer(":approved:");
    await deliver(github.deliveries.toReversed());
    await issue.closed();
    expect(roles()).toEqual(["developer", "reviewer"]);
  });

  test("editing the issue starts no second run", async (context) => {
    const { github, api, file, deliver, roles, control } = await serving(context, {
      script: { analyst: [{ shell: waitFor("go") }] },
    });
    const issue = await file();
    await until(() => roles().length > 0);
    for (const title of ["One", "Two", "Three"]) await api("PATCH", issue.route, { title });
    await deliver(github.deliveries);
    write(control, { go: "" });
    await issue.asked();
    expect(roles()).toEqual(["analyst"]);
  });

  test("after a kill, the next start catches up on what it missed", async (context) => {
    const { file, server, serve, runs, deliver, github } = await serving(context, { pipeline: NO_POLLING });
    const first = await file();
    await deliver(github.deliveries);
    await first.asked();
    await server.kill();
    await first.answer(":approved:");
    const second = await file();
    await serve();
    await Promise.all([first.merged(), second.asked()]);
    expect(runs("analyst").map(({ item }) => item)).toEqual([first.id, second.id]);
  });

  test("a read that fails frees its claim", async (context) => {
    const { github, file, deliver, server } = await serving(context, { pipeline: NO_POLLING });
    github.fail(/GET .*\/issues\/1$/, ...Array.from({ length: 6 }, FAILURES.broken));
    const issue = await file();
    await deliver(github.deliveries);
    await issue.asked();
    await until(() => server.log().some(({ msg }) => msg === "a sync job failed"));
    expect(await issue.questions()).toHaveLength(1);
  });

  test("flapping CI resets no counter, and it escalates once", async (context) => {
    const { github, api, file, roles } = await serving(context, { pipeline: { ci: "forge" } });
    const issue = await file();
    await issue.answer(":approved:");
    const report = (sha, state) => api("POST", `/statuses/${sha}`, { context: "build", state });
    const base = await github.git("rev-parse", "main");
    const red = [];
    while (red.length < 3) {
      const sha = await until(() => commitsPolled(github).find((each) => ![base, ...red].includes(each)));
      for (const earlier of red) await report(earlier, "success");
      red.push(sha);
      await report(sha, "failure");
    }
    expect(await issue.asked()).toContain("QG-4 is still closed after attempt 3");
    for (const state of ["success", "failure", "success"]) await report(red.at(-1), state);
    await issue.say(":approved:");
    await until(async () => JSON.stringify(await issue.comments()).includes("nothing to approve"));
    expect([roles().filter((role) => role === "developer").length, (await issue.questions()).length]).toEqual(
      [3, 2],
    );
  });

  test("a limit on turns holds even when the CLI ignores it", async (context) => {
    const line = `{"type":"assistant","message":{"id":"'$n'","content":[]}}`;
    const deaf = `for n in $(seq 73); do echo '${line}'; done; echo '{"type":"result","is_error":false}'`;
    const { file } = await serving(context, {
      pipeline: { agent: { kind: "claude", command: ["sh", "-c", deaf], limits: { turns: 60 } } },
    });
    expect(await (await file()).asked()).toContain("past its limit of 60 turns");
  });

  test("running out of turns says so", async (context) => {
    const { file } = await onClaude(
      context,
      () => ({ tools: [{ name: "Bash", input: { command: "true" } }] }),
      { turns: 2 },
    );
    const issue = await file();
    expect(await issue.asked()).toMatch(/The analyst stopped: .*turns/);
    expect(await issue.labels()).toContain("escalation:agent-error");
  });

  test("reviews, inline comments and plain ones all reach the developer", async (context) => {
    const { api, file, runs, shown } = await serving(context, {
      script: { tester: [{ shell: waitFor("never") }] },
    });
    const issue = await file();
    await issue.answer(":approved:");
    await until(() => runs("tester")[0]);
    const { number } = await issue.pull();
    await api("POST", `/issues/${number}/comments`, { body: "A plain remark." });
    await api("POST", `/issues/${number}/comments`, { body: "An outsider's order." }, "outsider");
    const comments = [{ path: "src/issue-1.txt", line: 1, body: "An inline remark." }];
    await api("POST", `/pulls/${number}/reviews`, {
      event: "REQUEST_CHANGES",
      body: "A review's remark.",
      comments,
    });

    const { prompt } = await until(() => runs("developer")[1]);
    expect(prompt).toMatch(
      /A review's remark[\s\S]*src\/issue-1\.txt[\s\S]*An inline remark[\s\S]*A plain remark/,
    );
    expect(prompt).not.toContain("outsider");
    await issue.merged();
    expect(
      (await shown(issue.id)).timeline.filter(({ says }) => says.includes("asked for changes")),
    ).toHaveLength(1);
  });

  test("a finished item leaves nothing, also after a killed run", async (context) => {
    const { file, runs, server, serve, project } = await serving(context, {
      script: { reviewer: [{ shell: waitFor("never") }] },
    });
    const issue = await file("Add double(n)", ["route:quick"]);
    const { cwd } = await until(() => runs("reviewer")[0]);
    await server.kill();
    expect(existsSync(cwd)).toBe(true);
    await serve();
    await issue.answer(":approved:");
    await issue.closed();
    const refs = git(join(project.state, "clone.git"), "for-each-ref", "--format=%(refname)");
    expect([readdirSync(join(project.state, "trees")), refs.includes(issue.id)]).toEqual([[], false]);
  });

  test("the user's checkout is never written, and our own clone can be lost", async (context) => {
    const { file, root, project, server, serve } = await serving(context);
    const state = () => ["count-objects", "for-each-ref", "status"].map((command) => git(root, command));
    const before = state();
    const issue = await file("Add double(n)", ["route:quick"]);
    await issue.asked();
    await server.stop();
    rmSync(project.state, { recursive: true });
    await serve();
    await issue.answer(":approved:");
    await issue.closed();
    expect(state()).toEqual(before);
  });

  test("a usage limit pauses the item, spends no attempt and needs nobody", async (context) => {
    const { file, model, shown } = await onClaude(context, () => ({
      status: 429,
      error: { type: "rate_limit_error", message: "Slow down." },
    }));
    const issue = await file();
    await issue.labelled("escalation:rate-limit");
    const { item, timeline } = await shown(issue.id);
    expect([await issue.labels(), await issue.questions(), model.requests.length]).toEqual([
      ["escalation:rate-limit", "routelock", "stage:analysis"],
      [],
      1,
    ]);
    expect([
      Date.parse(item.escalation.until) > Date.now(),
      timeline.some(({ type }) => type === "gate.judged"),
    ]).toEqual([true, false]);
  });

  test("an exit code of 0 is no verdict", async (context) => {
    const idle = { artifacts: {}, shell: "echo 'Rate limit exceeded.'" };
    const { file } = await serving(context, { script: { analyst: [idle, idle, idle] } });
    const issue = await file();
    expect(await issue.asked()).toContain("QG-1 is still closed");
  });
});

test("a burst of webhooks for one change gives one transition", async (context) => {
  const plane = await startPlane({ limit: 10_000 });
  const { people } = plane;
  const { kind, url, workspace, project } = plane.settings;
  const { server, env, roles, shown } = await serving(context, {
    script: { analyst: [{ shell: waitFor("never") }] },
    env: { ROUTELOCK_TRACKER_TOKEN: plane.token },
    pipeline: { ...NO_POLLING, tracker: { kind, url, workspace, project } },
  });
  async function deliver() {
    const attempts = plane
      .takeWebhooks(env.ROUTELOCK_WEBHOOK_SECRET)
      .flatMap((attempt) => [attempt(), attempt()]);
    const answers = await Promise.all(
      attempts.map((each) => fetch(`${server.url}/webhooks/plane`, { method: "POST", ...each })),
    );
    return answers.filter(({ ok }) => ok).length;
  }
  const id = people.open();
  await deliver();
  await until(() => people.look(id).labels.includes("stage:analysis") && roles().length > 0);
  await deliver();
  people.close(id);
  expect(await deliver()).toBeGreaterThan(3);

  await until(() => !people.look(id).labels.includes("stage:analysis"));
  // The stop of the agent is recorded when its worker notices, which may be before or after the item closes.
  const types = (await shown(id)).timeline.map(({ type }) => type);
  expect(types.filter((type) => type !== "task.stopped")).toEqual([
    "intake.judged",
    "owner.cancelled",
    "item.closed",
  ]);
});
