import { rmSync } from "node:fs";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { storeFolder } from "../../src/app/pipeline/store.ts";
import { clonePath } from "../../src/app/state-folder.ts";
import { openEmbeddedStore } from "../../src/store/embedded/open.ts";
import { openPostgresStore } from "../../src/store/postgres/open.ts";
import { bring, close, hasValidSignature, line, request, worker } from "../store/behaviour.ts";
import { approve, json } from "../support/cli.ts";
import { startPostgres } from "../support/postgres.mjs";
import { scriptedProject } from "../support/project.ts";

const postgres = await startPostgres();
afterAll(() => postgres.stop());

async function setUp() {
  const { root, project } = await scriptedProject();
  const env = { ROUTELOCK_DATABASE_URL: await postgres.newDatabase() };
  const shared = openPostgresStore(env.ROUTELOCK_DATABASE_URL, hasValidSignature);
  onTestFinished(shared.close);
  async function embedded(use) {
    const store = openEmbeddedStore(storeFolder(project), hasValidSignature);
    return use(store).finally(store.close);
  }
  return { root, project, env, shared, embedded, move: () => json(root, ["store", "move"], env) };
}

async function contents(store) {
  const whole = (item) =>
    Promise.all([
      item,
      store.history(item.id),
      store.logs(item.id),
      store.marks(item.id),
      store.picture(item.id, "digest"),
    ]);
  return Promise.all((await store.list()).map(whole));
}

const refusal = (says) => ({ exit: 2, findings: [{ says: expect.stringMatching(says) }] });

test("an item that is moved while it waits is finished from the database alone", async () => {
  const { root, project, env, shared, embedded, move } = await setUp();
  const { id } = (await json(root, ["run", "Add a file"])).data.item;
  const before = await embedded(async (store) => {
    await store.create(request("RL-2"));
    await store.heartbeat((await store.claim(worker(), "RL-2", 1)).claim, [line("\0"), line("\0")]);
    await store.mark("RL-2", "asked", "7");
    await store.keepPicture("RL-2", "digest", "cG5n");
    await close(store, "RL-2");
    return contents(store);
  });

  expect(await move()).toMatchObject({ exit: 0, data: { copied: 2, present: 0 } });
  expect(await contents(shared)).toEqual(before);

  rmSync(clonePath(project), { recursive: true });
  await approve(root, id, "analysis", env);
  expect((await json(root, ["run", "--item", id], env)).data.item.stage).toBe("release");

  const further = await contents(shared);
  expect(await move()).toMatchObject({ exit: 0, data: { copied: 0, present: 2 } });
  expect([await contents(shared), await embedded(contents)]).toEqual([further, before]);
});

test("a second move brings what was done since, and refuses work that differs", async () => {
  const { root, shared, embedded, move } = await setUp();
  expect(await json(root, ["store", "move"])).toMatchObject(refusal(/ROUTELOCK_DATABASE_URL is not set/));
  expect(await move()).toMatchObject(refusal(/no embedded store/));
  await embedded(async (store) => {
    for (const id of ["RL-1", "RL-2"]) await bring(store, id, "intake");
    expect(await move()).toMatchObject(refusal(/Another routelock process/));
  });
  await move();

  await embedded((store) => close(store, "RL-1"));
  await move();
  expect(await contents(shared)).toEqual(await embedded(contents));
  expect([(await shared.claimNext(worker(), 1)).item.id, await shared.claimNext(worker(), 1)]).toEqual([
    "RL-2",
    undefined,
  ]);

  await shared.tell("RL-2", "other", { type: "owner.cancelled" });
  await shared.create({ ...request("rl-4"), text: "Something else" });
  await embedded(async (store) => {
    await close(store, "RL-2");
    for (const id of ["RL-3", "RL-4"]) await store.create(request(id));
  });
  expect(await move()).toMatchObject(refusal(/different work under RL-2, RL-4\. Nothing was moved/));
  expect(await shared.find("RL-3")).toBeUndefined();
});
