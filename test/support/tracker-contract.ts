import { describe, expect, test } from "vitest";
import { Outage, Problem } from "../../src/core/problem.ts";
import { blocks } from "../../src/core/verdict.ts";

/**
 * What every Tracker must do. `start()` is called for each test, and may share one project between them. It gives:
 *
 * - `connect(token?)`: a new Tracker, as another process would make it; by default with the service account's token.
 * - `people`, who use the service itself. `who` is "owner" or "colleague", and texts are plain words.
 *   - `nameOf(who)`: one of the names in that person's `Comment.actor`.
 *   - `open({ title, text, isRequest })`: the new ticket's id.
 *   - `label(id, name)`: adds a label, made if it is missing.
 *   - `comment(id, who, text)`: the comment's id.
 *   - `copy(id, commentId, who)`: posts that comment again as this person, with all that is hidden in it.
 *   - `edit(id, commentId, text)`: waits first, if the service's clock needs that.
 *   - `prioritise(id, priority)`, `tick(id, stageName)`, `close(id)`, `remove(id)`.
 *   - `look(id)`: `{ labels, stages, comments, isAbout(otherId) }`, with the labels' names, the stages as
 *     `{ name, isDone }` in order, and the comments as they are stored.
 *   - `titles()`: of all tickets.
 * - `writes()`: how many requests other than GET the trackers have made so far.
 */
export function trackerContract(name, start) {
  const behaves = (title, check) =>
    test(title, async () => {
      const service = await start();
      const id = await service.people.open({
        title: "Add double(n)",
        text: "Callers need it.",
        isRequest: true,
      });
      await check({ ...service, tracker: service.connect(), id });
    });
  describe(`${name} as a tracker`, () => {
    for (const part of [reading, showing, saying, filing, failing]) part(behaves);
  });
}

const isOurs = (label) => /^(stage|awaiting):/.test(label);

export function displayAt(active, more = {}) {
  const names = ["Analysis", "Development", "Review"];
  const stateOf = (index) => (index < active ? "done" : index === active ? "active" : "waiting");
  return {
    status: `**Routelock:** at work on step ${active}.`,
    stages: names.map((name, index) => ({ name, state: stateOf(index) })),
    labels: [`stage:${names[active].toLowerCase()}`],
    isOurs,
    ...more,
  };
}

const ticks = ({ stages }) => stages.map(({ name, state }) => ({ name, isDone: state === "done" }));
const holding = (comments, words) => comments.filter((text) => text.includes(words));

function reading(behaves) {
  behaves("reads a request", async ({ tracker, id }) => {
    expect(await tracker.read(id)).toEqual({
      id,
      title: "Add double(n)",
      text: "Callers need it.",
      priority: "medium",
      labels: ["routelock"],
      isOpen: true,
      isRequest: true,
      comments: [],
    });
    expect(id).toMatch(/^[A-Za-z][\w-]*$/);
    expect(URL.canParse(tracker.link(id))).toBe(true);
  });

  behaves("owns its own ids only", async ({ tracker, id }) => {
    const ids = [id, "RL-1", "", `${id}/..`, `../${id}`, `${id}\n`];
    expect(ids.filter((each) => tracker.owns(each))).toEqual([id]);
  });

  behaves("lists the open requests and nothing else", async ({ tracker, people, id }) => {
    const plain = await people.open({ title: "A question", text: "", isRequest: false });
    const closed = await people.open({ title: "Never mind", text: "", isRequest: true });
    await people.close(closed);

    expect((await tracker.requests()).filter((each) => [id, plain, closed].includes(each))).toEqual([id]);
    expect(await tracker.read(plain)).toMatchObject({ text: "", isOpen: true, isRequest: false });
    expect(await tracker.read(closed)).toMatchObject({ isOpen: false });
  });

  behaves("takes the priority from the tracker", async ({ tracker, people, id }) => {
    await tracker.read(id);
    await people.prioritise(id, "urgent");
    expect(await tracker.read(id)).toMatchObject({ priority: "urgent" });
  });

  behaves(
    "gives comments in order, with their real authors and their edits",
    async ({ tracker, people, id }) => {
      const first = await people.comment(id, "owner", "Looks odd.");
      const second = await people.comment(id, "colleague", ":approved:");
      await tracker.read(id);
      await people.edit(id, first, ":approved:");

      const [link, by] = [
        expect.stringMatching(/^http/),
        (who) => expect.arrayContaining([people.nameOf(who)]),
      ];
      const { comments } = await tracker.read(id);
      expect(comments).toEqual([
        { id: first, actor: by("owner"), text: ":approved:", isEdited: true, link },
        { id: second, actor: by("colleague"), text: ":approved:", isEdited: false, link },
      ]);
      expect(comments[1].actor).not.toContain(people.nameOf("owner"));
    },
  );

  behaves("says that a deleted ticket is gone", async ({ tracker, people, id }) => {
    await tracker.read(id);
    await people.remove(id);
    expect(await tracker.read(id)).toBeUndefined();
  });
}

