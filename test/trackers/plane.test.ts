import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { startPlane } from "../support/plane.ts";
import { tokenOf } from "../support/plane-api.ts";
import { displayAt, trackerContract } from "../support/tracker-contract.ts";

const ROOMY = { limit: 10_000 };

trackerContract("Plane", () => startPlane(ROOMY));
trackerContract("A Plane that names the author of a new comment as its editor", () =>
  startPlane({ ...ROOMY, stampsAuthor: true }),
);

async function started(options = {}) {
  const plane = await startPlane({ ...ROOMY, ...options });
  return { ...plane, tracker: plane.connect(), id: plane.people.open() };
}

const STAGES = ["Analysis", "Architecture", "Design", "Development", "Review", "Testing", "Release"];
const WHOLE = displayAt(0, {
  status: '**Routelock:** "waiting".\n\n- [`a_b.md`](https://example.test/a?b=1&c=2)\n\nCost: $1  \nso far',
  stages: STAGES.map((name, at) => ({ name, state: at === 0 ? "active" : "waiting" })),
});
const APPROVED = { comment_html: "<p>:approved:</p>" };
const commentsOn = async (tracker, id) => (await tracker.read(id)).comments;

describe("requests", () => {
  test("drafts, the intake, sub-items and archived items are none", async () => {
    const { tracker, people, world, id } = await started();
    people.open({ is_draft: true });
    people.open({ state: world.triage.id });
    people.open({ parent: people.item(id).id });
    people.archive(people.open());
    expect(await tracker.requests()).toEqual([id]);
  });

  test.each([
    ["a guest of the workspace", "guest"],
    ["someone who may be a guest of the project", "colleague"],
  ])("%s starts nothing through the intake, until a member puts the label on", async (_, who) => {
    const { tracker, people, world } = await started();
    const id = people.open({ who, state: world.triage.id });
    people.accept(id);
    const isRequestAfter = async (labeller) => {
      people.change(id, { labels: [] }, labeller);
      people.label(id, "routelock", labeller);
      return (await tracker.read(id)).isRequest;
    };
    expect(await tracker.read(id)).toMatchObject({ isRequest: false });
    expect([await isRequestAfter(who), await isRequestAfter("owner")]).toEqual([false, true]);
  });

  test.each(["name", "description_html"])(
    "an edit of its %s by its sender needs the label anew",
    async (field) => {
      const { tracker, people, world } = await started();
      const id = people.open({ who: "guest", state: world.triage.id, isRequest: false });
      people.accept(id);
      const isRequestAfter = async (editor) => {
        people.change(id, { labels: [] });
        people.label(id, "routelock");
        people.change(id, { [field]: `Words of ${editor}` }, editor);
        return (await tracker.read(id)).isRequest;
      };
      expect([await isRequestAfter("guest"), await isRequestAfter("owner")]).toEqual([false, true]);
    },
  );

  test("a guest's item is none while Plane has yet to write its history", async () => {
    const { tracker, people } = await started();
    expect(await tracker.read(people.open({ who: "guest" }))).toMatchObject({ isRequest: false });
  });

  test("a label that is newer than our list of labels marks one", async () => {
    const { connect, people, id } = await started();
    const tracker = connect(undefined, { label: "Feature", project: "app" });
    expect(await tracker.requests()).toEqual([]);
    people.label(id, "feature");
    expect(await tracker.requests()).toEqual([id]);
  });

  test("a type takes the label's place, and what we make is none even if that type is the default", async () => {
    const { connect, people, world, id: labelled } = await started();
    world.types = [{ id: "type-of-features", name: "Feature", is_default: true }];
    const tracker = connect(undefined, { type: "feature" });
    const id = people.open({ isRequest: false });
    await tracker.show(id, WHOLE);
    people.change(people.stage(id, "Review"), { parent: null });
    for (const kind of ["bug", "task"])
      await tracker.file({ key: "k", kind, title: kind, text: "", priority: "low" });
    expect(await tracker.requests()).toEqual([id]);

    people.change(labelled, { type_id: "type-of-features" });
    expect(await tracker.requests()).toEqual([labelled, id]);
  });

  test("a person can mark a task that we filed, but not a bug", async () => {
    const { tracker, people, id } = await started();
    const filed = (kind) => tracker.file({ key: kind, kind, title: kind, text: "", priority: "low" });
    const [bug, task] = [await filed("bug"), await filed("task")];
    for (const each of [bug, task]) people.label(each, "routelock");
    expect(await tracker.requests()).toEqual([id, task]);
  });
});

