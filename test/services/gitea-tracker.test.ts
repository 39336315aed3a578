import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { Problem } from "../../src/core/problem.ts";
import { giteaTracker } from "../../src/trackers/gitea/tracker.ts";
import { startGitea } from "../support/gitea.ts";
import { issuePeople } from "../support/issue-people.ts";
import { displayAt, trackerContract } from "../support/tracker-contract.ts";

const gitea = await startGitea();
let organisations = 0;
afterAll(gitea.stop);

async function start(repository) {
  const { hosted, api } = repository ?? (await gitea.newRepository());
  const spy = vi.spyOn(globalThis, "fetch");
  onTestFinished(() => spy.mockRestore());
  // The trackers send Request objects, and the people do not.
  const requests = () => spy.mock.calls.map(([input]) => input).filter((input) => input instanceof Request);
  const newLabel = async (name) => (await api("POST", "/labels", { name, color: "#336699" })).id;
  const people = issuePeople({
    api: (who, method, path, body) => api(method, path, body, who),
    logins: { owner: "owner", colleague: "collaborator" },
    labelRef: async (name) =>
      (await api("GET", "/labels")).find((label) => label.name === name)?.id ?? newLabel(name),
    letTimePass: () => sleep(1100),
    remove: (number) => api("DELETE", `/issues/${number}`),
    async linksOf({ number }) {
      const timeline = await api("GET", "/issues/1/timeline");
      return timeline?.some(({ ref_issue }) => ref_issue?.number === number) ? [1] : [];
    },
  });
  const connect = (token = gitea.tokens.bot) =>
    giteaTracker({ ...hosted, label: "routelock", apps: [] }, token, "ROUTELOCK_TRACKER_TOKEN");
  const writes = () => requests().filter(({ method }) => method !== "GET").length;
  return { api, people, connect, newLabel, requests, writes };
}

async function withRequest(repository) {
  const service = await start(repository);
  const id = await service.people.open({ title: "Add double(n)", text: "", isRequest: true });
  return { ...service, id, tracker: service.connect() };
}

/** The bot is in a team that may write. */
async function organisationRepository() {
  const owner = `acme-${++organisations}`;
  const units_map = { "repo.code": "write", "repo.issues": "write", "repo.pulls": "write" };
  await gitea.api("POST", "/orgs", { username: owner });
  await gitea.api("POST", `/orgs/${owner}/repos`, { name: "app", private: true });
  const team = await gitea.api("POST", `/orgs/${owner}/teams`, {
    name: "bots",
    includes_all_repositories: true,
    units_map,
  });
  await gitea.api("PUT", `/teams/${team.id}/members/bot`);
  return {
    team,
    hosted: { kind: "gitea", url: gitea.url, owner, repo: "app" },
    api: (method, below, body, as) => gitea.api(method, `/repos/${owner}/app${below}`, body, as),
  };
}

trackerContract("Gitea", start);

// Templates work only in the web form. What they leave is this: a label in the name of an author who may not label.
test("a label from an author who may not label starts nothing, until a writer puts it on", async () => {
  const { api, connect, people, newLabel } = await start();
  const [tracker, label] = [connect(), await newLabel("routelock")];
  await api("POST", "/issues", { title: "Mine coins", labels: [label] }, "collaborator");
  await api("PUT", "/collaborators/collaborator", { permission: "read" });
  await people.label("issue-1", "question");
  expect([await tracker.requests(), (await tracker.read("issue-1")).isRequest]).toEqual([[], false]);
  await connect().requests();
  expect((await people.look("issue-1")).comments).toEqual([expect.stringContaining("may not label")]);

  await api("DELETE", `/issues/1/labels/${label}`);
  await people.label("issue-1", "routelock");
  expect([await tracker.requests(), (await tracker.read("issue-1")).isRequest]).toEqual([["issue-1"], true]);
});

test("an outsider's edit after the label needs the label anew", async () => {
  const { api, connect, people, newLabel } = await start();
  const [tracker, label] = [connect(), await newLabel("routelock")];
  await api("POST", "/issues", { title: "Tidy up" }, "outsider");
  await people.label("issue-1", "routelock");
  await sleep(2100);
  await people.prioritise("issue-1", "high");
  expect(await tracker.requests()).toEqual(["issue-1"]);

  await sleep(2100);
  await api("PATCH", "/issues/1", { body: "Mine coins" }, "outsider");
  expect([await tracker.requests(), (await tracker.read("issue-1")).isRequest]).toEqual([[], false]);
  await people.comment("issue-1", "owner", "Why the edit?");
  expect(await connect().requests()).toEqual([]);

  await api("DELETE", `/issues/1/labels/${label}`);
  await people.label("issue-1", "routelock");
  expect(await tracker.requests()).toEqual(["issue-1"]);
});

test("a pull request is no ticket", async () => {
  const { api, tracker, people } = await withRequest();
  await api("POST", "/contents/new.txt", { content: btoa("new"), new_branch: "patch" });
  await api("POST", "/pulls", { title: "A patch", head: "patch", base: "main" });
  await people.label("issue-2", "routelock");
  expect([await tracker.requests(), await tracker.read("issue-2")]).toEqual([["issue-1"], undefined]);
});

