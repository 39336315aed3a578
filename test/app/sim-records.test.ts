import { existsSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { latestBatch, newBatch, readRecords } from "../../src/app/sim/batches.ts";
import { conditionsFinder } from "../../src/app/sim/conditions.ts";
import { lastPass, rememberOutcome } from "../../src/app/sim/last-pass.ts";
import { writeReports } from "../../src/app/sim/reports.ts";
import { openSimWorkspace } from "../../src/app/sim/workspace.ts";
import { cardAt, failed, faulty, improvised, passed, repeats, savedIn } from "../sim/runs.ts";
import { newFolder, read, write } from "../support/repository.ts";

const newWorkspace = () => openSimWorkspace(newFolder());

function batchesASecondApart(workspace, count) {
  onTestFinished(() => void vi.useRealTimers());
  return Array.from({ length: count }, () => {
    vi.setSystemTime(Date.now() + 1000);
    return newBatch(workspace);
  });
}

test("records come back whole from a private batch, from one run's folder, and after a move", () => {
  const batch = newBatch(newWorkspace());
  const records = savedIn(batch, ...repeats(failed(), improvised(), faulty({ model: undefined })));

  expect(statSync(batch).mode & 0o777).toBe(0o700);
  expect(JSON.parse(read(records[0].folder, "result.json")).schema).toBe(1);
  expect(readRecords(batch)).toStrictEqual(records);
  expect(readRecords(records[1].folder)).toEqual([records[1]]);

  const moved = join(newFolder(), "from CI");
  renameSync(batch, moved);
  expect(readRecords(moved)[0].folder).toBe(join(moved, "run-1"));
});

test.each([
  ['{"schema": 1, "resu', /Cannot read .*result.json: it is not JSON/],
  ['{"schema": 1, "result": "FINE"}', /Cannot read .*result.json: it is not the record of a run/],
  ['{"schema": 2}', /result.json was written by a newer Routelock/],
])("a record that holds %s is refused by name", (content, message) => {
  const folder = newFolder();
  write(folder, { "run/result.json": content });

  expect(() => readRecords(folder)).toThrow(message);
});

test("a folder without runs is refused", () => {
  expect(() => readRecords(newFolder())).toThrow(/is not a folder of runs/);
  expect(() => readRecords(join(newFolder(), "missing"))).toThrow(/is not a folder of runs/);
});

test("the latest batch is the newest in which a run finished", () => {
  const workspace = newWorkspace();
  expect(latestBatch(workspace)).toBeUndefined();

  const [first, second] = batchesASecondApart(workspace, 3);
  savedIn(second, passed());
  savedIn(first, passed());

  expect(latestBatch(workspace)).toBe(second);
});

test("the 50 newest batches stay, and older ones that hold a ruling or cannot be read", () => {
  const workspace = newWorkspace();
  const [ruled, newer, plain, empty] = batchesASecondApart(workspace, 4);
  savedIn(
    ruled,
    passed(),
    failed({ rulings: [{ checkpoint: "2", cause: "directive defect", note: "Vague", at: "" }] }),
  );
  write(newer, { "run/result.json": '{"schema": 2}' });
  savedIn(plain, failed());
  write(workspace.runs, { "0-mine/notes.txt": "" });

  const recent = batchesASecondApart(workspace, 50);

  expect([ruled, newer, plain, empty].filter(existsSync)).toEqual([ruled, newer]);
  expect([...recent, join(workspace.runs, "0-mine")].every(existsSync)).toBe(true);
});

test("reports go in the batch and wherever they were asked for, with cards named from the current folder", () => {
  const batch = newBatch(newWorkspace());
  const copy = join(newFolder(), "new/sim.xml");

  const files = writeReports(batch, [failed(cardAt(join(process.cwd(), "cards/red.md")))], { junit: copy });

  expect(files).toEqual({ html: join(batch, "report.html"), junit: join(batch, "junit.xml") });
  expect(read(copy)).toBe(read(files.junit));
  expect(read(copy)).toContain('<testsuite name="cards/red.md"');
  expect(read(files.html)).toContain("color-scheme");
});

test("a pass is remembered with every directive that its repeats used, until the card does not pass", () => {
  const workspace = newWorkspace();
  const other = cardAt("other/red.md");
  const remembered = { sha256: "card", directives: { "flow/release.md": "release" }, conditions: "same" };
  const conditions = new Map(["scenarios/red.md", "other/red.md"].map((path) => [path, "same"]));

  rememberOutcome(
    workspace,
    [...repeats(passed(), improvised({ directives: { "extra.md": "extra" } })), passed(other)],
    conditions,
  );
  expect(lastPass(workspace, "scenarios/red.md")).toEqual({
    ...remembered,
    directives: { "flow/release.md": "release", "extra.md": "extra" },
  });

  for (const spoiler of [
    failed(),
    faulty(),
    passed({ directives: { "flow/release.md": "edited meanwhile" } }),
  ]) {
    rememberOutcome(workspace, [passed()], conditions);
    expect(lastPass(workspace, "scenarios/red.md")).toEqual(remembered);
    rememberOutcome(workspace, repeats(passed(), spoiler), conditions);
    expect(lastPass(workspace, "scenarios/red.md")).toBeUndefined();
  }
  expect(lastPass(workspace, "other/red.md")).toEqual(remembered);
});

test("a card's conditions change with a mounted script, the Executor or a placeholder that it uses", () => {
  const root = newFolder();
  function conditions({ script = "one", model = "haiku", kind = "claude", ...placeholders } = {}) {
    write(root, { "check.sh": script });
    const workspace = { root, config: { placeholders: { USED: "a", OTHER: "a", ...placeholders } } };
    return conditionsFinder(workspace, { executor: { kind, model } })({
      loaded: { text: "Run <USED>.", card: { checkpoints: [] } },
      flow: { files: [{ path: "check.sh", source: join(root, "check.sh") }], directives: [] },
    });
  }
  const changes = [{ script: "two" }, { model: "opus" }, { kind: "codex" }, { USED: "b" }, { OTHER: "b" }];
  expect(changes.map((change) => conditions(change) !== conditions())).toEqual([
    true,
    true,
    true,
    true,
    false,
  ]);
});