function showing(behaves) {
  behaves(
    "keeps one status comment, the stages and the labels true",
    async ({ tracker, connect, people, id }) => {
      await tracker.show(id, displayAt(0, { labels: ["stage:analysis", "awaiting:owner"] }));
      await connect().show(id, displayAt(1));

      const { labels, stages, comments } = await people.look(id);
      expect(labels.filter(isOurs)).toEqual(["stage:development"]);
      expect(stages).toEqual(ticks(displayAt(1)));
      expect(comments).toEqual([expect.stringContaining("at work on step 1.")]);
    },
  );

  behaves("writes nothing when nothing differs", async ({ tracker, connect, writes, id }) => {
    await tracker.show(id, displayAt(1));
    const before = writes();
    expect(before).toBeGreaterThan(0);
    for (const each of [tracker, connect()]) {
      await each.read(id);
      await each.show(id, displayAt(1));
    }
    expect(writes()).toBe(before);
  });

  behaves("keeps a person's labels, also one added since the last look", async ({ tracker, people, id }) => {
    await tracker.show(id, displayAt(0));
    await tracker.read(id);
    await people.label(id, "needs design");
    await tracker.show(id, displayAt(1));

    expect((await people.look(id)).labels).toEqual(
      expect.arrayContaining(["needs design", "stage:development"]),
    );
    expect(await tracker.read(id)).toMatchObject({ isRequest: true });
  });

  behaves("puts back a stage and a label that were changed by hand", async ({ tracker, people, id }) => {
    await tracker.show(id, displayAt(0));
    await people.tick(id, "Review");
    await people.label(id, "stage:review");
    expect((await people.look(id)).stages).toContainEqual({ name: "Review", isDone: true });

    await tracker.read(id);
    await tracker.show(id, displayAt(0));
    const { labels, stages } = await people.look(id);
    expect(labels.filter(isOurs)).toEqual(["stage:analysis"]);
    expect(stages).toEqual(ticks(displayAt(0)));
  });

  behaves("leaves a person's copy of the status comment alone", async ({ tracker, connect, people, id }) => {
    await tracker.show(id, displayAt(0));
    const [status] = (await tracker.read(id)).comments;
    await people.copy(id, status.id, "colleague");
    await connect().show(id, displayAt(1));

    expect((await people.look(id)).comments).toEqual([
      expect.stringContaining("step 1."),
      expect.stringContaining("step 0."),
    ]);
  });

  behaves("closes a ticket, as often as it is asked to", async ({ tracker, people, id }) => {
    const other = await people.open({ title: "Not needed", text: "", isRequest: true });
    for (const _ of [1, 2]) {
      await tracker.close(id, "done");
      await tracker.close(other, "cancelled");
    }
    expect([await tracker.read(id), await tracker.read(other)]).toMatchObject([
      { isOpen: false },
      { isOpen: false },
    ]);
  });
}