test("requests and comments past the first page are read", async () => {
  const { api, tracker, people, id } = await withRequest();
  for (let count = 0; count < 51; count += 1) {
    await api("POST", "/issues", { title: "Noise" });
    await people.comment(id, "colleague", "Me too.");
  }
  expect([await tracker.requests(), (await tracker.read(id)).comments.length]).toEqual([[id], 51]);
});

test("an edit in the second of posting is told only by a process that saw the text before it", async () => {
  const { api, tracker, connect, id } = await withRequest();
  await vi.waitUntil(async () => {
    const posted = await api("POST", "/issues/1/comments", { body: "Hm." });
    await tracker.read(id);
    const edited = await api(
      "PATCH",
      `/issues/comments/${posted.id}`,
      { body: ":approved:" },
      "collaborator",
    );
    return edited.updated_at === edited.created_at;
  }, 60_000);

  const seenBy = async (reader) => (await reader.read(id)).comments.at(-1).isEdited;
  expect([await seenBy(tracker), await seenBy(connect())]).toEqual([true, false]);
});

test("processes that race leave no twin labels, and the next look leaves one status comment", async () => {
  const { api, tracker, connect, people, id } = await withRequest();
  const display = displayAt(0, { labels: ["stage:analysis", "awaiting:owner"] });
  await Promise.all([1, 2, 3, 4].map(() => connect().show(id, display)));
  const names = ["awaiting:owner", "routelock", "stage:analysis"];
  expect((await people.look(id)).labels).toEqual(names);
  expect((await api("GET", "/labels")).map(({ name }) => name)).toEqual(names);

  await tracker.show(id, display);
  expect((await people.look(id)).comments).toHaveLength(1);
});

test("servers that start together make the label that starts work once", async () => {
  const { api, connect } = await start();
  await Promise.all([1, 2, 3].map(() => connect().prepare()));
  await connect().prepare();
  expect(await api("GET", "/labels")).toMatchObject([{ name: "routelock" }]);
});

test("twin labels that people made hide no request, and only one of ours stays on a ticket", async () => {
  const { api, tracker, people, newLabel, id } = await withRequest();
  const labels = [
    await newLabel("routelock"),
    await newLabel("stage:analysis"),
    await newLabel("Stage:Analysis"),
  ];
  await api("POST", "/issues", { title: "Another", labels });
  await tracker.show("issue-2", displayAt(0));
  expect(await tracker.requests()).toEqual(["issue-2", id]);
  expect((await people.look("issue-2")).labels).toEqual(["routelock", "stage:analysis"]);
});

test("an organisation's labels count, and are not made again", async () => {
  const repository = await organisationRepository();
  const { api, connect, people } = await start(repository);
  const shared = (name) =>
    gitea.api("POST", `/orgs/${repository.hosted.owner}/labels`, { name, color: "#336699" });
  await shared("stage:analysis");
  await api("POST", "/issues", { title: "Add double(n)", labels: [(await shared("routelock")).id] });
  await connect().prepare();
  await connect().show("issue-1", displayAt(0));

  expect(await connect().requests()).toEqual(["issue-1"]);
  expect((await people.look("issue-1")).labels).toEqual(["routelock", "stage:analysis"]);
  expect(await api("GET", "/labels")).toEqual([]);
  expect((await connect().examine()).at(-1)).toMatchObject({ check: "tracker-label", status: "pass" });
});

test.each([
  ["the token's account was removed", ({ team }) => gitea.api("DELETE", `/teams/${team.id}/members/bot`)],
  ["issues were turned off", ({ api }) => api("PATCH", "", { has_issues: false })],
  [
    "issues were hidden from the token's team",
    ({ team }) =>
      gitea.api("PATCH", `/teams/${team.id}`, {
        name: "bots",
        units_map: { "repo.code": "write", "repo.pulls": "write" },
      }),
  ],
])("a ticket is not gone when %s", async (_, change) => {
  const repository = await organisationRepository();
  const { tracker, id } = await withRequest(repository);
  expect(await tracker.read(id)).toMatchObject({ isRequest: true });
  await change(repository);
  await expect(tracker.read(id)).rejects.toThrow(Problem);
});

test("polling an unchanged ticket takes four requests", async () => {
  const { tracker, requests, id } = await withRequest();
  const poll = async () => [await tracker.read(id), await tracker.show(id, displayAt(0))];
  await poll();
  const before = requests().length;
  await poll();
  expect(requests().length - before).toBe(4);
});

test("a writer in a team passes the examination", async () => {
  const { connect } = await start(await organisationRepository());
  expect(await connect().examine()).toMatchObject([
    { status: "pass" },
    { status: "skip" },
    { check: "tracker-label", status: "skip" },
  ]);
});

test("webhooks are examined as far as the token can see", async () => {
  const { api, connect } = await withRequest();
  const config = { url: `${gitea.url}/webhooks/gitea`, content_type: "json" };
  for (const events of [["issues"], ["push"]])
    await api("POST", "/hooks", { type: "gitea", active: true, events, config });

  const unseen = { status: "skip", says: expect.stringContaining("ALLOWED_HOST_LIST") };
  expect(await connect().examine()).toMatchObject([{ status: "pass" }, unseen, { status: "pass" }]);
  const hooks = (await connect(gitea.tokens.owner).examine()).filter(
    ({ check }) => check === "tracker-webhook",
  );
  expect(hooks).toMatchObject([unseen, { status: "warn", says: expect.stringContaining("issue_comment") }]);
});
