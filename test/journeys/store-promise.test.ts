// The embedded stores of every release so far. test/services/store-promise.test.ts has those on PostgreSQL.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { withStore } from "../../src/app/pipeline/store.ts";
import { findProject } from "../../src/app/project.ts";
import {
  checkOut,
  expectItemsToGoOn,
  expectRefusalsAsNewer,
  expectWhole,
  frozenFolder,
  RELEASES,
  routesIn,
  shownIn,
} from "../promises/store/frozen.ts";
import { json } from "../support/cli.ts";
import { write } from "../support/repository.ts";

const sha256 = (content) => createHash("sha256").update(content).digest("hex");

function thaw(release) {
  const frozen = frozenFolder(release, "embedded");
  const root = checkOut(frozen);
  // Where a release looks for the store is part of the promise.
  const name = `app-${sha256(join(root, ".git")).slice(0, 12)}`;
  const state = join(process.env.HOME, ".local/state/routelock/projects", name);
  mkdirSync(state, { recursive: true });
  const input = brotliDecompressSync(readFileSync(join(frozen, "state.tar.br")));
  execFileSync("tar", ["--no-same-owner", "-xf", "-", "-C", state], { input });
  // A store that names its repository is also named there, which a git bundle does not keep.
  if (existsSync(join(state, "repository"))) write(root, { ".git/routelock-state": `${name}\n` });
  return { frozen, root, state };
}

describe.each(RELEASES)("the embedded store of %s", (release) => {
  test("opens whole, and its items go on", async () => {
    const { frozen, root } = thaw(release);
    await expectWhole(root, frozen);
    // Held from here, as by a server, so that not each of twenty commands starts the database.
    await withStore(await findProject(root), (store) =>
      store.unfinished().then(() => expectItemsToGoOn(root, frozen)),
    );
  });

  test("can be searched and filtered", async () => {
    const { frozen, root } = thaw(release);
    const filter = {
      search: "BREAK rl-3",
      status: "escalated",
      stage: "development",
      route: routesIn(frozen)[2],
      priority: "high",
    };
    const found = await withStore(await findProject(root), (store) => store.browse("open", 0, 9, filter));
    expect(found.rows.map(({ item }) => item.id)).toEqual(["RL-3"]);
  });

  test("is rebuilt from its snapshots alone, but for the logs", async () => {
    const { frozen, root, state } = thaw(release);
    rmSync(join(state, "store/database"), { recursive: true });
    const shown = shownIn(frozen);
    expect((await json(root, ["item", "list"])).data.items).toMatchObject(shown.map(({ item }) => item));
    expect((await json(root, ["item", "show", "RL-1"])).data).toMatchObject({ ...shown[0], logs: [] });
  });

  test.each(["global/pg_control", "PG_VERSION"])(
    "is restored when %s was torn before the upgrade",
    async (file) => {
      const { frozen, root, state } = thaw(release);
      write(state, { [`store/database/${file}`]: "" });
      expect(await json(root, ["item", "show", "RL-1"])).toMatchObject({
        exit: 2,
        findings: [{ fix: expect.stringContaining("routelock store restore") }],
      });
      expect(await json(root, ["store", "restore"])).toMatchObject({ exit: 0, data: { items: 6 } });
      expect((await json(root, ["item", "show", "RL-1"])).data).toMatchObject({
        ...shownIn(frozen)[0],
        logs: [],
      });
    },
  );
});

test("a store of 0.1.0, which a power cut could set back, catches up with its snapshots", async () => {
  const { root, state } = thaw("0.1.0");
  const folder = join(state, "store/snapshots");
  const name = readdirSync(folder).find((each) => each.startsWith("RL-4."));
  const snapshot = JSON.parse(readFileSync(join(folder, name), "utf8"));
  const ahead = {
    ...snapshot,
    revision: snapshot.revision + 1,
    item: { ...snapshot.item, priority: "urgent" },
  };
  write(folder, { [`RL-4.${ahead.revision}.json`]: JSON.stringify(ahead) });
  expect((await json(root, ["item", "show", "RL-4"])).data.item.priority).toBe("urgent");
});

test("a store from a newer release is refused by every command, and no byte of it changes", async () => {
  const { root, state } = thaw(RELEASES[0]);
  write(state, { "store/version": "999\n" });
  const contents = () =>
    readdirSync(state, { recursive: true }).map((name) => {
      const stats = lstatSync(join(state, name));
      return [name, stats.mtimeMs, stats.isFile() && sha256(readFileSync(join(state, name)))];
    });
  const before = contents();

  await expectRefusalsAsNewer(root, {}, [["store", "restore"]]);
  expect(contents()).toEqual(before);
});
