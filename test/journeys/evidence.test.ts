// What checks leave in their evidence folder, through the real proof and the real pipeline.
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { picturesOf } from "../../src/core/evidence.ts";
import { blocks } from "../../src/core/verdict.ts";
import { LEAVE, leaving, measures, png, project, result, sarif } from "../support/evidence.ts";
import { proveIn, provePatch, sample } from "../support/proof.ts";
import { commit, newFolder, repository, write } from "../support/repository.ts";
import { scenario } from "../support/scenario.ts";

const checks = [LEAVE];
const withSettings = (pipeline) => ({ ...project(), "routelock.json": JSON.stringify({ pipeline }) });
const prove = (left, base = project(), lines = checks) => provePatch(base, leaving(left), { checks: lines });
const heldIn = ({ findings }) => findings.filter(blocks);
const retakes = ({ steps }) => steps.filter((step) => step.includes("may waver")).length;
const ERROR = result("no-eval", "lib.js", 2);

describe.concurrent("in a proof", () => {
  test("the same pixels in other bytes, a hair of colour and a little growth pass, with no second take", async () => {
    const proof = await prove({
      "home.png": png({ dots: 50, shade: 254, colorType: 2 }),
      "size.bench.json": measures(109),
    });
    expect([proof.result, retakes(proof), proof.evidence.screenshots]).toEqual(["proved", 0, []]);
    expect(proof.told).toContain("1 screenshot looks as on the base");
  });

  test("one changed pixel, another size and a worse measure are for the owner, after more takes", async () => {
    const proof = await prove(
      {
        "home.png": png({ dots: 1 }),
        "a/b.png": png({ height: 31 }),
        "c.png": png(),
        "size.bench.json": measures(150),
      },
      project({ "a/b.png": png() }),
    );
    expect([proof.result, retakes(proof)]).toEqual(["undecided", 2]);
    expect(heldIn(proof)).toMatchObject([
      { subject: "a/b.png", detail: "It was 40 × 30 pixels, and is 40 × 31." },
      { subject: "home.png", detail: "Changed pixels: 1 of 1,200." },
      { says: expect.stringContaining('"bundle"'), detail: "100 kB → 150 kB (+50.0%)" },
    ]);
    const { after } = proof.evidence.screenshots.find(({ file }) => file === "home.png");
    expect(readFileSync(join(proof.pictures, `${after.sha256}.png`))).toEqual(png({ dots: 1 }));
  });

  test("the tolerances are the base's settings", async () => {
    const lenient = { tolerances: { pixels: 5, measurePercent: 60 } };
    const worse = leaving({ "home.png": png({ dots: 5 }), "size.bench.json": measures(150) });
    expect((await provePatch(withSettings(lenient), worse, { checks })).result).toBe("proved");
    const own = { ...worse, "routelock.json": JSON.stringify({ pipeline: lenient }) };
    expect((await provePatch(withSettings({}), own, { checks })).told).toMatch(/home\.png.*over 10% worse/s);
  });

  test.each([
    // The patch's run, the base's, and so on in turns.
    ["a slow first run", [200, 100, 101, 100], "proved"],
    ["a machine that has become slow", [200, 100, 200, 195, 200, 195], "proved"],
    ["one slow run of the base", [200, 100, 200, 190, 200, 100], "undecided"],
    ["two slow runs", [200, 100, 150, 100, 100, 100], "proved"],
    ["three", [200, 100, 150, 100, 170, 101], "undecided"],
  ])("a measure is taken again, on both sides: %s", async (_title, values, expected) => {
    const control = newFolder();
    write(control, { values: values.map((value) => `${measures(value)}\n`).join("") });
    const line = `head -1 ${control}/values > "$ROUTELOCK_EVIDENCE_DIR/t.bench.json" && sed -i 1d ${control}/values`;
    const base = withSettings({ sandbox: { write: [control] } });
    const proof = await provePatch(base, { ".other": "" }, { checks: [line] });
    expect([proof.result, readFileSync(join(control, "values"), "utf8")]).toEqual([expected, ""]);
  });

  test("what is gone or cannot be read is no pass, and its cause is named", async () => {
    const huge = png();
    huge.writeUInt32BE(2 ** 30, 16);
    const [root, outside] = [repository(project({ "old.png": "text" })), newFolder()];
    write(outside, { "clean.sarif": sarif([]) });
    write(
      root,
      leaving({
        "scan.sarif": null,
        "size.bench.json": measures(1, "other"),
        "old.png": png(),
        "empty.sarif": "",
        "cut.png": png().subarray(0, 60),
        "huge.png": huge,
        "short.png": Buffer.concat([png({ height: 31 }).subarray(0, 33), png().subarray(33)]),
        "long.bench.json": " ".repeat(600_000),
      }),
    );
    symlinkSync(join(outside, "clean.sarif"), join(root, ".left/link.sarif"));
    symlinkSync(outside, join(root, ".left/folder"));
    const proof = await proveIn(root, { checks });
    expect(proof.result).toBe("undecided");
    expect(Object.fromEntries(heldIn(proof).map(({ subject, says }) => [subject, says]))).toEqual({
      "scan.sarif": expect.stringContaining("no longer"),
      "size.bench.json": '"bundle" is no longer measured in kB.',
      "old.png": expect.stringContaining("The base's cannot be read: it is not a PNG"),
      "empty.sarif": expect.stringContaining("it is empty"),
      "cut.png": expect.stringContaining("cut short"),
      "huge.png": expect.stringContaining("million pixels"),
      "long.bench.json": expect.stringContaining("512 KiB"),
      folder: expect.stringContaining("it is a link"),
      "short.png": expect.stringContaining("pixels are missing"),
      "link.sarif": expect.stringContaining("it is a link"),
    });
  });

  test("a scanner that exits 1 for old findings holds nothing up, and one that now does is not excused", async () => {
    const old = project({ "scan.sarif": sarif([ERROR]) });
    const lines = [`${LEAVE}; exit 1`];
    expect((await prove({ "note.txt": "" }, old, lines)).result).toBe("proved");
    const second = await prove({ "scan.sarif": sarif([ERROR, result("no-var", "lib.js", 1)]) }, old, lines);
    expect(heldIn(second)).toMatchObject([{ status: "block", subject: "lib.js:1" }]);
    const broken = await prove({ red: "" }, old, [`${LEAVE}; ! test -e .left/red`]);
    expect(broken.told).toContain("It exited 1, and passes on the base.");
    const noted = project({ "scan.sarif": sarif([{ ...ERROR, level: "note" }]) });
    expect((await prove({ "note.txt": "" }, noted, lines)).told).toContain("fails on the base too");
  });

  test("an exit code that may hide another command's failure is for the owner", async () => {
    const old = project({ "scan.sarif": sarif([ERROR]) });
    const line = `${LEAVE}; test ! -e .left/red || code=1; grep -L ESLint .left/scan.sarif; exit 1`;
    expect(heldIn(await prove({ red: "" }, old, [line]))).toMatchObject([
      { status: "unknown", says: expect.stringContaining("`test ! -e .left/red` passes") },
    ]);
  });

  test("the files of a patch that it hides from scanners by ignore rules are for the owner", async () => {
    const root = repository({
      ...project(),
      "tools/.ignore": "old.js\n*.cjs\n",
      "tools/own/.ignore": "!*.cjs\n",
    });
    const tools = ["my tool/a.js", "old.js", "own/b.cjs", "linked/c.js"].map((name) => [
      `tools/${name}`,
      "run();\n",
    ]);
    write(root, {
      ...sample.fix,
      ...Object.fromEntries(tools),
      ".gitignore": Buffer.from("# café\r\n/{app,lib}.{js,ts}\r\n", "latin1"),
      "tools/.ignore": "old.js\n*.cjs\nmy tool/*\n!my tool/{a,b}.js\n",
      "tools/own/.ignore": null,
    });
    symlinkSync("../.ignore", join(root, "tools/linked/.ignore"));
    const held = heldIn(await proveIn(root, { checks: ["node --test", LEAVE] }));
    expect(held.map(({ status, subject }) => `${status} ${subject}`)).toEqual(
      ["lib.js", "tools/linked/c.js", "tools/my tool/a.js", "tools/own/b.cjs"].map(
        (path) => `unknown ${path}`,
      ),
    );
  });

  test("ignore rules that hide nothing of the patch hold nothing up", async () => {
    const patch = {
      ...sample.fix,
      ".gitignore": "coverage/\n*.js\n!lib.js\n*.{log,tmp}\n",
      "test/.gitignore": "!*.js\n",
      ".ignore": "logs/\n",
      "logs/.gitkeep": "",
    };
    expect(heldIn(await provePatch(project(), patch, { checks: ["node --test", LEAVE] }))).toEqual([]);
  });

  test("a patch of docs alone is scanned", async () => {
    const line = 'cp README.md "$ROUTELOCK_EVIDENCE_DIR/docs.sarif"';
    const base = { "README.md": sarif([]), "scan.sh": line };
    const proof = await provePatch(base, { "README.md": sarif([ERROR]) }, { checks: ["sh scan.sh"] });
    expect(proof.result).toBe("refused");
  });

  test("a picture that the product ships is no doc", async () => {
    const line = 'cp public/logo.png "$ROUTELOCK_EVIDENCE_DIR"';
    const proof = await provePatch(
      { "public/logo.png": png() },
      { "public/logo.png": png({ dots: 9 }) },
      { checks: [line] },
    );
    expect(heldIn(proof)).toMatchObject([{ subject: "logo.png" }]);
  });

  test("a secret in a finding is masked, and the finding is still known as old from a kept result", {
    tags: ["atime"],
  }, async () => {
    const token = ["ghp", "a1B2c3D4e5".repeat(4).slice(0, 36)].join("_");
    const line = `${LEAVE}; sed -i s/TOKEN/${token.replace("_", "'_'")}/ "$ROUTELOCK_EVIDENCE_DIR"/s*`;
    const leak = (rule) =>
      result(rule, "lib.js", 1, { message: { text: `Found ${"a ".repeat(135)}TOKEN ${"b ".repeat(300)}` } });
    const root = repository(
      project({ "scan.sarif": sarif([leak("old")]), "size.bench.json": measures(1, "TOKEN") }),
    );
    write(root, leaving({ "scan.sarif": sarif([leak("old"), leak("new")]) }));
    await proveIn(root, { checks: [line] });
    const proof = await proveIn(root, { checks: [line] });
    expect(proof.steps).not.toContain("the checks on the base");
    expect(heldIn(proof)).toMatchObject([{ says: expect.stringContaining("ESLint new: Found") }]);
    expect(proof.evidence.measures).toHaveLength(1);
    expect(JSON.stringify([proof.findings, proof.evidence])).not.toContain(token.slice(0, 16));
  });
});