describe.each([false, true])("comments, where a new one names an editor: %s", (stampsAuthor) => {
  test("the actor is the caller, whatever created_by and the display name say", async () => {
    const { tracker, callAs, world, id } = await started({ stampsAuthor });
    const { guest, owner } = world.accounts;
    guest.display_name = owner.email;
    await callAs("guest", "POST", id, "comments/", { ...APPROVED, created_by: owner.id });
    expect((await commentsOn(tracker, id)).map(({ actor }) => actor)).toEqual([[guest.email, guest.id]]);
  });

  test.each([500, 86_400_000])("one dated %i ms ahead stays before a later question", async (ahead) => {
    const { tracker, callAs, id } = await started({ stampsAuthor });
    const created_at = new Date(Date.now() + ahead).toISOString();
    const early = await callAs("owner", "POST", id, "comments/", { ...APPROVED, created_at });
    const asked = await tracker.say(id, "asked-1", "Is this right?");
    expect((await commentsOn(tracker, id)).map((each) => each.id)).toEqual([early.id, asked]);
  });

  test.each(["guest", "owner"])("one that the %s rewrote through the API is edited", async (who) => {
    const { tracker, callAs, people, id } = await started({ stampsAuthor });
    const comment = people.comment(id, "owner", "Not yet.");
    await sleep(5);
    const rewritten = await callAs(who, "PATCH", id, `comments/${comment}/`, APPROVED);
    expect(rewritten.edited_at).toBeNull();
    expect(await commentsOn(tracker, id)).toMatchObject([{ text: ":approved:", isEdited: true }]);
  });
});

describe("comments", () => {
  test("those on Analysis and Release are the item's, in one order", async () => {
    const { tracker, people, id } = await started();
    await tracker.show(id, WHOLE);
    const on = (name) => people.comment(people.stage(id, name), "owner", ":approved:");
    const early = on("Release");
    const asked = await tracker.say(id, "asked-1", "Is this right?");
    await tracker.read(id);
    on("Review");
    const answer = on("Analysis");

    const [, ...comments] = await commentsOn(tracker, id);
    expect(comments.map((each) => each.id)).toEqual([early, asked, answer]);
    expect(comments[2].link).toBe(`${tracker.link(people.stage(id, "Analysis"))}#comment-${answer}`);
  });

  test("those on a person's own sub-item of that name are not", async () => {
    const { tracker, people, id } = await started();
    people.comment(people.open({ title: "Analysis", parent: people.item(id).id }), "owner", ":approved:");
    expect(await commentsOn(tracker, id)).toEqual([]);
  });

  test("all pages of them are read", async () => {
    const { tracker, people, id } = await started();
    const ids = Array.from({ length: 200 }, (_, at) => people.comment(id, "colleague", `Number ${at}`));
    expect((await commentsOn(tracker, id)).map((each) => each.id)).toEqual(ids);
  });

  test("a person who takes our external id first does not speak for us", async () => {
    const { tracker, callAs, people, id } = await started();
    const mark = { external_source: "routelock", external_id: `${people.item(id).id}/status` };
    await callAs("guest", "POST", id, "comments/", { ...APPROVED, ...mark });
    for (const step of [0, 1]) await tracker.show(id, displayAt(step));
    expect(people.look(id).comments).toEqual([APPROVED.comment_html, expect.stringContaining("step 1")]);
  });

  test("two processes at once make one status, one question and one set of stages", async () => {
    const { connect, people, id } = await started();
    const asked = await Promise.all(
      [connect(), connect()].map((tracker) =>
        tracker.show(id, WHOLE).then(() => tracker.say(id, "asked-1", "Well?")),
      ),
    );
    const { comments, stages } = people.look(id);
    expect([new Set(asked).size, comments.length, stages.map(({ name }) => name)]).toEqual([1, 2, STAGES]);
  });
});

