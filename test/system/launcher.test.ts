import { spawnSync } from "node:child_process";
import { dirname, join } from "node:path";
import { buildSync } from "esbuild";
import fc from "fast-check";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { launch } from "../../src/system/launcher.ts";
import { ensureKey, publicKey, sign, signerLine, verifies } from "../../src/system/signing.ts";
import { isRunning, until } from "../support/cli.ts";
import { newFolder, read, write } from "../support/repository.ts";

const ballast = Buffer.alloc(100 * 2 ** 20, 1);
const shell = (line, options) => launch(["sh", "-c", line], options);
const printed = async (line, options) => String((await shell(line, options)).stdout);
const starter = async () => Number(await printed("echo $PPID"));
afterEach(() => vi.unstubAllEnvs());

test("words, variables and input reach a tool as they are", async () => {
  const piece = fc.oneof(fc.constantFrom(..."'\"\\\n$`%; ~*=-"), fc.string({ unit: "binary", maxLength: 3 }));
  const text = fc.array(piece).map((pieces) => pieces.join("").replaceAll("\0", ""));
  const echo = ["sh", "-c", `printf '%s\\0' "$WORD" "$@"; cat`, "sh"];
  await fc.assert(
    fc.asyncProperty(text, fc.array(text), fc.uint8Array(), async (WORD, words, stdin) => {
      const stdout = Buffer.concat([Buffer.from([WORD, ...words, ""].join("\0")), stdin]);
      expect(await launch([...echo, ...words], { env: { WORD }, stdin })).toEqual({
        code: 0,
        stdout,
        stderr: "",
      });
    }),
  );
  await expect(launch([...echo, "a\0b"])).rejects.toThrow(/null bytes/);
});

test("tools that run at once each give their own output and exit code, however long", async () => {
  const stdin = "é\0\n".repeat(ballast.length / 1024);
  const [copied, long, ...failed] = await Promise.all([
    shell("cat", { stdin }),
    shell("head -c 3000000 /dev/zero"),
    ...Array.from({ length: 12 }, (_, index) =>
      shell(`printf '\\377'; printf 1${index} >&2; exit ${index * 20}`),
    ),
  ]);
  expect(copied.stdout.toString()).toBe(stdin);
  expect(long.stdout.equals(Buffer.alloc(3_000_000))).toBe(true);
  expect(failed).toEqual(
    failed.map((_, index) => ({ code: index * 20, stdout: Buffer.of(255), stderr: `1${index}` })),
  );
});

test("a tool gets the owner's environment of the moment, with its own changes and no other tool's", async () => {
  const seen = (env) => printed("printenv FIRST SECOND ROUTELOCK_TOKEN", { env });
  vi.stubEnv("FIRST", "one");
  vi.stubEnv("ROUTELOCK_TOKEN", "made-up");
  expect(await seen({ SECOND: "two" })).toBe("one\ntwo\n");
  expect(await seen()).toBe("one\n");
  expect(await seen({ FIRST: undefined })).toBe("");
  vi.stubEnv("FIRST", "new");
  expect(await seen()).toBe("new\n");
});

test("a tool that is killed fails, and what it printed gains none of its variables", async () => {
  for (const stdin of ["", "input"]) {
    const { code, stderr } = await shell("echo own >&2; kill -KILL $$", { env: { TOKEN: "made-up" }, stdin });
    expect(code).not.toBe(0);
    expect(stderr).toMatch(/^own(\nKilled)?$/);
  }
});

test.for(["SHELLOPTS", "BASHOPTS", "BASH_FUNC_git%%"])(
  "with %s exported, no shell starts a tool",
  async (name) => {
    vi.stubEnv(name, "");
    expect(await starter()).toBe(process.pid);
  },
);

test("a signature holds where TMPDIR is a relative path", async () => {
  const key = join(newFolder(), "key");
  await ensureKey(key);
  const [signers, signature] = [signerLine("owner", await publicKey(key)), await sign(key, "text")];
  const before = process.cwd();
  onTestFinished(() => process.chdir(before));
  process.chdir(dirname(key));
  vi.stubEnv("TMPDIR", ".");
  expect(await verifies(signers, "owner", "text", signature)).toBe(true);
});

test("a tool that is not installed is named", async () => {
  await expect(launch(["no-such-tool"])).rejects.toThrow(/Cannot start no-such-tool/);
});

describe.runIf(process.platform === "linux")("the shell of a large process", () => {
  test("outlasts a request to stop; if it is killed, its tool has no answer and later ones still run", async () => {
    vi.stubEnv("ONLY_SHELL", "yes");
    const pid = await starter();
    expect(pid).not.toBe(process.pid);
    process.kill(pid, "SIGTERM");
    expect(await starter()).toBe(pid);

    await expect(shell("kill -KILL $PPID")).rejects.toThrow(/was killed/);
    expect([pid, process.pid]).not.toContain(await starter());
  });

  test("ends once its parent has gone", { tags: ["ps"] }, async () => {
    const contents = `import { launch } from "./src/system/launcher.ts";
      globalThis.ballast = Buffer.alloc(${ballast.length}, 1);
      process.stdout.write((await launch(["sh", "-c", "echo $PPID"])).stdout);`;
    const outfile = join(newFolder(), "parent.mjs");
    buildSync({
      stdin: { contents, resolveDir: "." },
      bundle: true,
      platform: "node",
      format: "esm",
      outfile,
    });
    const parent = spawnSync(process.execPath, [outfile], { encoding: "utf8", timeout: 100_000 });
    const pid = Number.parseInt(parent.stdout, 10);
    expect([parent.status, pid > 0, pid === parent.pid]).toEqual([0, true, false]);
    await until(async () => !(await isRunning(pid)));
  });

  test("has no stderr of its own", async () => {
    // For a command without input, dash lends its own stderr to the tool.
    expect(await printed("readlink /proc/$PPID/fd/2", { stdin: "input" })).toBe("/dev/null\n");
  });

  test("drops what a child that a tool left behind prints between tools", async () => {
    const folder = newFolder();
    const late = "until test -e go; do sleep 0.01; done; echo late; echo late >&2; touch done";
    await shell(`cd "$FOLDER"; (${late}) &`, { env: { FOLDER: folder } });
    write(folder, { go: "" });
    await until(() => read(folder, "done") !== undefined);
    await new Promise(setImmediate);
    for (let count = 0; count < 10; count++)
      expect(await shell("printf own")).toEqual({ code: 0, stdout: Buffer.from("own"), stderr: "" });
  });
});