const on = (developer, files = project(), line = LEAVE) => ({
  files,
  pipeline: { route: "quick", checks: ["node --test", line] },
  script: { developer },
});
const CRITICAL = result("injection", "lib.js", 1, { properties: { "security-severity": "9.8" } });

describe.concurrent("in the pipeline", () => {
  test("a project with old findings starts, and a new one goes back to the developer with its place and rule", () =>
    scenario(
      on(
        [[ERROR, result("no-var", "lib.js", 1)], [ERROR]].map((results) => ({
          files: { ...sample.fix, ...leaving({ "scan.sarif": sarif(results) }) },
        })),
        project({ "scan.sarif": sarif([ERROR]) }),
        `${LEAVE}; exit 1`,
      ),
      async ({ go, runs, approve }) => {
        expect((await go()).waitingFor).toBe("delivery");
        expect(runs("developer")[1].prompt).toContain("lib.js:1: A new error of ESLint no-var");
        expect((await approve()).status).toBe("delivered");
      },
    ));

  test("a patch of docs alone is scanned too", () =>
    scenario(
      on(
        [{ files: { "README.md": sarif([ERROR, result("typo", "README.md", 1)]) } }],
        { ...sample.base, "README.md": sarif([ERROR]) },
        'cp README.md "$ROUTELOCK_EVIDENCE_DIR/docs.sarif"; exit 1',
      ),
      async ({ go, runs }) => {
        await go();
        expect(runs("developer")[1].prompt).toContain("A new error of ESLint typo");
      },
    ));

  test("a critical finding calls the owner before any reviewer, and a retry tells the developer", () =>
    scenario(
      on(
        [[CRITICAL], []].map((results) => ({
          files: { ...sample.fix, ...leaving({ "scan.sarif": sarif(results) }) },
        })),
      ),
      async ({ go, retry, roles, runs }) => {
        expect((await go()).escalation).toMatchObject({
          cause: "security",
          says: "The security scan reports a critical security fault.",
        });
        expect(roles()).toEqual(["developer"]);
        expect((await retry()).waitingFor).toBe("delivery");
        expect(runs("developer")[1].prompt).toContain(
          "lib.js:1: A new critical security finding of ESLint injection",
        );
      },
    ));

  test("so does one that shows only on today's base, after the approvals", () =>
    scenario(
      on(
        [{ files: sample.fix }],
        project({ "hole.txt": sarif([CRITICAL]) }),
        `${LEAVE}; if test -e theirs -a -e test/new.test.js; then cp .left/hole.txt "$ROUTELOCK_EVIDENCE_DIR/scan.sarif"; fi`,
      ),
      async ({ root, go, approve }) => {
        await go();
        commit(root, { theirs: "" });
        expect(await approve()).toMatchObject({ merged: null, escalation: { cause: "security" } });
      },
    ));

  test("the owner is shown a changed screenshot, and its pictures stay with the item", () => {
    const shell = `echo ${png({ dots: 7 }).toString("base64")} | base64 -d > .left/home.png`;
    return scenario(on([{ files: sample.fix, shell }]), async ({ go, view, approve, pipeline }) => {
      await go();
      const { text, shows } = (await view()).exhibits.find(
        ({ title }) => title === "Screenshots and measures",
      );
      expect(text).toMatch(/home\.png: Changed pixels: 7 .*item evidence RL-1\nbundle: 100 kB → 100 kB/s);
      expect((await approve()).status).toBe("delivered");
      const kept = picturesOf(shows.evidence).map(({ sha256 }) => pipeline.store.picture("RL-1", sha256));
      expect(await Promise.all(kept)).toEqual([
        png().toString("base64"),
        png({ dots: 7 }).toString("base64"),
        expect.any(String),
      ]);
    });
  });
});