describe("stages", () => {
  test.each([
    ["renamed", (people, stage) => people.change(stage, { name: "Mine" })],
    ["moved away", (people, stage) => people.change(stage, { parent: people.item(people.open()).id })],
    ["archived", (people, stage) => people.archive(stage)],
    ["deleted", (people, stage) => people.remove(stage)],
  ])("one that was %s is put back", async (_, change) => {
    const { tracker, people, id } = await started();
    await tracker.show(id, displayAt(1));
    await tracker.read(id);
    change(people, people.stage(id, "Analysis"));
    await tracker.show(id, displayAt(1));
    expect(people.groups(id)).toEqual({ Analysis: "completed", Development: "started", Review: "unstarted" });
  });

  test("those that are left are cancelled with their item, and stay so", async () => {
    const { tracker, people, id } = await started();
    await tracker.show(id, displayAt(1));
    await tracker.close(id, "cancelled");
    const cancelled = { Analysis: "completed", Development: "cancelled", Review: "cancelled" };
    expect(people.groups(id)).toEqual(cancelled);
    await tracker.show(id, displayAt(1));
    expect(people.groups(id)).toEqual(cancelled);
  });
});

describe("items", () => {
  test("an archived one is gone, but not one whose project is archived or closed to us", async () => {
    const { tracker, people, world, id } = await started();
    const archived = people.open();
    await tracker.read(archived);
    people.archive(archived);
    expect(await tracker.read(archived)).toBeUndefined();

    world.project.is_member = false;
    await expect(tracker.read(id)).rejects.toThrow("refused ROUTELOCK_TRACKER_TOKEN");
    Object.assign(world.project, { is_member: true, archived_at: world.now() });
    await expect(tracker.read(id)).rejects.toThrow("The project APP is archived.");
  });

  test("a label of ours that was deleted from the project is made again", async () => {
    const { tracker, people, world, id } = await started();
    for (const step of [0, 1]) await tracker.show(id, displayAt(step));
    world.labels = world.labels.filter(({ name }) => name !== "stage:analysis");
    await tracker.show(id, displayAt(0));
    expect(people.look(id).labels).toEqual(["routelock", "stage:analysis"]);
  });

  test("without relations a bug links to its item in its text, and a long title is cut", async () => {
    const { tracker, id } = await started({ hasRelations: false });
    const draft = {
      key: "k",
      kind: "bug",
      title: "🐞".repeat(300),
      text: "It broke.",
      priority: "low",
      about: id,
    };
    expect(await tracker.read(await tracker.file(draft))).toMatchObject({
      title: "🐞".repeat(255),
      text: `It broke.\n\nAbout [${id}](${tracker.link(id)}).`,
    });
  });

  test("links to Plane's cloud lead to its web site", async () => {
    const { connect } = await started();
    const tracker = connect(undefined, { url: "https://api.plane.so" });
    expect(tracker.link("APP-7")).toBe("https://app.plane.so/acme/browse/APP-7/");
  });
});