function saying(behaves) {
  behaves("says a thing once for each key", async ({ tracker, connect, people, id }) => {
    await tracker.read(id);
    const first = await connect().say(id, "asked-1", "Is this right?");
    expect(await tracker.say(id, "asked-1", "Is this right?")).toBe(first);
    const second = await tracker.say(id, "asked-10", "Is this right?");
    const answer = await people.comment(id, "owner", "Yes.");

    expect((await tracker.read(id)).comments.map((each) => each.id)).toEqual([first, second, answer]);
  });

  behaves(
    "asks again when its question was edited, whoever holds a copy",
    async ({ tracker, people, id }) => {
      const first = await tracker.say(id, "asked-1", "Is this right?");
      await people.copy(id, first, "colleague");
      await people.edit(id, first, "Do you like cake?");
      const second = await tracker.say(id, "asked-1", "Is this right?");

      const { comments } = await tracker.read(id);
      expect(comments.map((each) => each.id)).toEqual([first, expect.any(String), second]);
      expect(holding((await people.look(id)).comments, "Is this right?")).toHaveLength(2);
    },
  );

  behaves("does not take a comment that it quotes for its own", async ({ tracker, people, id }) => {
    const other = await people.open({ title: "Another", text: "", isRequest: true });
    await tracker.say(other, "asked-2", "Is this right?");
    await tracker.show(other, displayAt(0));
    const copies = (await people.look(other)).comments.map((text) => `\`\`\`\n${text}\n\`\`\``);

    const quoting = await tracker.say(id, "asked-1", `An agent wrote:\n\n${copies.join("\n\n")}`);
    expect(await tracker.say(id, "asked-2", "And this?")).not.toBe(quoting);
    await tracker.show(id, displayAt(1));
    const { comments } = await people.look(id);
    expect([comments.length, holding(comments, "An agent wrote").length]).toEqual([3, 1]);
  });
}

function filing(behaves) {
  behaves(
    "files one linked ticket for each key, which is no request",
    async ({ tracker, connect, people, id }) => {
      const title = `Tests fail in ${id}`;
      const draft = {
        key: `${id}-bug-1`,
        kind: "bug",
        title,
        text: "It broke.",
        priority: "high",
        about: id,
      };
      const bug = await tracker.file(draft);
      expect(await tracker.read(bug)).toMatchObject({
        title,
        text: expect.stringContaining("It broke."),
        priority: "high",
        isOpen: true,
        isRequest: false,
      });
      expect((await people.look(bug)).isAbout(id)).toBe(true);

      await people.close(bug);
      expect(await connect().file(draft)).toBe(bug);
      expect(await tracker.file({ ...draft, key: `${id}-bug-10`, kind: "task", about: undefined })).not.toBe(
        bug,
      );
      expect((await people.titles()).filter((each) => each === title)).toHaveLength(2);
    },
  );
}

function failing(behaves) {
  behaves(
    "takes a wrong token for a problem to mend, not for a ticket that is gone",
    async ({ connect, id }) => {
      const error = await connect("made-up-wrong-token")
        .read(id)
        .catch((thrown) => thrown);
      expect(error).toBeInstanceOf(Problem);
      expect(error).not.toBeInstanceOf(Outage);
      expect(JSON.stringify(error.findings)).toContain("ROUTELOCK_TRACKER_TOKEN");
      expect(JSON.stringify(error.findings)).not.toContain("made-up-wrong-token");
    },
  );

  behaves("examines its token without throwing", async ({ tracker, connect }) => {
    const findings = await tracker.examine();
    expect(findings.filter(blocks)).toEqual([]);
    expect(findings.map(({ status }) => status)).toContain("pass");
    expect((await connect("made-up-wrong-token").examine()).some(blocks)).toBe(true);
  });
}
