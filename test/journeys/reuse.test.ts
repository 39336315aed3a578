// What is done once and used again, and what must not be.
import { cpSync, mkdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { drive } from "../../src/app/pipeline/drive.ts";
import { openItem } from "../../src/app/pipeline/open-item.ts";
import { findProject } from "../../src/app/project.ts";
import { installerInputs } from "../../src/app/runner/installers.ts";
import { claimState } from "../../src/app/state-folder.ts";
import { listEntries } from "../../src/system/clone/read.ts";
import { commit, git, read, repository, write } from "../support/repository.ts";
import { scenario } from "../support/scenario.ts";

const counted = (name) => `echo >> "$CONTROL/${name}"`;

describe.concurrent("an item", () => {
  test("runs setup once for each tree, gets all that it made and nothing that an agent did, and warms the next", {
    tags: ["atime"],
  }, () => {
    const pipeline = {
      route: "quick",
      setup: `${counted("setups")}; mkdir -p node_modules/empty; pwd > node_modules/path; echo ok > ~/tool; echo new > renewed`,
      checks: [
        `${counted("checks")}; test -d node_modules/empty && grep -x "$PWD" node_modules/path ~/tool && grep new renewed`,
      ],
    };
    const developer = [
      {
        shell: 'grep -x "$PWD" node_modules/path && grep ok ~/tool && grep new renewed && rm -r node_modules',
      },
    ];
    return scenario({ files: { renewed: "old" }, pipeline, script: { developer } }, async (play) => {
      const counts = () => ["setups", "checks"].map((name) => read(play.control, name).length);
      await play.go();
      expect((await play.approve()).status).toBe("delivered");
      expect(counts()).toEqual([2, 2]);

      const { route } = await play.item();
      const { id } = await openItem(play.pipeline, {
        text: "More",
        priority: "low",
        route,
        allowRedBase: false,
      });
      const next = await drive(play.pipeline, id, { signal: new AbortController().signal, onProgress() {} });
      expect([next.state.stage, counts()]).toEqual(["delivery", [3, 3]]);
    });
  });

  test.for([
    ["a check that starts git", { checks: ['git rev-parse HEAD >> "$CONTROL/seen"'] }],
    [
      "a check that reads .git",
      { checks: ['read -r _ ref < .git/HEAD; cat ".git/$ref" >> "$CONTROL/seen"'] },
    ],
    [
      "a setup that stamps the deploy",
      { setup: "git rev-parse HEAD > stamp", deploy: 'cp stamp "$CONTROL/seen"' },
    ],
  ])("runs %s on the very commit that lands", ([, settings]) => {
    const pipeline = { route: "quick", ...settings };
    return scenario({ pipeline }, async ({ root, control, go, approve }) => {
      await go();
      expect((await approve()).status).toBe("delivered");
      expect(read(control, "seen")).toContain(git(root, "rev-parse", "main"));
    });
  });

  test("obeys a check that was added since it began, and does not go on under a broken config", () =>
    scenario({ pipeline: { route: "staged", maxAttempts: 1 } }, async ({ root, go, approve, roles }) => {
      await go();
      const config = JSON.parse(read(root, "routelock.json"));
      const setChecks = (checks) =>
        write(root, { "routelock.json": JSON.stringify({ pipeline: { ...config.pipeline, checks } }) });
      setChecks([]);
      await expect(approve()).rejects.toThrow(/checks .* is empty/);
      expect(roles()).toEqual(["analyst"]);
      setChecks(["test ! -e src"]);
      expect((await go()).told).toContain("QG-4 is still closed");
    }));

  test("notices a renamed base before the next agent", () =>
    scenario({}, async ({ root, go, approve, roles }) => {
      await go();
      git(root, "branch", "--move", "main", "trunk");
      expect([(await approve()).told, roles()]).toEqual([
        expect.stringContaining("main no longer exists"),
        ["analyst"],
      ]);
    }));
});

test.for([
  ["npm ci", {}, { "src/a.js": "2" }, "kept"],
  ["npm ci", {}, { "package-lock.json": "2" }, "renewed"],
  ["pnpm install --frozen-lockfile && cargo fetch", {}, { "packages/a/package.json": "{}" }, "renewed"],
  ["npm ci", { "package.json": '{ "scripts": { "prepare": "husky" } }' }, { "src/a.js": "2" }, "kept"],
  ["npm ci", { "package.json": '{ "scripts": { "prepare": "tsc" } }' }, {}, "no installer"],
  [".venv/bin/pip install -r requirements.txt", { "requirements.txt": "-r base.txt" }, {}, "no installer"],
  ["npm ci && npm run build", {}, {}, "no installer"],
  [
    "python3 -m venv .venv && .venv/bin/pip install pytest -r dev.txt",
    { "dev.txt": "a" },
    { "dev.txt": "b" },
    "renewed",
  ],
  [".venv/bin/pip install -r requirements.txt", { "requirements.txt": "a\n.\n" }, {}, "no installer"],
])("what %j made on %j is, after %j, %s", async ([line, files, patch, expected]) => {
  const root = repository({ "package.json": "{}", ...files });
  const clone = { path: join(root, ".git") };
  const inputs = async () => installerInputs(clone, "HEAD", line, await listEntries(clone, "HEAD", "."));
  const before = await inputs();
  commit(root, { other: "", ...patch });
  const isSame = String(before) === String(await inputs());
  expect(before ? (isSame ? "kept" : "renewed") : "no installer").toBe(expected);
});

test("a repository's folder follows it when it moves, and is not that of a copy or of another in its place", async () => {
  async function stateOf(root) {
    const project = await findProject(root);
    await claimState(project);
    return project.state;
  }
  const root = repository();
  const own = await stateOf(root);
  cpSync(root, `${root}-copy`, { recursive: true });
  const copy = await stateOf(`${root}-copy`);
  renameSync(root, `${root}-moved`);
  mkdirSync(root);
  git(root, "init");
  const other = await stateOf(root);
  expect([await stateOf(`${root}-moved`), await stateOf(`${root}-copy`), await stateOf(root)]).toEqual([
    own,
    copy,
    other,
  ]);
  expect(new Set([own, copy, other]).size).toBe(3);
});
