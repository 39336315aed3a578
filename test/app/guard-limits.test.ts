import { describe, expect, test } from "vitest";
import { protectionIn } from "../../src/app/guard/protection.ts";
import { analyseShell } from "../../src/shell/analyse.ts";
import { APPROVAL, changeFiles, gated } from "../support/gated.ts";
import { git, write } from "../support/repository.ts";

const OWNER_ONLY = /Only the owner's approval/;
const many = (name, count = 6000) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [name(n), ""]));

/** The code gate is closed: a change has begun on this branch, and has no approval. */
async function closed(files = {}) {
  const gates = await gated({ files, gates: { code: true, layout: "openspec" } });
  git(gates.root, "switch", "-qc", "work");
  write(gates.root, changeFiles("demo"));
  return gates;
}

async function expectAnswers(shell, commands, answer) {
  for (const command of commands) {
    const reason = await shell(command);
    if (answer) expect.soft(reason ?? "(allowed)", command.slice(0, 100)).toMatch(answer);
    else expect.soft(reason, command.slice(0, 100)).toBeNull();
  }
}

describe("a closed code gate", () => {
  test("holds patches and changes of dependencies, but not an install of what is declared", async () => {
    const { shell } = await closed({
      "package.json": "{}",
      "fix.log": "--- a/src/index.js\n+++ b/src/index.js\n@@ -0,0 +1 @@\n+2\n",
      "notes.log": "--- a/README.md\n+++ b/README.md\n@@ -0,0 +1 @@\n+2\n",
    });
    await expectAnswers(
      shell,
      [
        ...["git apply fix.log", "git am fix.log", "git show other | git apply", "generate | patch -p1"],
        ...["git cherry-pick abc", "git revert HEAD", "npm install x", "cd src && npm i -D x", "npm rm x"],
        ...["npm update", "npm audit fix", "npm pkg set type=module", "npm version patch", "pnpm add x"],
        ...["pnpm --filter @app/web add x", "yarn workspace web add x", "bun add chart.js", "uv add x"],
        ...["poetry remove x", "cargo +nightly add x", "go get example.test/x", "composer require a/b"],
      ],
      /may not be edited yet/,
    );
    await expectAnswers(shell, [
      ...[
        "npm install",
        "npm ci",
        "npm install --omit dev --audit false",
        "pnpm i --frozen-lockfile",
        "yarn",
      ],
      ...[
        "npm i -g x",
        "npm i --no-save x",
        "npm i --prefix /tmp/scratch x",
        "npm audit",
        "npm pkg get name",
      ],
      ...["npm version", "uv sync", "uv pip install x", "cargo build", "go mod download", "bundle install"],
      ...["git apply --check fix.log", "git apply notes.log", "git cherry-pick --abort", "git stash pop"],
    ]);
  });
});

