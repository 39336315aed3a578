// The built `serve` and `worker` on real PostgreSQL and the fake GitHub, while things break.
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { TASK_HEARTBEAT_SECONDS } from "../../src/store/boss.ts";
import { openPostgresStore } from "../../src/store/postgres/open.ts";
import { hasValidSignature } from "../store/behaviour.ts";
import { isRunningWith, until } from "../support/cli.ts";
import { FAILURES } from "../support/github.ts";
import { startPostgres } from "../support/postgres.mjs";
import { newFolder, read } from "../support/repository.ts";
import { shellAgent } from "../support/shell-agent.ts";
import { githubSite, team } from "../support/team.ts";

const postgres = await startPostgres();
afterAll(() => postgres.stop());

const MINUTE = 60_000;
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** `serve` polls as it starts, and then not again within any test. */
async function teamOnPostgres(context, { pipeline, script } = {}) {
  const url = await postgres.newDatabase();
  const store = openPostgresStore(url, hasValidSignature);
  context.onTestFinished(store.close);
  const people = await team(context, await githubSite(context), {
    script,
    env: { ROUTELOCK_DATABASE_URL: url },
    pipeline: { checks: ["true"], pollSeconds: 3600, ...pipeline },
  });
  return {
    ...people,
    store,
    serve: () => people.serve("--slots", "0"),
    events: async (id) => (await store.history(id)).map(({ event }) => event),
  };
}

/** Park and Miller's generator. `below(n)` gives a whole number from 0 to n - 1. */
function seeded(seed) {
  let state = seed;
  return (limit) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % limit;
  };
}

/** Each round sends a random half of what is due, and each event is due one to three times. A failed one stays due. */
function courier(github, below) {
  const due = [];
  const receipts = { stored: 0, repeat: 0, ignored: 0, failed: 0 };
  let seen = 0;

  async function send(url, delivery) {
    const { receipt = "failed" } = await github
      .deliver(`${url}/webhooks/github`, delivery)
      .then((answer) => answer.json())
      .catch(() => ({}));
    receipts[receipt] += 1;
    if (receipt === "failed") due.push(delivery);
  }
  function round(url) {
    // A webhook that is set up as the docs say gets no word of commit statuses.
    const fresh = github.deliveries.slice(seen).filter(({ event }) => event !== "status");
    for (const delivery of fresh) due.push(...times(1 + below(3), () => delivery));
    seen = github.deliveries.length;
    const picked = times(Math.ceil(due.length / 2), () => due.splice(below(due.length), 1)[0]);
    for (const delivery of picked) void send(url, delivery);
  }
  return { round, receipts };
}

/** Agents note `began` and `ended` with their worker's process id, and the test notes `killed` just before it kills. */
function mostAtOnce(journal) {
  const [running, killed] = [new Map(), new Set()];
  let most = 0;
  for (const [what, worker, agent] of journal) {
    if (what === "began") running.set(agent, worker);
    if (what === "ended") running.delete(agent);
    if (what === "killed") killed.add(worker);
    most = Math.max(most, [...running.values()].filter((each) => !killed.has(each)).length);
  }
  return most;
}

const ITEMS = 50;
const AGENTS_AT_ONCE = 3;
const STAGED = {
  labels: [],
  runs: ["analyst", "architect", "developer", "reviewer", "tester"].length,
  asked: ["The analysis is ready", "The work is merged"],
};
const QUICK = {
  labels: ["route:quick"],
  runs: ["developer", "reviewer"].length,
  asked: ["The work passed"],
};
// As in a team, most changes are small.
const routes = times(ITEMS, (index) => (index % 5 === 0 ? STAGED : QUICK));
const KILLS = { server: 4, first: 3, second: 3, third: 3 };

/*
 * A restarted `serve` reads every open item again, which would make up for an event that was lost before. So this
 * shows that the whole recovers, and that nothing is lost after the server's last kill. The next test shows that
 * an accepted event needs no such help.
 */