describe("the rate limit", () => {
  test("a look at an unchanged item takes three requests and no write, in a project of many pages", async () => {
    const { tracker, people, calls, id } = await started();
    for (let count = 0; count < 350; count += 1) people.open({ isRequest: false });
    const look = () => tracker.read(id).then(() => tracker.show(id, WHOLE));
    for (const _ of [1, 2]) await look();
    calls.length = 0;
    await look();
    expect(calls.map(({ method }) => method)).toEqual(["GET", "GET", "GET"]);
  });

  test("changes that fill several pages are all seen, and so is a deletion behind them", async () => {
    const { tracker, people, id } = await started();
    const others = Array.from({ length: 350 }, () => people.open({ isRequest: false }));
    await tracker.requests();
    people.label(others[0], "routelock");
    for (const other of others.slice(1, 150)) people.prioritise(other, "low");
    expect(await tracker.requests()).toEqual([id, others[0]]);
    people.remove(id);
    people.open({ isRequest: false });
    expect(await tracker.requests()).toEqual([others[0]]);
  });

  test("three processes that share a key are never refused", async () => {
    const { connect, calls, id } = await started({ limit: 60, windowSeconds: 1 });
    await Promise.all(
      [connect(), connect(), connect()].map(async (tracker) => {
        for (let count = 0; count < 20; count += 1) await tracker.read(id);
      }),
    );
    expect(calls.length).toBeGreaterThan(120);
    expect(calls.filter(({ status }) => status !== 200)).toEqual([]);
  });

  test("a key that others have used up is waited for", async () => {
    const { tracker, callAs, calls, id } = await started({ limit: 20, windowSeconds: 2 });
    await Promise.all(Array.from({ length: 20 }, () => callAs("bot", "GET", id, "")));
    expect(await tracker.requests()).toEqual([id]);
    expect(calls.map(({ status }) => status)).toContain(429);
  });
});

describe("examine", () => {
  test("passes a sound set-up, and says that it cannot see webhooks", async () => {
    const findings = await (await started()).tracker.examine();
    expect(findings.map(({ status }) => status)).toEqual(["pass", "pass", "pass", "pass", "pass", "skip"]);
    expect(findings.at(-1).says).toContain("WEBHOOK_ALLOWED_HOSTS");
  });

  test.each([
    [{ workspace: "other" }, "block", "pipeline.tracker.workspace"],
    [{ project: "WEB" }, "block", "in no project WEB"],
    [{ type: "Feature" }, "block", "no work item type"],
    [{ label: "agents" }, "skip", "no label"],
  ])("names what is wrong with %o", async (settings, status, words) => {
    const finding = (await (await started()).connect(undefined, settings).examine()).at(-2);
    expect([finding.status, `${finding.says} ${finding.fix}`]).toEqual([
      status,
      expect.stringContaining(words),
    ]);
  });

  test("names the version that an older Plane lacks", async () => {
    const { tracker } = await started({ hasWorkItems: false });
    expect((await tracker.examine()).at(-2)).toMatchObject({
      status: "block",
      fix: "Upgrade Plane to 1.1.0 or later.",
    });
  });

  test("finds the label once it is prepared, which is not made where a type starts work", async () => {
    const { connect, world } = await started();
    for (const more of [{ label: "agents" }, { label: "Agents" }, { label: "unused", type: "Feature" }])
      await connect(undefined, more).prepare();
    expect(world.labels.map(({ name }) => name).filter((name) => /agents|unused/i.test(name))).toEqual([
      "agents",
    ]);
    expect((await connect(undefined, { label: "agents" }).examine()).at(-2).status).toBe("pass");
  });

  test("names a guest's key, a wrong address and a missing state", async () => {
    const { tracker, connect, settings, world } = await started();
    const fault = async (each) => (await each.examine()).at(-2);
    expect((await fault(connect(tokenOf("guest")))).fix).toContain("a Member");
    expect((await fault(connect(undefined, { url: `${settings.url}/acme` }))).fix).toContain(
      "pipeline.tracker.url",
    );
    world.states.pop();
    expect((await fault(tracker)).says).toBe('APP has no state in the group "cancelled".');
  });
});