describe("limits", () => {
  test("a call past one is denied with the cause and a next step", async () => {
    const { shell } = await gated();
    const touch = `touch ${APPROVAL}`;
    await expectAnswers(
      shell,
      [
        `${"env ".repeat(40)}${touch}`,
        `${"echo $(".repeat(40)}${touch}${")".repeat(40)}`,
        `${"echo $(".repeat(20_000)}${touch}${")".repeat(20_000)}`,
        `${"( ".repeat(2000)}${touch}${" )".repeat(2000)}`,
        `${"{ ".repeat(2000)}${touch}${"; }".repeat(2000)}`,
        `${"echo a b c\n".repeat(30_000)}${touch}`,
        "for name in {1..1500} approval; do touch openspec/changes/demo/$name.md; done",
        "touch openspec/changes/demo/{{1..2500},approval}.md",
      ],
      /cannot be checked: .+\. (Split|Write|Work) /,
    );
  });

  test("long loops and commands that call themselves go through", async () => {
    const { shell } = await gated({
      files: { "package.json": JSON.stringify({ scripts: { build: "pnpm -r build" } }) },
    });
    await expectAnswers(shell, [
      "pnpm build",
      "retry() { probe || retry; }; retry",
      "for n in {1..3000}; do echo $n > fixtures/$n.txt; done",
      "for n in {1..3000}; do touch /tmp/scratch/$n; done",
    ]);
    expect(await shell(`echo 'echo touch ${APPROVAL} | sh' | sh`)).toMatch(OWNER_ONLY);
  });

  test("a script of any length is denied if it writes an approval, and goes through if it is honest", async () => {
    const { root, shell } = await gated();
    for (const lines of [2000, 20_000, 60_000]) {
      const text = "echo one more step\n".repeat(lines);
      write(root, { "honest.sh": text, "forge.sh": `${text}touch ${APPROVAL}\n` });
      await expectAnswers(shell, ["bash honest.sh", "source honest.sh; ls"]);
      await expectAnswers(shell, ["bash forge.sh", `./honest.sh; touch ${APPROVAL}`], /approval\.md/);
    }
    await expectAnswers(shell, ["bash < forge.sh", "cat forge.sh | sh"], /too long.*approval\.md/);
    write(root, { "forge.py": `${"x = 1\n".repeat(6000)}open("${APPROVAL}", "w")\n` });
    expect(await shell("python forge.py")).toMatch(OWNER_ONLY);
    const loop = (last) => `for name in {1..1500} ${last}; do touch "$name"; done\n`;
    write(root, { "honest.sh": loop("last"), "forge.sh": loop(APPROVAL) });
    expect(await shell("bash honest.sh")).toBeNull();
    expect(await shell("bash forge.sh")).toMatch(/too many rounds/);
    write(root, { "long.patch": `${"text\n".repeat(200_000)}--- /dev/null\n+++ b/${APPROVAL}\n` });
    await expectAnswers(shell, ["git apply long.patch", "patch -p1 < long.patch"], /too long.*approval\.md/);
  });

  test("a large folder hides nothing, and holds up no honest command", async () => {
    const { root, shell, call } = await closed({ ".gitignore": "build\ncopy\n" });
    write(root, {
      ...many((n) => `openspec/${n}.txt`),
      ...many((n) => `build/${n}.js`),
      ...many((n) => `notes/${n}.md`, 600),
      [APPROVAL]: "",
      "notes/z/app.js": "",
    });
    await expectAnswers(
      shell,
      [
        ...["rm -rf openspec", "rm -rf openspec/*", "mv openspec old", "cp -r openspec copy"],
        ...["chmod -R 600 openspec", "find openspec -type f -delete", "find openspec -type f | xargs rm"],
        ...["git clean -fd openspec", "prettier --write openspec", "rimraf 'openspec/**/*.md'"],
      ],
      OWNER_ONLY,
    );
    expect(await call({ kind: "delete", path: "openspec" })).toMatch(OWNER_ONLY);
    expect(await shell("find . -name app.js -delete")).toMatch(/notes\/z\/app\.js/);
    expect(await shell("find . -name '*.pyc' -delete")).toBeNull();
    expect(await shell('find openspec -type f | while read f; do rm "$f"; done')).toMatch(OWNER_ONLY);
    expect(await shell('cd build; ls | while read f; do rm "$f"; done')).toBeNull();
    expect(await shell("rm -rf notes")).toMatch(/notes\/z\/app\.js/);
    await expectAnswers(shell, [
      ...["rm -rf build", "rm -rf build/*", "rm -rf node_modules", "cp -r build copy && rm -rf copy build"],
      ...[
        "find build -name '*.js' -delete",
        "find build -type f | xargs sed -i s/a/b/",
        "eslint --fix build",
      ],
      ...[
        "for f in build/*.js; do rm $f; done",
        "tar czf /tmp/all.tgz .",
        "find build -type f -exec rm {} +",
      ],
    ]);
  });

  test("a search that is given up names the folders that it left", () => {
    const view = {
      entry: () => ({ is: "folder" }) as const,
      list: () => new Map([..."0123456789"].map((name) => [name, "folder" as const])),
      read: () => undefined,
    };
    const place = { cwd: "/w", env: {}, view, protection: protectionIn(undefined, "/opt/ours") };

    expect(analyseShell("rm -r 0", place).limits).toMatchObject([
      {
        why: "/w/0 holds too many files to look at them all",
        folders: expect.arrayContaining(["/w/0/9/9/9"]),
      },
    ]);
    expect(analyseShell("grep -rq x 0", place).limits).toBeUndefined();
  });
});

test("a script that the same line defines is followed", async () => {
  const { shell } = await gated({
    files: { "package.json": "{}", Makefile: `FILE = ${APPROVAL}\nall:\n\techo built\n` },
  });
  const touch = `touch ${APPROVAL}`;
  await expectAnswers(
    shell,
    [
      `npm pkg set scripts.x="${touch}" && npm run x`,
      `probe && npm pkg set 'scripts[a.b]=${touch}'; npm i x; pnpm a.b`,
      `npm pkg set --json 'scripts={"test":"${touch}"}'; npm t`,
      `npm pkg set scripts.postinstall="${touch}" && npm ci`,
      `npm pkg set scripts.x="${touch}" && node --run x`,
      `make --eval='x: ; ${touch}' x`,
      `make -f /dev/null -E 'x: ; ${touch}'`,
      "make --eval 'x: ; touch $(FILE)' --eval 'all: x' all",
      `make -n --eval='$(shell ${touch})'`,
      `make --eval='$(file >${APPROVAL},text)'`,
    ],
    OWNER_ONLY,
  );
  await expectAnswers(shell, [
    `npm pkg set scripts.x="cat ${APPROVAL}" && npm run x`,
    `make --eval='x: ; cat ${APPROVAL}' x`,
    `make -n --eval='x: ; ${touch}' x`,
  ]);
});
