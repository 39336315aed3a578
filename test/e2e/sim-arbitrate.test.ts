import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { newBatch, readRecords } from "../../src/app/sim/batches.ts";
import { writeReports } from "../../src/app/sim/reports.ts";
import { openSimWorkspace } from "../../src/app/sim/workspace.ts";
import { cardAt, failed, passed, repeats, savedIn, violated } from "../sim/runs.ts";
import { CLI, json, routelock } from "../support/cli.ts";
import { newFolder, read } from "../support/repository.ts";
import { terminal } from "../support/terminal.ts";

/** Checkpoint 2 of a.md is violated in two repeats of three, and both checkpoints of b.md in its one run. */
function project() {
  const root = newFolder();
  const batch = newBatch(openSimWorkspace(root));
  const [a, b] = ["a.md", "b.md"].map((name) => cardAt(join(root, "scenarios", name)));
  const records = savedIn(
    batch,
    ...repeats(failed(a), passed(a), failed(a)),
    failed({ ...b, checkpoints: [violated("1"), violated("2")] }),
  );
  writeReports(batch, records);
  const rulings = () =>
    readRecords(batch).map((record) =>
      record.rulings.map(({ checkpoint, cause, note }) => `${checkpoint} ${cause}: ${note}`),
    );
  return { root, batch, records, rulings };
}

const arbitrate = (cwd, ...args) => json(cwd, ["sim", "arbitrate", ...args]);

test("without a terminal it shows the evidence and the command that records a ruling", async () => {
  const { root, batch } = project();

  const { exit, out } = await routelock(root, ["sim", "arbitrate"]);

  expect(exit).toBe(3);
  expect(out).toMatch(/scenarios\/a.md › checkpoint 2.*runs 1, 3.*TRACE.md:3.*flow\/release.md:9/s);
  expect(out).toContain(`routelock sim arbitrate ${batch} --card scenarios/b.md --checkpoint 1 --cause`);
});

test("a ruling covers the repeats, states the remedy, shows on the page and changes no verdict", async () => {
  const { root, batch, records, rulings } = project();
  await arbitrate(root, "--card", "a", "--cause", "weakness", "--note", "A first guess");

  const ruled = await arbitrate(
    root,
    "--card",
    "scenarios/a.md",
    "--cause",
    "defect",
    "--note",
    "<Two> ways",
  );

  expect(ruled).toMatchObject({ exit: 0, findings: [{ fix: expect.stringMatching(/^Mend the directive/) }] });
  expect(rulings()).toEqual([["2 directive defect: <Two> ways"], [], ["2 directive defect: <Two> ways"], []]);
  expect(readRecords(batch).map((record) => ({ ...record, rulings: [] }))).toEqual(records);
  expect(read(batch, "report.html")).toMatch(/<title>FAIL.*Ruled directive defect.*&lt;Two&gt; ways/s);
  expect((await arbitrate(root)).findings.map(({ check }) => check)).toEqual([
    "ruling",
    "waiting",
    "waiting",
  ]);
});

test("ruling in one run's folder renders its batch's page, or its own once it is copied out", async () => {
  const { root, batch, records } = project();
  const copy = join(newFolder(), "run");
  cpSync(records[0].folder, copy, { recursive: true });

  await arbitrate(root, records[0].folder, "--cause", "weakness", "--note", "In place");
  await arbitrate(root, copy, "--cause", "weakness", "--note", "In the copy");

  expect(read(batch, "report.html")).toMatch(/In place.*Simplify the directive.*scenarios\/b.md/s);
  expect(read(copy, "report.html")).toContain("In the copy");
  expect(read(records[0].folder, "result.json")).not.toContain("In the copy");
});

test.each([
  [["--card", "b", "--cause", "defect", "--note", "x"], /any of 2 violations/],
  [["--card", "a", "--checkpoint", "1", "--cause", "defect", "--note", "x"], /No violation .* matches/],
  [["--card", "a", "--cause", "defect", "--note", " "], /needs a cause and a note/],
  [["--card", "a", "--note", "x"], /needs a cause and a note/],
  [["--card", "a", "--cause", "luck", "--note", "x"], /defect, weakness/],
])("%j records nothing", async (args, says) => {
  const { root, rulings } = project();

  expect(await arbitrate(root, ...args)).toMatchObject({
    exit: 2,
    findings: [{ says: expect.stringMatching(says) }],
  });
  expect(rulings().flat()).toEqual([]);
});

test("with no run it says so, and with no violation it has nothing to do", async () => {
  const root = newFolder();
  expect(await arbitrate(root)).toMatchObject({ exit: 2, findings: [{ fix: "routelock sim run" }] });

  savedIn(newBatch(openSimWorkspace(root)), passed());
  expect(await arbitrate(root)).toMatchObject({ exit: 0, data: { violations: [] } });
});

test("on a terminal Enter alone decides nothing, and Ctrl-C keeps the rulings given", {
  tags: ["tmux"],
}, async () => {
  const { root, batch, rulings } = project();
  const { shows, press } = terminal(root, [process.execPath, CLI, "sim", "arbitrate"]);

  await shows(/branch: WHEN tests pass.*WHEN tests fail -> stop.*\(1 of 3\)/s);
  press("Enter");
  await shows(/\(2 of 3\)/);
  press("Down", "Down", "Enter");
  await shows(/Why\?/);
  press("Enter");
  await shows(/Give a note/);
  press("It skimmed", "Enter");
  await shows(/\(3 of 3\)/);
  press("C-c");

  await shows(/Ruled executor weakness: It skimmed.*Simplify the directive.*\[exit 3\]/s);
  expect(rulings()).toEqual([[], [], [], ["1 executor weakness: It skimmed"]]);
  expect(read(batch, "report.html")).toContain("It skimmed");
});