test(
  `${ITEMS} items each merge once, through shuffled webhooks, kill -9 and a database restart`,
  async (context) => {
    const file = join(newFolder(), "journal");
    const journal = () => (read(file)?.match(/.+/g) ?? []).map((line) => line.split(" "));
    const agent = shellAgent(`echo began $PPID $$ >> "${file}"; sleep 0.5; echo ended $PPID $$ >> "${file}"`);
    const { github, store, events, ...people } = await teamOnPostgres(context, {
      // In a sandbox an agent could not tell its worker's id.
      pipeline: { agent, concurrency: AGENTS_AT_ONCE, sandbox: false },
    });

    const machine =
      (state = newFolder("state")) =>
      () =>
        people.worker({ XDG_STATE_HOME: state });
    const starts = { server: people.serve, first: machine(), second: machine(), third: machine() };
    const live = {};
    const launched = [];
    async function launch(name) {
      live[name] = await starts[name]();
      launched.push(live[name]);
    }
    for (const name of Object.keys(starts)) await launch(name);

    async function killAndRestart(name) {
      const victim = live[name];
      delete live[name];
      appendFileSync(file, `killed ${victim.child.pid}\n`);
      await victim.kill();
      await launch(name);
    }

    const issues = [];
    for (const [index, { labels }] of routes.entries())
      issues.push(await people.file(`Change ${index}`, labels));
    const ids = issues.map(({ id }) => id);
    const tickets = [...github.issues.values()];
    const questionsOn = ({ thread }) => thread.filter(({ body }) => body.includes("on a line of its own"));
    const closed = () => tickets.filter(({ state }) => state === "closed").length;

    async function approveWhatIsAsked() {
      for (const [index, ticket] of tickets.entries()) {
        const answers = ticket.thread.filter(({ user }) => user.login === "owner");
        if (answers.length < questionsOn(ticket).length) await issues[index].say(":approved:");
      }
    }

    // Faults are placed by progress and not by the clock, so that a slow machine meets the same ones.
    const below = seeded(20_261_225);
    const length = routes.reduce((sum, { runs }) => sum + runs + 1, 0);
    const progress = () => journal().filter(([what]) => what === "ended").length + closed();
    const faults = Object.entries(KILLS)
      .flatMap(([name, count]) =>
        times(count, () => ({ at: below(length), strike: () => killAndRestart(name) })),
      )
      .concat({ at: length / 2, strike: postgres.restart })
      .sort((one, other) => one.at - other.at);

    const { round, receipts } = courier(github, below);
    const clock = setInterval(() => live.server && round(live.server.url), 100);
    context.onTestFinished(() => clearInterval(clock));

    /** Fails as soon as an item escalates, or when nothing has moved for long. */
    async function playUntil(isReached) {
      while (!isReached()) {
        const before = progress();
        await vi.waitUntil(
          async () => {
            await approveWhatIsAsked();
            const questions = tickets.flatMap(questionsOn).map(({ body }) => body);
            expect(questions.filter((body) => body.includes(":retry:"))).toEqual([]);
            return progress() > before || isReached();
          },
          { timeout: 2 * MINUTE, interval: 250 },
        );
      }
    }
    for (const { at, strike } of faults) {
      await playUntil(() => progress() >= at);
      await strike();
    }
    await playUntil(() => closed() === ITEMS);
    await until(() => github.branches.size === 1);

    const history = (await github.git("log", "--first-parent", "--format=%H %s", "main")).match(
      /.*Change .*/g,
    );
    const pulls = [...github.pulls.values()];
    expect([history.length, pulls.length]).toEqual([ITEMS, ITEMS]);
    for (const [index, id] of ids.entries()) {
      const { state, merged, returns } = await store.get(id);
      const past = await events(id);
      expect({
        id,
        state,
        returns,
        merges: history
          .filter((line) => line.match(/Change (\d+)/)[1] === `${index}`)
          .map((line) => line.split(" ")[0]),
        pulls: pulls.filter(({ branch }) => branch === `routelock/${id}`).map(({ mergedAs }) => mergedAs),
        asked: questionsOn(tickets[index]).map(
          ({ body }) => body.match(/The (analysis|work) (is \w+|passed)/)?.[0],
        ),
        runsKept: past.filter(({ type }) => type === "agent.ended").length,
        outrun: past.filter(({ landing }) => landing?.is === "moved").length,
        closings: tickets[index].events.filter(({ event }) => event === "closed").length,
      }).toEqual({
        id,
        state: { is: "closed", outcome: "delivered" },
        returns: 0,
        merges: [merged],
        pulls: [merged],
        asked: routes[index].asked,
        runsKept: routes[index].runs,
        outrun: 0,
        closings: 1,
      });
    }
    const landed = (await github.git("ls-tree", "--name-only", "main")).match(/issue-\d+(?=\.txt)/g);
    expect(landed.sort()).toEqual(ids.toSorted());
    expect(mostAtOnce(journal())).toBe(AGENTS_AT_ONCE);
    expect(receipts.repeat).toBeGreaterThan(0);
    // A step or a sync job that fails is tried again, which would hide a bug or a call that the forge refuses.
    const isFault = ({ level, findings }) =>
      level === "error" || findings?.some(({ check }) => check === "access");
    expect(launched.flatMap(({ log }) => log()).filter(isFault)).toEqual([]);

    const agentsBegun = journal().filter(([what]) => what === "began").length;
    process.stdout.write(`${agentsBegun} agents began. Webhooks: ${JSON.stringify(receipts)}\n`);
  },
  20 * MINUTE,
);

