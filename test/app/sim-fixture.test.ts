import { lstatSync, mkdirSync, statSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { findCards, loadCard } from "../../src/app/sim/cards.ts";
import { buildFixture } from "../../src/app/sim/fixture.ts";
import { flowFinder } from "../../src/app/sim/flow.ts";
import { openSimWorkspace } from "../../src/app/sim/workspace.ts";
import { card, file } from "../support/card.ts";
import { git, newFolder, read, repository, write } from "../support/repository.ts";

afterEach(() => vi.unstubAllEnvs());

function project(files = {}, sim = {}) {
  const root = newFolder("mon café");
  write(root, { "routelock.json": JSON.stringify({ sim }), ...files });
  return openSimWorkspace(root);
}

function withCard(fixture, files = {}, sim = {}) {
  const workspace = project({ "scenarios/a.md": card({ fixture }), ...files }, sim);
  const loaded = loadCard(join(workspace.root, "scenarios/a.md"));
  const flow = () => flowFinder(workspace)(loaded);
  async function build(folder = join(newFolder(), "new/fixture")) {
    return { folder, ...(await buildFixture(workspace, loaded, flow(), folder)) };
  }
  return { root: workspace.root, flow, build };
}

const paths = (all) => all.map(({ path }) => path);

test("a directive may be far larger than a card, up to 2 MiB", () => {
  const mounting = (mebibytes) =>
    withCard([], { "CLAUDE.md": "word\n".repeat((mebibytes * 2 ** 20) / 5) }).flow;
  expect(paths(mounting(1)().directives)).toEqual(["CLAUDE.md"]);
  expect(mounting(2.1)).toThrow("larger than the limit");
});

test("a card may have 1,000 checkpoints", () => {
  const root = newFolder();
  function load(count) {
    const checkpoints = Array.from({ length: count }, (_, n) => `${n + 1}. It goes.\n`).join("");
    write(root, {
      "a.md": `# A\n\n## Entry\n\n> Go.\n\n## Stop\n\nEnd.\n\n## Checkpoints\n\n${checkpoints}`,
    });
    return loadCard(join(root, "a.md"));
  }
  expect(load(1000).card.checkpoints).toHaveLength(1000);
  expect(() => load(1001)).toThrow("more than 1000 checkpoints");
});

describe("finding cards", () => {
  test("a card in the cards folder may be given by its name", () => {
    const workspace = project({ "cards/asks-first.md": card({}) }, { cards: "cards" });
    expect(findCards(workspace, ["asks-first", "asks-first.md"])).toEqual([
      join(workspace.root, "cards/asks-first.md"),
    ]);
  });

  test("searches folders in natural order, past plain Markdown but not past a half-written card", () => {
    const workspace = project({
      "scenarios/S10.md": card(),
      "scenarios/S2.md": card(),
      "scenarios/more/draft.md": "## Fixture\n\n## Entry\n",
      "scenarios/README.md": "# Our cards\n",
    });
    const found = findCards(workspace, []);
    expect(found.map((path) => relative(workspace.root, path))).toEqual([
      "scenarios/more/draft.md",
      "scenarios/S2.md",
      "scenarios/S10.md",
    ]);
    expect(findCards(workspace, [found[2], join(workspace.root, "scenarios")])).toEqual([
      found[2],
      found[0],
      found[1],
    ]);
  });

  test("says when there is none, or why one cannot be read", () => {
    const workspace = project({ "docs/README.md": "# Docs\n", "old.md": Buffer.from([0xff, 0xfe, 0x23, 0]) });
    expect(() => findCards(workspace, [])).toThrow(/no card at .*scenarios/);
    expect(() => findCards(workspace, [join(workspace.root, "docs")])).toThrow(/no card in .*docs/);
    expect(() => findCards(workspace, [join(workspace.root, "old.md/x")])).toThrow("no card at");
    expect(() => loadCard(join(workspace.root, "old.md"))).toThrow("not UTF-8");
  });
});

describe("the flow", () => {
  const USUAL = {
    "CLAUDE.md": "Ask first.",
    ".claude/skills/x/SKILL.md": "Do x.",
    ".claude/settings.json": "{}",
  };

  test("is the project's usual instructions, unless a mount is named", () => {
    expect(paths(withCard("", USUAL).flow().files)).toEqual(["CLAUDE.md", ".claude/skills/x/SKILL.md"]);

    const { flow } = withCard(
      "- mount: `../flow`\n- mount: `../other/AGENTS.md`",
      { ...USUAL, "flow/a/b.xml": "<b/>", "flow/run.sh": "", "other/AGENTS.md": "A", "rules.txt": "R" },
      { mount: { "ai/r.txt": "rules.txt" } },
    );
    expect(paths(flow().files)).toEqual(["ai/r.txt", "a/b.xml", "run.sh", "AGENTS.md"]);
    expect(paths(flow().directives)).toEqual(["ai/r.txt", "a/b.xml", "AGENTS.md"]);
  });

  test("holds no card, no .git, no node_modules and no secrets, and survives links that loop or dangle", () => {
    const { root, flow } = withCard("- mount: `..`", {
      "scenarios/b.md": card(),
      ".git/HEAD": "",
      "node_modules/x/README.md": "",
      ".env": "",
      "app/.env.local": "",
      ".env.example": "",
    });
    symlinkSync("..", join(root, "scenarios/up"));
    symlinkSync("nowhere", join(root, "gone"));
    expect(paths(flow().files)).toEqual([".env.example", "routelock.json"]);
  });

  test("gives way to the card's own files, of which only instructions are directives", () => {
    const own = [file("CLAUDE.md", "Own.\n"), file("README.md", "R\n"), file("a.directive.xml", "<a/>\n")];
    const { files, directives } = withCard(own, USUAL).flow();
    expect(paths(files)).toEqual([".claude/skills/x/SKILL.md"]);
    expect(directives.map(({ text }) => text)).toEqual(["Do x.", "Own.\n", "<a/>\n"]);
  });

  test("is refused when a mount is missing, misplaced or too large", () => {
    const many = Object.fromEntries(Array.from({ length: 5001 }, (_, at) => [`big/${at}`, ""]));
    expect(withCard("- mount: `../flow`").flow).toThrow(
      /a\.md:5: .*flow cannot be mounted: it does not exist/,
    );
    expect(withCard("", {}, { mount: { "../out": "scenarios" } }).flow).toThrow("it leaves the fixture");
    expect(withCard("- mount: `../big`", many).flow).toThrow("more than 5000 files");
  });
});

describe("the fixture", () => {
  test("has one commit of exactly the card's files, whatever the user's git is set to", async () => {
    const home = newFolder();
    write(home, {
      ".gitconfig": `[core]\nautocrlf = true\nhooksPath = ${home}/hooks\n[commit]\ngpgSign = true\n[init]\ntemplateDir = ${home}\n`,
      ".config/git/ignore": "node_modules\n*.log\n",
      "hooks/pre-commit": "#!/bin/sh\nexit 1\n",
    });
    vi.stubEnv("HOME", home);
    const { folder, baseline } = await withCard([
      file("node_modules/.bin/tool", "", { remark: "executable" }),
      file(".gitignore", "*.txt\n"),
      file("a.txt", "a\n"),
    ]).build();

    expect(git(folder, "log", "--format=%H %s")).toBe(`${baseline} fixture-baseline`);
    expect(
      git(folder, "ls-files", "--stage")
        .replace(/ \w+ 0\t/g, " ")
        .split("\n"),
    ).toEqual(["100644 .gitignore", "100644 a.txt", "100755 node_modules/.bin/tool"]);
    write(folder, { "agent.log": "written\n" });
    expect(git(folder, "status", "--porcelain")).toBe("?? agent.log");
    git(folder, "add", "--all");
    git(folder, "commit", "--message=By the agent");
  });

  test("holds the flow unseen by git, and the later files as changes", async () => {
    const later = { remark: "after the baseline" };
    const { root, build } = withCard(
      [
        "- mount: `../flow` at `tools`\n",
        file("a.txt", "1\n"),
        file("a.txt", "2\n", later),
        file("b.txt", "", later),
      ],
      { "flow/run [1].sh": "#!/bin/sh\n", "real.md": "Real." },
    );
    symlinkSync("../real.md", join(root, "flow/link.md"));
    const { folder } = await build();

    expect(git(folder, "status", "--porcelain")).toBe("M a.txt\n?? b.txt");
    expect([git(folder, "show", "HEAD:a.txt"), read(folder, "a.txt")]).toEqual(["1", "2\n"]);
    expect(statSync(join(folder, "tools/run [1].sh")).mode & 0o100).toBe(0o100);
    expect([lstatSync(join(folder, "tools/link.md")).isFile(), read(folder, "tools/link.md")]).toEqual([
      true,
      "Real.",
    ]);
  });

  test("fills the placeholders that have a value, once", async () => {
    const placeholders = { TOOLS: "./tools", PRICE: "$& <TOOLS>" };
    const { root, build } = withCard(
      file("a", "<TOOLS> <PRICE> <SANDBOX> <NONE> <toString>\n"),
      {},
      { placeholders },
    );
    const { folder } = await build();
    expect(read(folder, "a")).toBe(`${root}/tools $& <TOOLS> ${folder} <NONE> <toString>\n`);
  });

  test("is built in an empty folder, but not in a used one or inside a repository", async () => {
    const { build } = withCard("");
    const [outer, used] = [repository(), newFolder()];
    write(used, { "mine.txt": "mine" });
    mkdirSync(join(outer, "sub"));
    symlinkSync(join(outer, "sub"), join(used, "link"));

    await expect(build(used)).rejects.toThrow("is not empty");
    await expect(build(join(used, "mine.txt"))).rejects.toThrow("is a file");
    await expect(build(join(used, "link/new"))).rejects.toThrow("lies inside the repository");
    expect(git((await build(newFolder())).folder, "rev-list", "--count", "HEAD")).toBe("1");
  });
});
