import { cpSync, readdirSync, readFileSync, rmSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { expect, test } from "vitest";
import { newItem } from "../../src/pipeline/item.ts";
import { reachHolder, takeLock } from "../../src/store/embedded/lock.ts";
import { openEmbeddedStore, restoreEmbeddedStore } from "../../src/store/embedded/open.ts";
import { snapshotsOf } from "../../src/store/embedded/snapshots.ts";
import { STORE_VERSION } from "../../src/store/migrations.ts";
import { newFolder, write } from "../support/repository.ts";
import { admitted, hasValidSignature, line, request, worker } from "./behaviour.ts";

async function using(folder, use) {
  const store = openEmbeddedStore(folder, hasValidSignature);
  try {
    return await use(store);
  } finally {
    await store.close();
  }
}

test("of many that race for the lock, one gets it, however long the path", async () => {
  const folder = join(newFolder(), "long ".repeat(30));
  for (let round = 0; round < 3; round += 1) {
    const locks = await Promise.all(
      Array.from({ length: 12 }, () => takeLock(folder, (socket) => socket.destroy())),
    );
    expect(locks.filter(Boolean)).toHaveLength(1);
    locks.find(Boolean).release();
  }
  expect(readdirSync(folder)).toHaveLength(1);
});

test("a guest works through the holder, is refused an unsigned approval, and takes over", async () => {
  const folder = newFolder();
  write(folder, { "database.draft/PG_VERSION": "left by a kill" });
  await using(folder, async (guest) => {
    const claim = await using(folder, async (holder) => {
      await holder.create(request("RL-1"));
      expect(await guest.create(request("RL-1"))).toMatchObject(request("RL-1"));
      const forged = { type: "owner.approved", stage: "analysis", approval: { signature: "bad" } };
      await expect(guest.tell("RL-1", "key", forged)).rejects.toThrow(/no valid signature/);
      await expect(restoreEmbeddedStore(folder, hasValidSignature)).rejects.toThrow(
        /Another routelock process/,
      );

      const { claim } = await guest.claim(worker(), "RL-1", 1);
      expect((await holder.claim(worker(), "RL-1", 1)).claim).toBeUndefined();
      return claim;
    });
    await guest.finish(claim, admitted);
    expect((await guest.finish(claim, admitted)).item.serial).toBe(1);
    expect(await guest.history("RL-1")).toHaveLength(1);
  });
});

test("a guest that waits for work does not hold up a holder that closes", async () => {
  const folder = newFolder();
  await using(folder, async (guest) => {
    const { seen, waiting } = await using(folder, async (holder) => {
      const seen = await holder.nextChange(-1, 0);
      const waiting = guest.nextChange(seen, 30);
      await guest.list();
      return { seen, waiting };
    });
    // A wait that had run its course would answer with the same count.
    expect(await waiting).not.toBe(seen);
  });
});

test("what the database lacks, or loses to damage, comes back from the snapshots, queue included", async () => {
  const [folder, older] = [newFolder(), newFolder()];
  const database = join(folder, "database");
  await using(folder, (store) => store.create(request("RL-1")));
  cpSync(database, older, { recursive: true });
  const item = await using(folder, async (store) => {
    await store.finish((await store.claim(worker(), "RL-1", 1)).claim, admitted);
    await store.prioritise("RL-1", "urgent");
    await store.mark("RL-1", "asked", "7");
    return store.get("RL-1");
  });
  const expectWhole = () =>
    using(folder, async (store) => {
      expect(await store.claim(worker(), "RL-1", 1)).toMatchObject({
        item,
        claim: { task: { kind: "agent" } },
      });
      expect(await store.history("RL-1")).toHaveLength(1);
      expect(await store.marks("RL-1")).toEqual({ asked: "7" });
    });

  rmSync(database, { recursive: true });
  cpSync(older, database, { recursive: true });
  await expectWhole();

  write(database, { "global/pg_control": "torn" });
  await expect(expectWhole()).rejects.toMatchObject({
    findings: [{ fix: expect.stringContaining("routelock store restore") }],
  });
  expect(await restoreEmbeddedStore(folder, hasValidSignature)).toBe(1);
  await expectWhole();
});

test("a store at rest is read without its database, and never once that has been started again", async () => {
  const [folder, cut] = [newFolder(), newFolder()];
  const contents = (store) => Promise.all([store.list(), store.get("RL-1"), store.history("RL-1")]);
  const control = () => readFileSync(join(folder, "database/global/pg_control"), "hex");
  const stored = await using(folder, async (store) => {
    for (const id of ["RL-2", "RL-1"]) await store.create(request(id));
    await store.finish((await store.claim(worker(), "RL-1", 1)).claim, admitted);
    return contents(store);
  });
  const closed = control();
  expect([await using(folder, contents), control()]).toEqual([stored, closed]);

  const priority = async (store) => (await store.get("RL-1")).priority;
  await using(folder, async (holder) => {
    await holder.prioritise("RL-1", "urgent");
    expect(await using(folder, priority)).toBe("urgent");
    cpSync(folder, cut, { recursive: true, filter: (path) => path !== join(folder, "lock") });
  });
  expect(await using(cut, priority)).toBe("urgent");

  for (const name of readdirSync(join(folder, "snapshots"))) truncateSync(join(folder, "snapshots", name));
  expect(await using(folder, priority)).toBe("urgent");
});

test("what is stored while the store closes is not missing from it at rest", async () => {
  const folder = newFolder();
  await using(folder, (store) => store.create(request("RL-1")));
  const store = openEmbeddedStore(folder, hasValidSignature);
  const read = () => store.find("RL-1");
  await read();

  // Two reads put the write behind the last query of the closing.
  const late = read()
    .then(read)
    .then(() => store.create(request("RL-2")));
  await Promise.all([expect(late).rejects.toThrow(/The store is closed/), store.close()]);
  await using(folder, async (later) => {
    const atRest = (await later.list()).map(({ id }) => id);
    expect(atRest).toEqual(await later.unfinished());
  });
});

test("restoring a sound database loses nothing, and a restore that fails moves nothing", async () => {
  const folder = newFolder();
  const contents = (store) =>
    Promise.all([
      store.list(),
      store.history("RL-1"),
      store.logs("RL-1"),
      store.bundle("RL-1"),
      store.picture("RL-1", "digest"),
    ]);
  const before = await using(folder, async (store) => {
    await store.create(request("RL-1"));
    const { claim } = await store.claim(worker(), "RL-1", 1);
    await store.heartbeat(claim, [line("kept")]);
    await store.finish(claim, admitted, "b25l");
    await store.keepPicture("RL-1", "digest", "cG5n");
    return contents(store);
  });
  const databases = () => readdirSync(folder).filter((name) => name.startsWith("database"));

  write(folder, { "snapshots/RL-2.0.json": "torn" });
  await expect(restoreEmbeddedStore(folder, hasValidSignature)).rejects.toThrow(/RL-2.0.json/);
  expect(databases()).toEqual(["database"]);

  rmSync(join(folder, "snapshots"), { recursive: true });
  expect(await restoreEmbeddedStore(folder, hasValidSignature)).toBe(1);
  expect([await using(folder, contents), databases().length]).toEqual([before, 2]);
});

test("a holder tells a guest of another release to stop it, and does nothing for it", async () => {
  const folder = newFolder();
  await using(folder, async (holder) => {
    await holder.list();
    for (const call of [
      { version: STORE_VERSION + 1, method: "create", args: [request("RL-1")] },
      { version: STORE_VERSION, method: "close", args: [] },
    ]) {
      const socket = await reachHolder(join(folder, "lock"));
      expect(await json(socket.end(JSON.stringify(call)))).toMatchObject({
        problem: [{ says: `Process ${process.pid}, of another release of Routelock, is using the store.` }],
      });
    }
    expect(await holder.list()).toEqual([]);
  });
});

test("a snapshot counts however an editor saved it, and one that cannot be read is named", async () => {
  const folder = newFolder();
  async function broughtBack() {
    const restored = [];
    await snapshotsOf(folder).bringBack({
      revisions: () => new Map(),
      restore: (each) => restored.push(each),
    });
    return restored;
  }
  const readAs = (content) => {
    write(folder, { "snapshots/RL-1.0.json": content });
    return broughtBack();
  };
  const saved = {
    version: STORE_VERSION,
    revision: 0,
    item: newItem(request("RL-1")),
    history: [],
    marks: {},
  };

  expect(await readAs(`\uFEFF${JSON.stringify(saved, null, 2).replaceAll("\n", " \r\n")}`)).toEqual([saved]);
  await expect(readAs('{"version":')).rejects.toThrow(/RL-1.0.json: it is not JSON/);
  await expect(readAs("[]")).rejects.toThrow(/does not hold a work item/);
  await expect(readAs(Buffer.from("\uFEFF{}", "utf16le"))).rejects.toThrow(/UTF-/);
  await expect(readAs('{"version":999}')).rejects.toThrow(/newer Routelock/);
  truncateSync(join(folder, "snapshots/RL-1.0.json"), 257 * 2 ** 20);
  await expect(broughtBack()).rejects.toThrow(/larger than the limit/);
});

test("a version that is no number is not taken for an old one", () => {
  const folder = newFolder();
  write(folder, { version: "2.0-beta\n" });
  expect(() => openEmbeddedStore(folder, hasValidSignature)).toThrow(
    /version: it does not hold a whole number/,
  );
});