test("a delivery that was accepted is acted on, though `serve` and the database die at once", async (context) => {
  const { github, store, serve, file } = await teamOnPostgres(context);
  const breakDown = (pattern) => github.fail(pattern, ...times(100, FAILURES.broken));
  // Polling finds an issue that is not yet an item only in this list.
  breakDown(/^GET .*\/issues$/);
  const first = await serve();
  await file("Never announced");
  const announced = await file();

  // The first server must not get to act.
  breakDown(/^GET .*\/issues\/\d+$/);
  const { status } = await github.deliver(`${first.url}/webhooks/github`, github.deliveries.at(-1));
  await Promise.all([first.kill(), postgres.restart()]);
  expect([status, await store.unfinished()]).toEqual([202, []]);

  github.failures.length = 0;
  breakDown(/^GET .*\/issues$/);
  const second = await serve();
  await until(() => second.log().some(({ msg }) => msg === "polling failed"));
  await until(() => store.find(announced.id));
  expect(await store.unfinished()).toEqual([announced.id]);
});

test.concurrent("an answer counts though the server had not yet learnt that its question was posted", async (context) => {
  const { github, serve, worker, file, events } = await teamOnPostgres(context);
  const issue = await file();
  const server = await serve();
  // The status comment comes first, so the next one that is posted is the question.
  await until(async () => (await issue.comments()).length > 0);
  github.fail(/^POST .*\/comments$/, FAILURES.lostAnswer());
  await worker();
  await until(async () => (await issue.questions()).length > 0);

  await issue.say(":approved:");
  await github.deliver(
    `${server.url}/webhooks/github`,
    github.deliveries.findLast(({ event }) => event === "issue_comment"),
  );
  await until(async () => (await events(issue.id)).some(({ type }) => type === "owner.approved"));
  expect(await issue.questions()).toHaveLength(1);
});

/** A worker whose analyst has written a file that no other run writes, and will not end by itself. */
async function duringAnAgent(context) {
  const hanging = {
    artifacts: { "01-brd.md": "From the first run." },
    shell: 'touch "$CONTROL/hangs"; sleep 600',
  };
  const people = await teamOnPostgres(context, { script: { analyst: [hanging] } });
  const issue = await people.file();
  const [, first] = await Promise.all([people.serve(), people.worker()]);
  await until(() => read(people.control, "hangs") !== undefined);
  return { ...people, issue, first, agent: people.runs()[0].title };
}

test.concurrent("a frozen worker loses its step, and when thawed ends its agent and pushes nothing", async (context) => {
  const { github, worker, issue, first, agent, events } = await duringAnAgent(context);
  await worker();
  first.child.kill("SIGSTOP");
  const frozenAt = Date.now();
  await issue.asked();
  process.stdout.write(
    `Another worker had done the step after ${Math.round((Date.now() - frozenAt) / 1000)} s.\n`,
  );

  const isStop = ({ type }) => type === "task.stopped";
  const seen = async () => ({
    refs: await github.git("for-each-ref"),
    events: (await events(issue.id)).filter((event) => !isStop(event)),
  });
  const before = await seen();
  expect(await isRunningWith(agent)).toBe(true);
  first.child.kill("SIGCONT");
  await until(async () => !(await isRunningWith(agent)));
  // Once it has exited, it has done all that it ever will.
  expect((await first.stop()).exit).toBe(0);
  expect(await seen()).toEqual(before);
  // What its agent spent counts once, and up to its end.
  const stops = (await events(issue.id)).filter(isStop);
  expect(stops.map(({ seconds }) => seconds > TASK_HEARTBEAT_SECONDS)).toEqual([true]);
  expect(await github.git("log", "--all", "--patch")).not.toContain("From the first run.");
});

test.concurrent("SIGTERM ends a worker and its agent, and the step starts again with no attempt spent", async (context) => {
  const { store, worker, issue, first, agent, events, roles } = await duringAnAgent(context);
  const before = await store.get(issue.id);
  expect((await first.stop()).exit).toBe(0);
  expect([await isRunningWith(agent), await store.get(issue.id)]).toEqual([false, before]);

  await worker();
  expect(await issue.asked()).toContain("The analysis is ready");
  expect(roles()).toEqual(["analyst", "analyst"]);
  expect((await events(issue.id)).map(({ type }) => type)).toEqual([
    "intake.judged",
    "task.stopped",
    "agent.ended",
    "gate.judged",
  ]);
  expect((await store.get(issue.id)).attempts).toBe(0);
});
