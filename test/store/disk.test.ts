// The embedded store against the kernel: what is synced, and what a full disk or a limit does to it.
import { spawn, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readdirSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { describe, expect, onTestFinished, test } from "vitest";
import { storeFolder } from "../../src/app/pipeline/store.ts";
import { openEmbeddedStore, restoreEmbeddedStore } from "../../src/store/embedded/open.ts";
import { approve, CLI, json, until } from "../support/cli.ts";
import { scriptedProject } from "../support/project.ts";
import { newFolder, read } from "../support/repository.ts";
import { hasValidSignature, request } from "./behaviour.ts";

const MB = 2 ** 20;

/** A folder as it is after bubblewrap has mounted something there, in a namespace that ends with the test. */
async function mounted(...mount) {
  const folder = newFolder();
  const child = spawn("bwrap", ["--dev-bind", "/", "/", ...mount, folder, "sh", "-c", "echo $$; exec cat"]);
  onTestFinished(() => child.stdin.end());
  const [pid] = await once(createInterface(child.stdout), "line");
  return `/proc/${pid}/root${folder}`;
}

const smallDisk = (megabytes) => mounted("--size", String(megabytes * MB), "--tmpfs");

/** Answers with the way to free the space again. */
function fill(disk, leaving = 0) {
  const { bavail, bsize } = statfsSync(disk);
  expect(bavail * bsize).toBeLessThan(200 * MB);
  writeFileSync(join(disk, "filler"), Buffer.alloc(bavail * bsize - leaving));
  return () => rmSync(join(disk, "filler"));
}

function using(folder, use) {
  const store = openEmbeddedStore(folder, hasValidSignature);
  return use(store).finally(store.close);
}

const ids = async (store) => (await store.list()).map(({ id }) => id);
const databasesIn = (folder) => readdirSync(folder).filter((name) => name.startsWith("database"));
const naming = (cause) => ({
  findings: [{ says: expect.stringContaining(cause), fix: expect.not.stringContaining("restore") }],
});

describe.runIf(process.platform === "linux")("on Linux", () => {
  test("a new store is synced before it is put in place, and so are the folders above it", {
    tags: ["strace"],
  }, async () => {
    const { root, project } = await scriptedProject();
    const [traces, store] = [newFolder(), storeFolder(project)];
    const strace = ["-f", "--seccomp-bpf", "-y", "-e", "trace=fsync,/^rename", "-o", join(traces, "calls")];
    expect(
      spawnSync("strace", [...strace, process.execPath, CLI, "item", "show", "RL-1"], { cwd: root }).status,
    ).toBe(2);

    const [before, after] = read(traces, "calls").split(/rename.*database\.draft", .*/);
    const synced = (calls) => [...calls.matchAll(/fsync\(\d+<(.*?)>/g)].map(([, path]) => path);
    const archive = readdirSync(dirname(CLI)).find((name) => name.startsWith("empty-store"));
    const unpacked = spawnSync("tar", ["-tf", join(dirname(CLI), archive)], { encoding: "utf8" })
      .stdout.trim()
      .split("\n");
    const wanted = unpacked.map((name) => join(store, "database.draft", name).replace(/\/$/, ""));
    expect(wanted.length).toBeGreaterThan(100);
    expect(synced(before)).toEqual(
      expect.arrayContaining([...wanted, project.state, dirname(project.state)]),
    );
    expect(synced(after)[0]).toBe(store);
  });

  test("an approval is synced before it is acknowledged, and outlives a holder that is killed", {
    tags: ["strace"],
  }, async () => {
    const { root } = await scriptedProject();
    const { id } = (await json(root, ["run", "Add a file"])).data.item;
    const traces = newFolder();
    const strace = [
      "-D",
      "-y",
      "-s",
      "100000",
      "-e",
      "trace=fsync,pwrite64,write,writev",
      "-o",
      join(traces, "calls"),
    ];
    const holder = spawn("strace", [...strace, process.execPath, CLI, "serve", "--port", "0"], {
      cwd: root,
      stdio: ["ignore", "pipe", "ignore"],
    });
    onTestFinished(() => holder.kill("SIGKILL"));
    await until(() => readdirSync(traces).length > 0 && read(traces, "calls").includes("/store/database/"));
    await approve(root, id, "analysis");
    holder.kill("SIGKILL");
    await until(() => read(traces, "calls").includes("killed by SIGKILL"));

    const calls = read(traces, "calls").split("\n");
    const answer = calls.findIndex(
      (call) => /^writev?\(\d+<(socket|UNIX)/.test(call) && call.includes('\\"applied\\":true'),
    );
    expect(answer).toBeGreaterThan(0);
    const onLog = calls.slice(0, answer).filter((call) => /^\w+\(\d+<[^>]*\/pg_wal\/\w+>/.test(call));
    expect(onLog.some((call) => call.startsWith("pwrite64") && call.includes("owner.approved"))).toBe(true);
    expect(onLog.at(-1)).toMatch(/^fsync.* = 0$/);
    const { timeline } = (await json(root, ["item", "show", id])).data;
    expect(timeline.map(({ type }) => type)).toContain("owner.approved");
  });

  test("a disk with no room for a new store is named, and nothing is left on it", {
    tags: ["bwrap"],
  }, async () => {
    const disk = await smallDisk(5);
    await expect(using(disk, ids)).rejects.toMatchObject(naming("disk is full"));
    expect(databasesIn(disk)).toEqual([]);
  });

  test("a full disk is named, and a restore moves nothing", { tags: ["bwrap"] }, async () => {
    const disk = await smallDisk(120);
    await using(disk, (store) => store.create(request("RL-1")));
    for (const leaving of [0, 10 * MB]) {
      const free = fill(disk, leaving);
      const creating = () => using(disk, (store) => store.create(request("RL-2")));
      if (leaving === 0) await expect(creating()).rejects.toMatchObject(naming("disk is full"));
      await expect(restoreEmbeddedStore(disk, hasValidSignature)).rejects.toMatchObject(
        naming("disk is full"),
      );
      expect(databasesIn(disk)).toEqual(["database"]);
      free();
    }
    expect(await using(disk, ids)).toEqual(["RL-1"]);
  });

  // The small ones outgrow a table's file. With the large ones it grows in turn with the write-ahead log, a megabyte
  // each, so in one of those two cases the log finds no room, which makes PostgreSQL panic.
  test.each([
    [0.01, 0],
    [2, 5],
    [2, 6],
  ])(
    "a holder whose disk fills with pictures of %d MB keeps what it acknowledged, and goes on",
    { tags: ["bwrap"] },
    async (size, left) => {
      const disk = await smallDisk(120);
      const picture = randomBytes(Math.round(size * MB)).toString("base64");
      await using(disk, async (store) => {
        await store.create(request("RL-1"));
        const free = fill(disk, left * MB);
        const kept = [];
        async function keepUntilFull() {
          for (;;) {
            await store.keepPicture("RL-1", String(kept.length), picture);
            kept.push(String(kept.length));
          }
        }
        await expect(keepUntilFull()).rejects.toMatchObject(naming("disk is full"));
        await expect(keepUntilFull()).rejects.toMatchObject(naming("disk is full"));
        free();
        await store.create(request("RL-2"));
        for (const digest of kept) expect((await store.picture("RL-1", digest)) === picture).toBe(true);
      });
      expect(await using(disk, ids)).toEqual(["RL-1", "RL-2"]);
    },
  );

  test("a read-only folder is named, be it the store or only its database", { tags: ["bwrap"] }, async () => {
    const { root, project } = await scriptedProject();
    const store = storeFolder(project);
    await using(store, (each) => each.create(request("RL-1")));
    for (const folder of [store, join(store, "database")]) {
      for (const args of [
        ["item", "show", "RL-1"],
        ["store", "restore"],
      ]) {
        const mount = ["--dev-bind", "/", "/", "--ro-bind", folder, folder];
        const { stdout, status } = spawnSync("bwrap", [...mount, process.execPath, CLI, ...args, "--json"], {
          cwd: root,
        });
        expect({ status, ...JSON.parse(stdout) }).toMatchObject({ status: 2, ...naming("read-only") });
      }
    }
    expect([databasesIn(store), await using(store, ids)]).toEqual([["database"], ["RL-1"]]);
  });

  test("too little memory is named, and a restore moves nothing", async () => {
    const { root, project } = await scriptedProject();
    const store = storeFolder(project);
    await using(store, (each) => each.create(request("RL-1")));
    for (const args of [
      ["item", "show", "RL-1"],
      ["store", "restore"],
    ]) {
      const limited = ["-c", 'ulimit -v 2000000; exec "$@"', "sh", process.execPath, CLI, ...args, "--json"];
      const { stdout, status } = spawnSync("sh", limited, { cwd: root });
      expect({ status, ...JSON.parse(stdout) }).toMatchObject({ status: 2, ...naming("too little memory") });
    }
    expect([databasesIn(store), await using(store, ids)]).toEqual([["database"], ["RL-1"]]);
  });
});
