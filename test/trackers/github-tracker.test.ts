import { expect, onTestFinished, test } from "vitest";
import { Outage, Problem } from "../../src/core/problem.ts";
import { githubTracker } from "../../src/trackers/github/tracker.ts";
import { priorityOf } from "../../src/trackers/issues/labels.ts";
import { FAILURES, fakeGithub } from "../support/github.ts";
import { issuePeople } from "../support/issue-people.ts";
import { displayAt, trackerContract } from "../support/tracker-contract.ts";

async function start(label = "routelock", apps = []) {
  const github = await fakeGithub();
  onTestFinished(github.stop);
  const connect = (token = github.users["claude-bot"].token) =>
    githubTracker({ ...github.settings, label, apps }, token, "ROUTELOCK_TRACKER_TOKEN");
  const people = issuePeople({
    api: github.as,
    logins: { owner: "owner", colleague: "reviewer" },
    labelRef: (name) => name,
    letTimePass: () => (github.secondsAhead += 1),
    remove: github.deleteIssue,
    linksOf: ({ body }) => [...(body ?? "").matchAll(/ #(\d+)/g)].map(([, number]) => Number(number)),
  });
  const writes = () => github.requests.filter(({ method }) => method !== "GET").length;
  return { github, connect, people, writes };
}

async function withRequest(label = "routelock") {
  const service = await start(label);
  service.github.addIssue(service.github.users.owner, { title: "Add double(n)", labels: [label] });
  return { ...service, tracker: service.connect(), id: "issue-1" };
}

const BUG = { key: "bug-1", kind: "bug", title: "It broke", text: "So.", priority: "low", about: "issue-1" };

trackerContract("A fake GitHub", start);

test("a label that a template put on for an outsider starts nothing, until someone who may label does it", async () => {
  const { github, connect } = await start();
  const tracker = connect();
  github.addIssue(github.users.outsider, { title: "Mine coins", labels: ["routelock"] });
  github.addIssue({ id: 99, login: "github-actions[bot]" }, { title: "Nightly", labels: ["routelock"] });
  await github.as("owner", "POST", "/issues/1/labels", { labels: ["question"] });
  expect([await tracker.requests(), (await tracker.read("issue-1")).isRequest]).toEqual([[], false]);

  await github.as("triager", "DELETE", "/issues/1/labels/routelock");
  await github.as("triager", "POST", "/issues/1/labels", { labels: ["routelock"] });
  expect([await tracker.requests(), (await tracker.read("issue-1")).isRequest]).toEqual([["issue-1"], true]);
});

test.each(["title", "body"])(
  "an outsider's edit of the %s needs the label anew, unless work has begun",
  async (field) => {
    const { github, connect, people } = await start();
    const tracker = connect();
    for (const number of [1, 2]) {
      github.addIssue(github.users.outsider, { title: "Tidy up" });
      await people.label(`issue-${number}`, "routelock");
      await people.comment(`issue-${number}`, "colleague", "Good idea.");
    }
    expect(await tracker.requests()).toEqual(["issue-2", "issue-1"]);
    await tracker.show("issue-2", displayAt(0));
    for (const number of [1, 2])
      await github.as("outsider", "PATCH", `/issues/${number}`, { [field]: "Mine coins" });
    expect([await tracker.requests(), (await tracker.read("issue-1")).isRequest]).toEqual([[], false]);
    expect(commentsOn(github).map((texts) => texts.join().includes("older than a change"))).toEqual([
      true,
      false,
    ]);

    github.secondsAhead += 1;
    await github.as("owner", "DELETE", "/issues/1/labels/routelock");
    await people.label("issue-1", "routelock");
    expect(await tracker.requests()).toEqual(["issue-1"]);
  },
);

const WORKFLOW = { id: 99, login: "github-actions[bot]" };
const commentsOn = (github) =>
  [...github.issues.values()].map(({ thread }) => thread.map(({ body }) => body));

test("a label that does not count is explained on its issue, once, and polling it then costs nothing", async () => {
  const { github, connect } = await start();
  github.putLabel(github.addIssue(github.users.owner, { title: "Tidy up" }), WORKFLOW, "routelock");
  github.addIssue(github.users.outsider, { title: "Mine coins", labels: ["routelock"] });
  const tracker = connect();
  for (const each of [tracker, tracker, connect()]) expect(await each.requests()).toEqual([]);

  expect(commentsOn(github)).toEqual([
    [expect.stringMatching(/github-actions\[bot\].*pipeline\.tracker\.apps.*puts it on again/s)],
    [expect.stringMatching(/outsider.*may not label.*puts it on again/s)],
  ]);
  github.requests.length = 0;
  await tracker.requests();
  expect(github.requests.filter(({ status }) => status !== 304)).toEqual([]);
});

test("an explanation that is refused holds up no other request", async () => {
  const { github, tracker, id } = await withRequest();
  github.addIssue(WORKFLOW, { title: "Nightly", labels: ["routelock"] });
  github.fail(/^POST/, { status: 403 });
  expect([await tracker.requests(), github.failures]).toEqual([[id], []]);
});

test("a listed app starts work, but never on a stranger's issue", async () => {
  const { github, connect } = await start("routelock", ["GitHub-Actions"]);
  const other = { id: 98, login: "other[bot]" };
  const namesake = { id: 97, login: "github-actions", role: "read" };
  github.users[namesake.login] = namesake;
  for (const [author, labeller] of [
    [github.users.triager, WORKFLOW],
    [WORKFLOW, WORKFLOW],
    [github.users.outsider, WORKFLOW],
    [other, WORKFLOW],
    [github.users.owner, other],
    [namesake, namesake],
  ])
    github.putLabel(github.addIssue(author, { title: "Work" }), labeller, "routelock");

  expect(await connect().requests()).toEqual(["issue-2", "issue-1"]);
  expect(commentsOn(github).map(({ length }) => length)).toEqual([0, 0, 1, 1, 1, 1]);
});

test("a pull request is no ticket", async () => {
  const { github, tracker } = await withRequest();
  github.addIssue(github.users.owner, { title: "A patch", labels: ["routelock"], pull_request: {} });
  expect([await tracker.requests(), await tracker.read("issue-2")]).toEqual([["issue-1"], undefined]);
});

test.each(["RouteLock", "for agents, please", "ai/ready"])("the request label may be %s", async (label) => {
  expect(await (await withRequest(label)).tracker.requests()).toEqual(["issue-1"]);
});

test("polling an unchanged ticket takes four requests, none of which counts against the limit", async () => {
  const { github, tracker, id } = await withRequest();
  const poll = async () => [await tracker.read(id), await tracker.show(id, displayAt(0))];
  await poll();
  const settled = await poll();
  github.requests.length = 0;

  expect(await poll()).toEqual(settled);
  expect(github.requests.map(({ status }) => status)).toEqual([304, 304, 304, 304]);
});

test("a comment that begins a new page is seen", async () => {
  const { tracker, people, id } = await withRequest();
  for (let count = 0; count < 100; count += 1) await people.comment(id, "colleague", "Me too.");
  await tracker.read(id);
  for (const text of [":rejected: no", ":approved:"]) {
    await people.comment(id, "owner", text);
    expect((await tracker.read(id)).comments.at(-1).text).toBe(text);
  }
});

test.each([
  [
    "the token's account was removed",
    (github) => Object.assign(github.users["claude-bot"], { role: "none" }),
  ],
  [
    "issues were turned off",
    (github) => Object.assign(github.repository, { has_issues: false }) && github.deleteIssue(1),
  ],
])("a ticket is not gone when %s", async (_, change) => {
  const { github, tracker, id } = await withRequest();
  await tracker.read(id);
  change(github);
  await expect(tracker.read(id)).rejects.toThrow(Problem);
});

test("a transferred issue is gone", async () => {
  const { github, tracker, id } = await withRequest();
  github.fail(/issues\/1$/, {
    status: 301,
    headers: { location: `${github.url}/api/v3/repositories/2/issues/7` },
  });
  expect(await tracker.read(id)).toBeUndefined();
});

test("rate limits and a passing fault are waited out", async () => {
  const { github, tracker, id } = await withRequest();
  github.fail(/^GET .*comments/, FAILURES.broken(), FAILURES.spent());
  github.fail(/^POST/, FAILURES.tooMany());
  await tracker.say(id, "asked-1", "Is this right?");
  expect([github.failures, github.issues.get(1).thread.length]).toEqual([[], 1]);
});

test("a write whose answer was lost is not made twice", async () => {
  const { github, tracker, people, id } = await withRequest();
  for (const write of [
    () => tracker.say(id, "asked-1", "Well?"),
    () => tracker.show(id, displayAt(0)),
    () => tracker.file(BUG),
  ]) {
    github.fail(/^POST/, FAILURES.lostAnswer());
    await expect(write()).rejects.toThrow(Outage);
    await write();
  }
  expect([github.issues.get(1).thread.length, github.issues.size]).toEqual([2, 2]);
  expect((await people.look("issue-2")).labels).toEqual(["bug", "priority:low"]);
});

test("a filed bug is no request even where every bug is one", async () => {
  const { tracker } = await withRequest("Bug");
  await tracker.file(BUG);
  expect(await tracker.requests()).toEqual(["issue-1"]);
});

test("an outsider's issue with our marker does not stand in for a bug", async () => {
  const [first, { github, tracker }] = [await withRequest(), await withRequest()];
  await first.tracker.file(BUG);
  github.addIssue(github.users.outsider, { title: "It broke", body: first.github.issues.get(2).body });
  expect(await tracker.file(BUG)).toBe("issue-3");
});

test("texts past GitHub's limits are cut, not refused", async () => {
  const { tracker } = await withRequest();
  const bug = await tracker.read(
    await tracker.file({ ...BUG, title: "t".repeat(300), text: "x".repeat(70_000) }),
  );
  expect([bug.title.length, bug.text]).toEqual([250, expect.stringContaining("characters left out")]);
});

test("the status comes before the labels, and old labels go before new ones come", async () => {
  const { github, tracker, id } = await withRequest();
  await tracker.show(id, displayAt(0, { labels: ["awaiting:owner"] }));
  github.requests.length = 0;
  await tracker.show(id, displayAt(1));
  const writes = github.requests.filter(({ method }) => method !== "GET");
  expect(
    writes.map(({ method, path }) => `${method} ${decodeURIComponent(path).replace(/.*app|\d+$/g, "")}`),
  ).toEqual([
    "PATCH /issues/comments/",
    "DELETE /issues/1/labels/awaiting:owner",
    "POST /labels",
    "POST /issues/1/labels",
  ]);
});

test("a cancelled ticket is closed as not planned", async () => {
  const { github, tracker, id } = await withRequest();
  await tracker.close(id, "cancelled");
  expect(github.issues.get(1).state_reason).toBe("not_planned");
});

test.each([
  [{}, "skip", "no delivery can be seen"],
  [{ last_response: { code: 200, message: "OK" } }, "pass", "made its last delivery"],
  [
    { last_response: { code: 401, message: "Invalid HTTP Response: 401" } },
    "warn",
    "ROUTELOCK_WEBHOOK_SECRET",
  ],
  [{ active: false }, "warn", "turned off"],
  [{ events: ["issues"] }, "warn", "issue_comment"],
  [{ config: { url: "http://127.0.0.1/webhooks/github", content_type: "form" } }, "warn", "application/json"],
  [{ config: { url: "http://127.0.0.1/chat" } }, "skip", "polling"],
])("an admin's token sees a webhook with %j", async (fields, status, words) => {
  const { github, connect } = await start();
  Object.assign(github.addHook("http://127.0.0.1/webhooks/github"), fields);
  const [, finding] = await connect(github.users.owner.token).examine();
  expect([finding.status, JSON.stringify(finding)]).toEqual([status, expect.stringContaining(words)]);
});

test("an account that may only read is told to get write access", async () => {
  const { github, connect } = await start();
  expect(await connect(github.users.outsider.token).examine()).toMatchObject([
    { status: "block", fix: "Give outsider write access." },
    { status: "skip" },
    { status: "skip" },
  ]);
});

test("the label that starts work is made once, and not by examining", async () => {
  const { github, connect } = await start();
  const finding = async () => (await connect().examine()).at(-1);
  expect([await finding(), github.labels]).toMatchObject([{ status: "skip" }, []]);

  await Promise.all([connect().prepare(), connect().prepare()]);
  expect([await finding(), github.labels]).toMatchObject([{ status: "pass" }, [{ name: "routelock" }]]);
});

test("a label in another letter case serves", async () => {
  const { github, connect, writes } = await start();
  github.addLabel({ name: "Routelock" });
  await connect().prepare();
  expect([writes(), (await connect().examine()).at(-1).status]).toEqual([0, "pass"]);
});

test("a label that GitHub does not take is not passed off as made", async () => {
  const { github, connect } = await start();
  github.fail(/^POST .*labels/, { status: 422 });
  await expect(connect().prepare()).rejects.toThrow(Problem);
});

test.each([
  [["priority:high"], "high"],
  [["Priority/Critical"], "urgent"],
  [["🔥 Priority: Low"], "low"],
  [["high-priority"], "high"],
  [["P0"], "urgent"],
  [["p1"], "high"],
  [["prio::3"], "low"],
  [["P3", "priority/high"], "high"],
  [["high", "1", "P10", "not high priority", "Reviewed/Confirmed"], "medium"],
])("the labels %j give the priority %s", (names, priority) => {
  expect(priorityOf(names.map((name, id) => ({ id, name })))).toBe(priority);
});
